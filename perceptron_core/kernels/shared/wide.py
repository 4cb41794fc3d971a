"""Values of single pairs are Decimals, whose exponents do not overflow where a float's would."""

import math
from collections.abc import Callable
from contextlib import AbstractContextManager
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from typing import TypeAlias

import numpy as np

from perceptron_core.errors import InputError

Number: TypeAlias = float | Decimal

ZERO, ONE = Decimal(0), Decimal(1)
_CONTEXT = Context(prec=34, Emax=MAX_EMAX, Emin=MIN_EMIN)


def wide_range() -> AbstractContextManager[Context]:
    """Decimal arithmetic that does not depend on the caller's own settings."""
    return localcontext(_CONTEXT)


def fits_float(value: Number) -> bool:
    """Whether a float holds this value with room to spare on either side."""
    return 1e-280 < abs(float(value)) < 1e280


def widened(compute: Callable[[Number], Number], decay: float) -> Decimal:
    """Run a recurrence in floats, and again in Decimals if its result leaves their range."""
    with np.errstate(all="ignore"):
        plain = compute(decay)
    return Decimal(plain if fits_float(plain) else compute(Decimal(decay)))


def narrow(value: Number, kernel: object) -> float:
    """The value as a float, or the error that says what to do about it."""
    if not math.isfinite(result := float(value)):
        raise InputError(
            f"the kernel overflows: it reaches {value:.1e}, and a float ends at 1.8e+308. "
            f"Use normalized({kernel}), which is right at any size, "
            "or a smaller decay, length or degree"
        )
    return result
