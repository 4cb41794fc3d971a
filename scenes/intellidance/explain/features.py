"""A few of a pair's implicit features, written out."""

from decimal import Decimal
from math import isclose, prod
from operator import mul
from typing import NamedTuple

from intellidance.explain.numbers import (
    add_up,
    operands,
    parsed,
    places_for,
    plainly,
    rounded,
)
from intellidance.explain.pair import Pair
from perceptron_core.explanation import Column

_LISTED = 6


class Listed(NamedTuple):
    name: str
    a: str
    b: str
    product: str
    is_shared: bool


class Listing(NamedTuple):
    """The long way to a kernel value: each feature's size in both, multiplied, and added up."""

    features: list[Listed]
    rest: str | None
    total: str


def listing(pair: Pair, total: str) -> Listing | None:
    """`total` is the base kernel's own value, as it has been shown."""
    columns = pair.explanation.table
    if not columns or pair.share.raw is None or pair.base.source:
        return None
    products = [pair.share.raw, *(column.a * column.b for column in columns)]
    places = max(-int(parsed(total).as_tuple().exponent), places_for(products))
    visible = (c for c in columns if not c.a * c.b or rounded(c.a * c.b, places))
    ranked = sorted(visible, key=lambda column: -abs(column.a * column.b))
    if not ranked:
        return None
    kept = [*ranked[: _LISTED - 2], *ranked[_LISTED - 2 :][-2:]]  # with some that are not shared
    kept.sort(key=columns.index)
    shown = add_up([c.a * c.b for c in kept], pair.share.raw, False, places)
    features = [
        Listed(_column_name(pair, c), *_factors(c, x), plainly(x), c.a * c.b > 0)
        for c, x in zip(kept, shown.values, strict=True)
    ]
    return Listing(features, plainly(shown.rest) if shown.rest else None, plainly(shown.total))


def worked_term(pair: Pair, found: Listing) -> dict[str, str] | None:
    """How the first row comes by one listed term of a polynomial: its factor and its values."""
    entries, listed = pair.exhibits[0].entries, {each.name: each.a for each in found.features}
    own = (c for c in pair.explanation.table if c.term and c.a and _column_name(pair, c) in listed)
    for column in own if pair.base.name == "polynomial" else ():
        name, values = _column_name(pair, column), [entries[index] for index in column.term]
        factor = column.a / prod(values)
        shown = operands([factor, *values], lambda *each: prod(each), parsed(listed[name]))
        if shown and not isclose(factor, 1):
            return {"term": name, "factor": shown[0], "values": " × ".join(shown[1:])}
    return None


def _factors(column: Column, product: Decimal) -> tuple[str, str]:
    a, b = operands((column.a, column.b), mul, product) or map(plainly, (column.a, column.b))
    return a, b


def _column_name(pair: Pair, column: Column) -> str:
    names = pair.exhibits[0].names
    if not column.label:
        return names.term(column.term)
    if pair.base.name in ("tree", "dependency"):
        return f"{column.label[0]} → {' '.join(column.label[1:])}"
    return names.joined(column.label)
