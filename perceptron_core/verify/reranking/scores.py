"""The scores of some groups' candidates, recomputed mark by mark."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptron_core.trace.events import TIE
from perceptron_core.trace.reranking import EQUAL
from perceptron_core.verify.algebra import Gram
from perceptron_core.verify.numbers import TINY, Floats
from perceptron_core.verify.reranking.premises import Rivals

Mask = NDArray[np.bool_]

_CACHE_BYTES = 2**27


class Sample:
    """The groups that are checked, with their candidates side by side."""

    def __init__(self, given: Rivals, groups: Sequence[int]) -> None:
        self.examples = [x for group in groups for x in given.groups[group]]
        self.priors = np.array([given.priors[x] for x in self.examples])
        self.places: dict[int, slice] = {}
        at = 0
        for group in groups:
            self.places[group] = slice(at, at := at + len(given.groups[group]))
        gram = Gram(given, self.examples) if groups else None

        def row(example: int) -> Floats:
            if gram is None:
                return np.zeros((2, 0))
            found = gram.row(example)
            return np.array(np.broadcast_arrays(found.value, found.size))

        keep = lru_cache(_CACHE_BYTES // (16 * len(self.examples) + 1) + 2)
        self.row: Callable[[int], Floats] = keep(row)
        """A marked example's kernel values with the candidates, and under them their sizes."""


class Tops(NamedTuple):
    """Which candidates have their group's highest score. Rounding may leave it open."""

    surely: Mask
    likely: Mask
    maybe: Mask


class MarkedSum:
    """A weighted sum of marked examples under K'."""

    def __init__(self, given: Rivals, sample: Sample, beta: float) -> None:
        self._given, self._sample, self._beta = given, sample, beta
        self._kernel, self._factor = np.zeros((3, len(sample.examples))), np.zeros(3)

    def add(self, example: int, weight: float) -> None:
        values, sizes = self._sample.row(example)
        self._kernel += [weight * values, abs(weight * values), abs(weight) * sizes]
        prior = weight * self._beta * self._given.priors[example]
        self._factor += [prior, abs(prior), abs(prior)]

    def absorb(self, other: "MarkedSum", times: float) -> None:
        self._kernel += times * other._kernel
        self._factor += times * other._factor

    def tops(self, place: slice, sizes: Sequence[int] | None = None) -> Tops:
        """Within one group, or within each of several of these sizes."""
        kernel, kernel_noise = _settled(self._kernel[:, place])
        factor, factor_noise = _settled(self._factor)
        priors = self._sample.priors[place]
        counts = np.array(sizes or [len(priors)])

        def most(numbers: Floats) -> Floats:
            return np.maximum.reduceat(numbers, counts.cumsum() - counts).repeat(counts)

        scores = kernel + factor * priors
        behind = most(scores) - scores - EQUAL * most(abs(kernel) + abs(factor * priors))
        # An error in the factor moves all of a group's scores, and only their spread matters.
        noise = 2 * most(kernel_noise) + factor_noise * (most(priors) + most(-priors))
        return Tops(behind <= -noise, behind <= 0, behind <= noise)


def _settled(terms: Floats) -> tuple[Floats, Floats]:
    """The sum, or 0 if its terms cancel; and how far the learner's may differ by rounding."""
    value, mass, size = terms
    is_zero = abs(value) + 1e-14 * size <= TIE / 2 * mass
    noise = np.where(is_zero, 0, 2 * TIE * size + TINY)
    return np.where(abs(value) <= TIE * mass, 0, value), noise


def may_be_first(tops: Tops, counts: Sequence[int]) -> Mask:
    """The candidates that may be on top, and follow none in their group that surely is."""
    starts = np.cumsum(counts) - counts
    before: NDArray[np.intp] = np.cumsum(tops.surely) - tops.surely
    allowed: Mask = tops.maybe & (before == before[starts].repeat(counts))
    return allowed
