"""Numbers in logarithms, which cannot overflow, with a bound on their rounding error."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from perceptron_core.verify.cursor import Wrong, require

Floats: TypeAlias = NDArray[np.float64]
Number: TypeAlias = Any  # a float, or an array of them

TOLERANCE = 1e-8  # of a number's size
TINY = 1e-305  # below this, floats lose their digits
LOG_LIMIT = math.log(1e300)


@dataclass(frozen=True, slots=True)
class Wide:
    """The value is `share * exp(log)`, and its size is `exp(log)`.

    The size is the sum of its terms' absolute values. Rounding error is in proportion to that.
    """

    log: Number
    share: Number = 1.0

    @classmethod
    def of(cls, value: float) -> "Wide":
        return cls(math.log(abs(value)) if value else -math.inf, math.copysign(1, value))

    @property
    def size(self) -> Number:
        return np.exp(self.log)

    @property
    def value(self) -> Number:
        return self.share * self.size

    def __mul__(self, other: "Wide") -> "Wide":
        return Wide(self.log + other.log, self.share * other.share)

    def __add__(self, other: "Wide") -> "Wide":
        log = np.logaddexp(self.log, other.log)
        unit = np.where(log > -np.inf, log, 0)
        return Wide(log, sum(term.share * np.exp(term.log - unit) for term in (self, other)))

    def __getitem__(self, index: int) -> "Wide":
        log, share = (x[index] if np.ndim(x) else x for x in (self.log, self.share))
        return Wide(float(log), float(share))

    def inverse(self, power: float = 1.0) -> "Wide":
        """1 / x^power for a positive x, and 0 for 0."""
        log = self.log + np.log(np.abs(self.share))
        return Wide(np.where(log > -np.inf, -power * log, -np.inf)[()])


def require_close(name: str, stated: float | None, value: float, size: float) -> None:
    if stated is None or not abs(stated - value) <= TOLERANCE * size + TINY < math.inf:
        raise Wrong(f"{name} is {stated} but recomputes as {value:.12g}")


def require_wide(name: str, stated: float | None, truth: Wide) -> None:
    size = float(truth.size)
    require_close(name, stated, truth.share * size, size)


def is_left_out(stated: float | None, truth: Wide) -> bool:
    """Also true of a 0 that underflowed even in a Decimal, as `rbf` can between far points."""
    return stated is None or (stated == 0 and truth.log < -1e17)


def require_in_range(name: str, stated: float | None, truth: Wide) -> None:
    """The number must be left out if it is above 1e300 or below 1e-300, and be true otherwise."""
    extreme = abs(truth.log) if truth.log > -math.inf and truth.share else 0
    if extreme > LOG_LIMIT + 1:
        require(is_left_out(stated, truth), f"{name} should be left out")
    elif stated is not None or extreme < LOG_LIMIT - 1:
        require_wide(name, stated, truth)


@dataclass(frozen=True)
class Arithmetic:
    """Sums and products of positive numbers, so that one recurrence can run plainly or in logs."""

    add: np.ufunc
    times: np.ufunc
    zero: float
    one: float
    from_log: Callable[[Number], Number]


PLAIN = Arithmetic(np.add, np.multiply, 0.0, 1.0, np.exp)
LOGS = Arithmetic(np.logaddexp, np.add, -math.inf, 0.0, np.asarray)


def logs_of(recurrence: Callable[[Arithmetic], Floats]) -> Floats:
    """The logarithms of a recurrence's results. Plain floats are quicker, where they suffice."""
    if np.isfinite(results := recurrence(PLAIN)).all():
        return np.log(results)
    return recurrence(LOGS)
