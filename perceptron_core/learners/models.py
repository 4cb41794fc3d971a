"""The model that a perceptron's marks give: the last hypothesis, the average, or the vote.

Each mark makes a new hypothesis, which lives from that step until the next mistake (Freund and
Schapire).
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from perceptron_core.kernels.items import Floats, Ints
from perceptron_core.kernels.shared.coordinates import Coordinates
from perceptron_core.learners.options import Learner
from perceptron_core.learners.perceptron import guess
from perceptron_core.learners.primal import scores_under
from perceptron_core.learners.scores import Rows, Scores
from perceptron_core.trace.events import Hypothesis, Mark, Score


class Verdicts(ABC):
    """The final scores of some examples, built up one mark at a time."""

    def __init__(self, learner: Learner) -> None:
        self._learner = learner

    @abstractmethod
    def add(self, mark: Mark) -> None: ...

    @abstractmethod
    def latest(self) -> Floats:
        """The scores under the hypothesis that the last mark made."""

    @abstractmethod
    def averaged(self, steps: int) -> Floats:
        """The averaged perceptron's scores once training has ended, whatever the learner."""

    def after(self, steps: int) -> Floats:
        """The scores once training has ended."""
        return self.averaged(steps) if self._learner == "averaged" else self.latest()

    def events(self, steps: int, *, converged: bool) -> list[Score]:
        """With the averaged score too, for a vote or a plain perceptron that did not converge."""
        voted = self._learner == "voted"
        asked = voted or (self._learner == "perceptron" and not converged)
        scores = self.after(steps).tolist()
        means = self.averaged(steps).tolist() if asked else [None] * len(scores)
        return [
            Score(x, score, guess(score), votes(score, steps) if voted else None, mean)
            for x, (score, mean) in enumerate(zip(scores, means, strict=True))
        ]


class PrimalVerdicts(Verdicts):
    """Of a plain or averaged perceptron, from one weight vector."""

    def __init__(self, learner: Learner, coordinates: Coordinates, scored: Ints) -> None:
        super().__init__(learner)
        self._under = partial(scores_under, coordinates, examples=scored)
        self._marks: list[Mark] = []
        self._latest: dict[int, float] = defaultdict(float)

    def add(self, mark: Mark) -> None:
        self._marks.append(mark)
        self._latest[mark.example] += mark.label

    def latest(self) -> Floats:
        return self._under(self._latest)

    def averaged(self, steps: int) -> Floats:
        return self._under(lifetimes(self._marks, steps)) / steps


class DualVerdicts(Verdicts):
    """From a row of kernel values at each mark."""

    def __init__(self, learner: Learner, rows: Rows, count: int) -> None:
        super().__init__(learner)
        self._rows, self._latest = rows, Scores(count)
        self._born = 1  # the step that made the latest hypothesis
        self._lifetimes, self._net_votes = Scores(count), np.zeros(count)

    def add(self, mark: Mark) -> None:
        self._retire(mark.step)
        self._latest.add(mark.label * self._rows(mark.example))

    def latest(self) -> Floats:
        return self._latest.all()

    def averaged(self, steps: int) -> Floats:
        self._retire(steps + 1)
        return self._lifetimes.all() / steps

    def after(self, steps: int) -> Floats:
        """A vote's score is its net share of all votes."""
        self._retire(steps + 1)
        return self._net_votes / steps if self._learner == "voted" else super().after(steps)

    def _retire(self, step: int) -> None:
        """End the latest hypothesis's life at this step, and count it in the vote and the sum."""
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
    if learner == "averaged":
        return {x: total / steps for x, total in sorted(lifetimes(marks, steps).items())}
    return dict(sorted({mark.example: float(mark.label * mark.count) for mark in marks}.items()))


def lifetimes(marks: Sequence[Mark], steps: int) -> dict[int, float]:
    """All the hypotheses added up: a mark is in each of them from its own step on."""
    sums: dict[int, float] = defaultdict(float)
    for mark in marks:
        sums[mark.example] += mark.label * (steps + 1 - mark.step)
    return sums
