"""The reranking perceptron of Collins and Duffy.

score(x)  =  sum over the mistakes of  K'(best, x) - K'(pick, x)
K'(a, b)  =  K(a, b) + beta prior(a) prior(b)
"""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from perceptron_core.groups import Groups
from perceptron_core.kernels.items import Floats, Ints
from perceptron_core.learners.options import Learning
from perceptron_core.learners.perceptron import passes
from perceptron_core.learners.scores import DualForm, Scores
from perceptron_core.trace.events import Mark
from perceptron_core.trace.reranking import EQUAL, Pick

_ONE_GROUP = np.zeros(1, np.intp)


class PriorFactor:
    """What w multiplies a candidate's prior by: beta times the signed sum of the marked priors."""

    def __init__(self, priors: Sequence[float], beta: float) -> None:
        self._priors, self._beta, self._sum = priors, beta, Scores(1)

    def add(self, example: int, times: float) -> None:
        self._sum.add(times * self._beta * self._priors[example])

    @property
    def value(self) -> float:
        return self._sum[0]


class Ranker:
    """The weight vector under K': the kernel's part in the dual form, and the prior's factor."""

    def __init__(self, w: DualForm, priors: Sequence[float], beta: float) -> None:
        self._w, self._priors, self._factor = w, np.array(priors), PriorFactor(priors, beta)

    def add(self, example: int, times: float) -> None:
        self._w.add(example, times)
        self._factor.add(example, times)

    def terms(self, group: range) -> Floats:
        """Two rows, which add up to the scores: the kernel's part and the prior's."""
        priors = self._priors[group.start : group.stop]
        return np.array([[self._w.score(x) for x in group], self._factor.value * priors])


def train(groups: Groups, w: Ranker, learning: Learning) -> Iterator[Pick | Mark]:
    # 1. Start with the all-zeroes weight vector w, and t = 1.
    marks: Counter[int] = Counter()
    quality, t = groups.qualities, 1

    for epoch, order in enumerate(passes(len(groups.train), learning), 1):
        marks_before = marks.total()
        for number in order:
            # 2. Given a group, pick the candidate with the highest score, the first among equals.
            group = groups.members[number]
            best = groups.best(group)
            tied = [group[at] for at in np.flatnonzero(is_top(w.terms(group)))]
            worse = [x for x in tied if quality[x] < quality[best]]
            pick = worse[0] if worse and learning.ties == "mistake" else tied[0]
            yield Pick(t, epoch, number, pick)

            # 3. If a better one was there, w <- w + best - pick: mark them round and diamond.
            if pick in worse:
                w.add(best, 1)
                w.add(pick, -1)
                marks.update((best, pick))
                yield Mark(t, best, 1, marks[best])
                yield Mark(t, pick, -1, marks[pick])

            # 4. t <- t + 1.
            t += 1

        if marks.total() == marks_before:
            return


def is_top(terms: Floats, starts: Ints = _ONE_GROUP) -> NDArray[np.bool_]:
    """Whether each candidate has its group's highest score. Groups begin at the `starts`."""
    scores, sizes = terms.sum(axis=0), np.abs(terms).sum(axis=0)
    bars = np.maximum.reduceat(scores, starts) - EQUAL * np.maximum.reduceat(sizes, starts)
    if len(starts) > 1:
        bars = np.repeat(bars, np.diff(starts, append=len(scores)))
    return np.asarray(scores >= bars)


def firsts(terms: Floats, starts: Ints = _ONE_GROUP) -> Ints:
    """The place of each group's first candidate with the highest score."""
    tops = np.flatnonzero(is_top(terms, starts))
    return tops[np.searchsorted(tops, starts)]
