import numpy as np
import pytest

from perceptron_core.examples import Dataset, Labelled, Vector, kind_of
from perceptron_core.learners.options import Learning
from perceptron_core.run import learn
from perceptron_core.trace.record import Trace
from perceptron_core.trees import Tree


def _item(row):
    if isinstance(row, str):
        return Tree.parse(row) if row.startswith("(") else tuple(row.split())
    return Vector(tuple(map(float, row)))


@pytest.fixture
def learned():
    """The trace of a run on rows of numbers, texts or trees, the last `test` of them held out."""

    def run(rows, labels, *, test=0, cast=(), pair=None, kernel="linear()", **options):
        wishes = {name: options.pop(name, ()) for name in ("steps", "exclude")}
        examples = tuple(
            Labelled(_item(row), int(label), "x") for row, label in zip(rows, labels, strict=True)
        )
        train, kind = len(examples) - test, kind_of(examples[0].item)
        dataset = Dataset("rows", kind, "+", "-", examples[:train], examples[train:])
        return Trace(learn(dataset, Learning(kernel=kernel, **options), cast, pair, **wishes))

    return run


@pytest.fixture
def cloud():
    """Points labelled by a plane through the origin, give or take some noise."""

    def draw(count, seed=0, noise=0.7, width=3):
        chance = np.random.default_rng(seed)
        rows = chance.normal(size=(count, width))
        return rows, np.where(rows.sum(axis=1) + noise * chance.normal(size=count) > 0, 1, -1)

    return draw
