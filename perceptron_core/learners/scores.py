"""Running scores for many examples at once, and the rule for scores next to 0."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

from perceptron_core.errors import InputError
from perceptron_core.kernels import Kernel
from perceptron_core.kernels.items import Floats
from perceptron_core.trace.events import TIE

Rows: TypeAlias = Callable[[int], Floats]
"""For a training example, its kernel values with all the examples that are being scored."""

CACHE_BYTES = 128 * 2**20


def kernel_rows(kernel: Kernel, training: Sequence[Any], scored: Sequence[Any]) -> Rows:
    """Rows computed on demand. Those used last are kept, in a fixed amount of memory."""
    against = kernel.against(scored)
    keep = lru_cache(maxsize=rows_kept(len(scored)))
    return keep(lambda example: against.row(training[example]))


def rows_kept(length: int) -> int:
    return max(1, CACHE_BYTES // (8 * length))


class Scores:
    """Sums of signed kernel values. One within `TIE` of its terms' total size is exactly 0.

    >>> scores = Scores(1)
    >>> for term in (0.1, 0.2, -0.3):
    ...     scores.add(np.array([term]))
    >>> scores[0]
    0.0
    """

    def __init__(self, count: int) -> None:
        self._sum, self._excess, self._size = np.zeros((3, count))

    def add(self, terms: Floats | float) -> None:
        self._add(terms, np.abs(terms))

    @np.errstate(over="ignore")
    def add_scores(self, other: "Scores", times: int) -> None:
        self._add(times * other._sum, times * other._size)

    @np.errstate(over="ignore")
    def _add(self, terms: Floats | float, sizes: Floats) -> None:
        self._size += sizes
        if not np.isfinite(self._size).all():
            raise InputError("a score is too large for a float: wrap the kernel in normalized(...)")
        # Kahan's sum: what rounding added last time is taken off this time.
        terms = terms - self._excess
        total = self._sum + terms
        self._excess = (total - self._sum) - terms
        self._sum = total

    def __getitem__(self, example: int) -> float:
        score: float = self._sum.item(example)
        return score if abs(score) > TIE * self._size.item(example) else 0.0

    def all(self) -> Floats:
        return np.where(np.abs(self._sum) > TIE * self._size, self._sum, 0.0)


class DualForm:
    """w as the marked examples, never written out: w . x = the sum of y K(marked, x).

    That sum is kept up to date for every example, so a guess costs nothing and a mistake costs
    one row of kernel values.
    """

    def __init__(self, rows: Rows, count: int) -> None:
        self._rows, self._count, self._scores = rows, count, Scores(count)

    def score(self, example: int) -> float:
        return self._scores[example]

    def add(self, example: int, times: float) -> None:
        self._scores.add(times * self._rows(example)[: self._count])
