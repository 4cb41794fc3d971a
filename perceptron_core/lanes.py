"""Rows of numbers as single values in hot loops, so that one instruction serves a whole row.

Interpreted, `load` gives a NumPy row. Compiled, it gives an LLVM vector, which stays in registers:
several times quicker than what the compiler makes of a loop over the row. Compiled code needs
`lanes_numba`, which also lists the operators. A plain number among lanes stands in every lane.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Lanes: TypeAlias = Any  # a row of numbers, or one

# A row fits one AVX2 register. Wider ones would leave hot loops short of registers.
LANES, DOUBLES = 8, 4  # numbers in a row; and if they are float64


def load(rows: NDArray[Any], at: int) -> Lanes:
    """`rows[at]`, of a contiguous array that is one number or one row wide."""
    return +rows[at]  # a copy, which a later `store` leaves alone


def store(rows: NDArray[Any], at: int, value: Lanes) -> None:
    rows[at] = value


def where(condition: Lanes, chosen: Lanes, otherwise: Lanes) -> Lanes:
    if isinstance(condition, np.ndarray):
        return np.where(condition, chosen, otherwise)
    return chosen if condition else otherwise


def fused(first: Lanes, second: Lanes, added: Lanes) -> Lanes:
    """Compiled, it may round only once; so the bits are the same only if the product is exact."""
    return first * second + added


def lesser(first: Lanes, second: Lanes) -> Lanes:
    return np.fmin(first, second)


def greater(first: Lanes, second: Lanes) -> Lanes:
    return np.fmax(first, second)


def swapped(lanes: Lanes) -> Lanes:
    """The first lane changes places with the second, the third with the fourth, and so on."""
    return lanes[np.arange(len(lanes)) ^ 1]


def whole(lanes: Lanes) -> Lanes:
    """As 32-bit integers."""
    return lanes.astype(np.int32)


def lowest(lanes: Lanes) -> Any:
    return lanes.min()


def highest(lanes: Lanes) -> Any:
    return lanes.max()


def summed(lanes: Lanes) -> Any:
    return lanes.sum()


def some(condition: Lanes) -> bool:
    return bool(condition.any())
