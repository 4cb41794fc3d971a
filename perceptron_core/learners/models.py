"""What a perceptron's marks amount to: the last hypothesis, the average of all, or their vote.

Each mark makes a new hypothesis, which lives from that step until the next mistake (Freund and
Schapire).
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from perceptron_core.learners.options import Learner
from perceptron_core.learners.perceptron import guess
from perceptron_core.learners.scores import Floats, Scores
from perceptron_core.trace.events import Hypothesis, Mark, Score


class Verdicts:
    """The final scores of some examples, built up one mark at a time."""

    def __init__(self, learner: Learner, count: int) -> None:
        self._learner = learner
        self._latest, self._born = Scores(count), 1
        self._lifetimes, self._net_votes = Scores(count), np.zeros(count)

    def add(self, mark: Mark, row: Floats) -> None:
        self._retire(mark.step)
        self._latest.add(mark.label * row)

    def after(self, steps: int) -> Floats:
        """The scores once training has ended. A vote's is its net share of all votes."""
        self._retire(steps + 1)
        if self._learner == "voted":
            return self._net_votes / steps
        return self.averaged(steps) if self._learner == "averaged" else self.latest()

    def latest(self) -> Floats:
        """The scores under the hypothesis that the last mark made."""
        return self._latest.all()

    def averaged(self, steps: int) -> Floats:
        """The averaged perceptron's scores once training has ended, whatever the learner."""
        self._retire(steps + 1)
        return self._lifetimes.all() / steps

    def events(self, steps: int, *, converged: bool) -> list[Score]:
        """The verdicts, with the average beside them where a reader would ask for it."""
        voted = self._learner == "voted"
        asked = voted or (self._learner == "perceptron" and not converged)
        pairs = zip(self.after(steps).tolist(), self.averaged(steps).tolist(), strict=True)
        return [
            Score(
                x,
                score,
                guess(score),
                votes(score, steps) if voted else None,
                mean if asked else None,
            )
            for x, (score, mean) in enumerate(pairs)
        ]

    def _retire(self, step: int) -> None:
        lived, self._born = step - self._born, step
        if self._learner == "voted":
            self._net_votes += np.where(self._latest.all() > 0, lived, -lived)
        self._lifetimes.add_scores(self._latest, times=lived)


def votes(score: float, steps: int) -> tuple[int, int]:
    """The votes for the positive class and for the negative that gave a score."""
    positive = round(steps * (1 + score) / 2)
    return positive, steps - positive


def hypotheses(marks: Sequence[Mark], steps: int) -> list[Hypothesis]:
    made = [0, *(mark.step for mark in marks), steps + 1]
    return [Hypothesis(step, ended - max(step, 1)) for step, ended in pairwise(made)]


def weights(learner: Learner, marks: Sequence[Mark], steps: int) -> dict[int, float]:
    """Each marked example's weight, with the sign of its label."""
    sums: dict[int, float] = defaultdict(float)
    for mark in marks:
        # A mark is in every hypothesis from its own step on, and so often in their average.
        sums[mark.example] += mark.label * (steps + 1 - mark.step if learner == "averaged" else 1)
    divisor = steps if learner == "averaged" else 1
    return {example: sums[example] / divisor for example in sorted(sums)}
