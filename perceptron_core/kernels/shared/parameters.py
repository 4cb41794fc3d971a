"""Checks on kernels' parameters. Each also converts to one type, so that specs are canonical."""

import sys
from numbers import Real
from typing import Any

from perceptron_core.errors import InputError


def spell(value: object) -> str:
    """A parameter as a spec writes it."""
    return repr(float(value)).removesuffix(".0") if isinstance(value, float) else repr(value)


def plain(value: object) -> object:
    """A parameter as a trace holds it: a number, a string or None as it is, and else spelt out."""
    is_plain = value is None or isinstance(value, bool | str) or is_number(value)
    return value if is_plain else spell(value)


def is_number(value: Any) -> bool:
    real = isinstance(value, Real) and not isinstance(value, bool)
    return real and bool(abs(value) <= sys.float_info.max)


def refuse(kernel: Any, parameter: str, wanted: str) -> InputError:
    given = spell(getattr(kernel, parameter))
    return InputError(f"{kernel.name}: {parameter} must be {wanted}, not {given:.40}")


def check_whole(kernel: object, parameter: str, most: int = 1000) -> None:
    value = getattr(kernel, parameter)
    if not (is_number(value) and 1 <= value <= most and value == int(value)):
        raise refuse(kernel, parameter, f"a whole number from 1 to {most}")
    object.__setattr__(kernel, parameter, int(value))


def check_positive(
    kernel: object, parameter: str, *, or_zero: bool = False, most: float | None = None
) -> None:
    value = getattr(kernel, parameter)
    is_positive = is_number(value) and (value >= 0 if or_zero else value > 0)
    if not is_positive or (most is not None and value > most):
        wanted = "a number, 0 or more" if or_zero else "a number above 0"
        raise refuse(kernel, parameter, wanted + (f" and at most {most}" if most else ""))
    object.__setattr__(kernel, parameter, abs(float(value)))
