"""What a learner leaves behind: weights on training examples, and a way to score new ones."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from perceptron_core.learners.options import Learner
from perceptron_core.learners.scores import Floats, Rows, Scores
from perceptron_core.trace.events import Hypothesis, Mark


@dataclass(frozen=True)
class Model:
    """score(x) = bias + the sum over the supports of weight * K(support, x)."""

    weights: dict[int, float]  # by training example, with the sign of its label
    bias: float = 0.0

    def scores(self, rows: Rows, count: int) -> Floats:
        scores = Scores(count)
        scores.add(self.bias)
        for support, weight in self.weights.items():
            scores.add(weight * rows(support))
        return scores.all()


@dataclass(frozen=True, kw_only=True)
class Voters(Model):
    """Freund and Schapire's voted perceptron: a hypothesis has a vote for each step it lived."""

    marks: Sequence[Mark]
    steps: int

    def scores(self, rows: Rows, count: int) -> Floats:
        """The net vote, as a share of all votes."""
        scores, net = Scores(count), np.zeros(count)
        empty, *later = hypotheses(self.marks, self.steps)
        net -= empty.lived
        for mark, hypothesis in zip(self.marks, later, strict=True):
            scores.add(mark.label * rows(mark.example))
            net += np.where(scores.all() > 0, hypothesis.lived, -hypothesis.lived)
        return net / self.steps

    def votes(self, score: float) -> tuple[int, int]:
        """The votes for the positive class and for the negative that gave a score."""
        positive = round(self.steps * (1 + score) / 2)
        return positive, self.steps - positive


def hypotheses(marks: Sequence[Mark], steps: int) -> list[Hypothesis]:
    """Each mark makes a hypothesis, which lives from that step until the next mistake."""
    made = [0, *(mark.step for mark in marks), steps + 1]
    return [Hypothesis(step, ended - max(step, 1)) for step, ended in pairwise(made)]


def from_marks(learner: Learner, marks: Sequence[Mark], steps: int) -> Model:
    """The model of a perceptron that made these marks in so many steps."""
    sums: dict[int, float] = defaultdict(float)
    for mark in marks:
        # A mark is in every hypothesis from its own step on, and so often in their average.
        sums[mark.example] += mark.label * (steps + 1 - mark.step if learner == "averaged" else 1)
    divisor = steps if learner == "averaged" else 1
    weights = {example: sums[example] / divisor for example in sorted(sums)}
    return Voters(weights, marks=marks, steps=steps) if learner == "voted" else Model(weights)
