import numpy as np
import pytest

from perceptron_core.examples import Dataset, Labelled, Vector
from perceptron_core.learners.options import Learning
from perceptron_core.run import learn
from perceptron_core.trace.record import Trace


@pytest.fixture
def learned():
    """The trace of a run on rows of numbers, the last `test` of them held out."""

    def run(rows, labels, *, test=0, cast=(), kernel="linear()", **options):
        examples = tuple(
            Labelled(Vector(tuple(map(float, row))), int(label), "x")
            for row, label in zip(rows, labels, strict=True)
        )
        train = len(examples) - test
        dataset = Dataset("rows", "vector", "+", "-", examples[:train], examples[train:])
        return Trace(learn(dataset, Learning(kernel=kernel, **options), cast))

    return run


@pytest.fixture
def cloud():
    """Points labelled by a plane through the origin, give or take some noise."""

    def draw(count, seed=0, noise=0.7, width=3):
        chance = np.random.default_rng(seed)
        rows = chance.normal(size=(count, width))
        return rows, np.where(rows.sum(axis=1) + noise * chance.normal(size=count) > 0, 1, -1)

    return draw
