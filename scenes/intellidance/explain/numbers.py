"""Numbers as the class reads them, rounded so that what is shown adds up."""

from collections.abc import Callable, Sequence
from decimal import Context, Decimal, localcontext
from math import floor, fsum, log10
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


def number(value: float, signed: bool = False) -> str:
    return written(rounded(value, places_for([value])), signed)


def share(part: int, whole: int) -> str:
    """A percentage, which reads 0 or 100 only if it is."""
    percent = round(100 * part / whole)
    if percent == 100 and part < whole:
        return f"{min(round(100 * part / whole, 1), 99.9)}%"
    if percent == 0 and part:
        return f"{max(round(100 * part / whole, 1), 0.1)}%"
    return f"{percent}%"


def amount(count: int | None, log10: float) -> str:
    """A count that may be too large for any number type."""
    return f"{count:,}" if count is not None else f"10{raised(floor(log10))}"


class Sum(NamedTuple):
    """The values and the rest make the total exactly."""

    values: list[Decimal]
    rest: Decimal
    total: Decimal
    places: int


def add_up(values: Sequence[float], total: float, complete: bool, least: int | None = None) -> Sum:
    """Round a sum's terms and its total, each correctly, and leave the difference as the rest.

    It takes the fewest places, from `least`, at which nothing rounds away and the rest does not
    mislead. Where the terms are `complete` the rest is only rounding, and is best not there.
    That is worth one place more than usual, but not two.
    """
    true_rest = 0.0 if complete else total - fsum(values)

    def at(places: int) -> Sum:
        shown, whole = [rounded(value, places) for value in values], rounded(total, places)
        with localcontext(_EXACT):
            return Sum(shown, whole - sum(shown), whole, places)

    def faults(shown: Sum) -> tuple[bool, ...]:
        vanished = any(exact and not near for exact, near in zip(values, shown.values, strict=True))
        misleads = bool(shown.rest) and float(shown.rest) * true_rest <= 0
        return bool(total and not shown.total), vanished, shown.places > usual + 1, misleads

    usual = places_for([*values, total])
    least = usual if least is None else least
    best = min((at(places) for places in range(least, least + 3)), key=faults)
    # The total's sign may be a guess, so it never rounds to nothing.
    return at(places_for([total])) if faults(best)[0] else best


def operands(
    values: Sequence[float], operation: Callable[..., float], result: Decimal
) -> list[str] | None:
    """The values with the fewest figures that still give the result on a calculator."""
    for extra in range(6):
        shown = [rounded(value, places_for([value]) + extra) for value in values]
        if Decimal(operation(*map(float, shown))).quantize(result, context=_EXACT) == result:
            return [plainly(each) for each in shown]
    return None


def plainly(value: Decimal | float, figures: int = 4) -> str:
    """Without zeros at its end; a float is cut to so many figures."""
    exact = value if isinstance(value, Decimal) else Decimal(f"{value:.{figures}g}")
    return written(exact.normalize(_EXACT) + 0)
