"""Numbers as the class reads them, rounded so that what is shown adds up."""

from collections.abc import Sequence
from decimal import Context, Decimal
from math import floor, log10
from typing import NamedTuple

_EXACT = Context(prec=700)  # room for any float at any place
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")


def raised(exponent: int) -> str:
    return str(exponent).translate(_RAISED)


def places_for(values: Sequence[float]) -> int:
    """Decimal places that give the largest value two or three figures; none for whole numbers."""
    top = max(map(abs, values), default=0)
    if top < 1e6 and all(value == round(value) for value in values):
        return 0
    magnitude = floor(log10(top))
    return (
        1 - magnitude if magnitude < 0 else 2 - magnitude if top >= 1e6 else max(2 - magnitude, 0)
    )


def rounded(value: float, places: int) -> Decimal:
    return Decimal(value).quantize(Decimal(1).scaleb(-places), context=_EXACT)


def written(number: Decimal, signed: bool = False) -> str:
    sign = "−" if number < 0 else "+" if signed and number else ""
    size = abs(number)
    if size and not Decimal("1e-4") <= size < 10**6:
        figures = size.scaleb(-size.adjusted()).normalize()
        return f"{sign}{figures:f}×10{raised(size.adjusted())}"
    return sign + (f"{size:,f}" if size or -6 <= size.adjusted() <= 0 else "0")


def parsed(text: str) -> Decimal:
    """The number that `written` wrote."""
    return Decimal(text.replace("×10", "e").translate(_LOWERED))


def places_of(text: str) -> int:
    return -int(parsed(text).as_tuple().exponent)


def number(value: float, signed: bool = False) -> str:
    return written(rounded(value, places_for([value])), signed)


class Sum(NamedTuple):
    """Each value times its multiple, and the rest, make the total exactly."""

    values: list[Decimal]
    rest: Decimal
    total: Decimal


def add_up(
    values: Sequence[float],
    multiples: Sequence[int],
    total: float,
    complete: bool,
    places: int | None = None,
) -> Sum:
    """Round a sum's terms and its total, each correctly, and leave the difference as the rest.

    Where the terms are `complete` the rest is only rounding, and one more place may be rid of it.
    """
    true_rest = total - sum(v * m for v, m in zip(values, multiples, strict=True))

    def at(places: int) -> Sum:
        shown = [rounded(value, places) for value in values]
        whole = rounded(total, places) or rounded(total, places_for([total]))
        return Sum(shown, whole - sum(v * m for v, m in zip(shown, multiples, strict=True)), whole)

    if places is not None:
        return at(places)
    places = places_for([*values, total])
    if total:  # its sign is the guess, so it must not round to nothing
        places = max(places, min(-floor(log10(2 * abs(total))), places + 2))
    coarse, fine = at(places), at(places + 1)
    if any(exact and not shown for exact, shown in zip(fine.values, coarse.values, strict=True)):
        return fine
    if complete:
        return fine if coarse.rest and not fine.rest else coarse
    return coarse if abs(float(coarse.rest) - true_rest) <= 1.5 * 10.0**-places else fine


def divisor(total: Decimal, norm: float, quotient: Decimal) -> Decimal | None:
    """`norm` with the fewest figures that still take `total` to `quotient` on a calculator."""
    for extra in range(4):
        shown = rounded(norm, places_for([norm]) + extra)
        if (total / shown).quantize(quotient, context=_EXACT) == quotient:
            return shown
    return None
