"""A linear model on all the plain features: a fair baseline for the kernel's result."""

from collections.abc import Sequence
from functools import cache
from itertools import starmap

import numpy as np

from perceptron_core.examples import Item
from perceptron_core.facts.outcome import Outcome
from perceptron_core.kernels.shared.coordinates import Block
from perceptron_core.kernels.vector.plain import plain_features
from perceptron_core.learners import models, perceptron
from perceptron_core.learners.options import Learning
from perceptron_core.trace.events import TIE, LinearModel, Mark, PlainFeatures, linear_passes


class _Weights:
    """A weight vector that judges ties by the size of its weights times the features."""

    def __init__(self, block: Block) -> None:
        self._block, self._w = block, block.zeros()
        self._lengths = np.sqrt(block.own).tolist()
        self._reach = 0.0  # times an example's length, this bounds the size of its score's terms

    def add(self, example: int, times: float) -> None:
        self._block.add(self._w, example, times)
        self._reach += self._lengths[example]

    def score(self, example: int) -> float:
        score = self._block.dot(self._w, example)
        if abs(score) > TIE * self._reach * self._lengths[example]:
            return score
        return score if abs(score) > TIE * self._block.size(self._w, example) else 0.0


@np.errstate(all="ignore")
def linear_model(run: Outcome) -> LinearModel:
    """The averaged perceptron with a bias, in shuffled passes. A score of 0 is a mistake."""
    kind, train = _feature_kind(run), run.train
    plain = plain_features(_placed(run.items) if kind == "positions" else run.items)
    block = plain.block(offset=1)
    learning = Learning(epochs=linear_passes(train), seed=run.start.seed, ties="mistake")
    events = perceptron.train(run.labels[:train], _Weights(block), learning)
    marks = [event for event in events if isinstance(event, Mark)]
    last = (marks[-1].step - 1) // train + 1  # the pass with the last mistake
    epochs = min(last + 1, learning.epochs)

    lifetimes = models.lifetimes(marks, epochs * train)
    marked, weights = np.array([*lifetimes]), np.array([*lifetimes.values()], float)
    everyone = np.arange(len(run.items))
    scores = block.dots(block.total(marked, weights), everyone)
    sizes = block.magnitudes.dots(block.magnitudes.total(marked, np.abs(weights)), everyone)
    right = (scores > TIE * sizes) == (np.array(run.labels) > 0)
    counts = int(right[:train].sum()), int(right[train:].sum())
    return LinearModel(kind, plain.listed_in(train), epochs, last < epochs, *counts)


def _feature_kind(run: Outcome) -> PlainFeatures:
    """Strings of one length are taken to be aligned, so their characters count by position."""
    if run.start.kind == "vector":
        return "columns"
    if run.start.tokens != "chars":
        return "words"
    lengths = {len(item) for item in run.items[: run.train] if isinstance(item, tuple)}
    return "positions" if len(lengths) == 1 else "characters"


def _placed(items: Sequence[Item]) -> list[Item]:
    """Each character at each position is a word of its own."""
    word = cache("{} {}".format)
    return [tuple(starmap(word, enumerate(item))) for item in items if isinstance(item, tuple)]
