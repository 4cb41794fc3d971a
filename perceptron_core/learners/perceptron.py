"""The perceptron, step by step as Agarwal and Trainor give it.

The weight vector is the signed sum of the marked examples, so it need never be written out:

    w . x  =  sum over the marks of  y K(marked, x)

That is the dual form. Where the features are few enough to list, the primal form does write it out.
The steps are the same in both.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Protocol

from perceptron_core.examples import Label
from perceptron_core.learners.options import Learning
from perceptron_core.shuffling import shuffled
from perceptron_core.trace.events import Mark, Mistake, Predict


class Weights(Protocol):
    """A weight vector w, in either form."""

    def score(self, example: int) -> float:
        """w . x"""

    def add(self, example: int, times: float) -> None:
        """w <- w + times x"""


def train(
    labels: Sequence[Label], w: Weights, learning: Learning
) -> Iterator[Predict | Mistake | Mark]:
    # 1. Start with the all-zeroes weight vector w, and t = 1.
    marks: Counter[int] = Counter()
    t = 1

    for epoch, order in enumerate(passes(len(labels), learning), 1):
        marks_before = marks.total()
        for x in order:
            # 2. Given x, predict positive if w . x > 0.
            score, y = w.score(x), labels[x]
            yield Predict(t, epoch, x, score, guess(score))

            # 3. On a mistake, w <- w + y x: mark x with its true class.
            if guess(score) != y or (score == 0 and learning.ties == "mistake"):
                yield Mistake(t, x)
                w.add(x, y)
                marks[x] += 1
                yield Mark(t, x, y, marks[x])

            # 4. t <- t + 1.
            t += 1

        if marks.total() == marks_before:
            return


def guess(score: float) -> Label:
    return 1 if score > 0 else -1


def passes(count: int, learning: Learning) -> Iterator[list[int]]:
    """The order of the examples in each pass."""
    chance = random.Random(learning.seed)
    for _ in range(learning.epochs):
        order = list(range(count))
        yield shuffled(order, chance) if learning.order == "shuffle" else order
