"""Rows of numbers as single values in hot loops, so that one instruction serves many sequences.

Interpreted, `load` gives a NumPy row. Compiled, it gives an LLVM vector, which stays in registers:
several times quicker than what the compiler makes of a loop over the row. On an array with one
dimension both give a plain number, so the same loop also serves a single sequence.
"""

from typing import Any

from perceptron_core.kernels.items import Floats

LANES = 16


def load(rows: Floats, at: int) -> Any:
    """`rows[at]`, of a contiguous array that is one number or LANES numbers wide."""
    return rows[at]


def store(rows: Floats, at: int, value: Any) -> None:
    rows[at] = value
