"""Two rows compared the short way, column by column, as the vector kernels really work."""

from collections.abc import Iterator
from itertools import accumulate
from math import exp, fsum, isclose, prod
from operator import mul
from typing import Literal, NamedTuple

from intellidance.explain.exhibits import Value
from intellidance.explain.numbers import add_up, operands, parsed, plainly, raised, rounded, written
from intellidance.explain.pair import Entry, Ledger, Pair, ledger_of
from intellidance.explain.pieces import SharedPiece
from perceptron_core.examples import Attribute

Relation = Literal["same", "differ", "above", "below", "opposite", "near", "far"]

_NEAR = 0.9  # a column that leaves so much of a Gaussian likeness counts as shared


class Column(NamedTuple):
    piece: SharedPiece  # its weight is its part of the dot product, or for `rbf` its factor
    texts: tuple[str, str]  # the two cells
    relation: Relation

    @property
    def agrees(self) -> bool:
        return self.relation not in ("differ", "opposite", "far")


class ShortWay(NamedTuple):
    columns: list[Column]  # the few that matter most, as in the ledger
    ledger: Ledger
    multiplies: bool  # the likeness starts at 1, and each column's factor shrinks it


def short_way(pair: Pair, count: int, kept: str = "") -> ShortWay | None:
    """None unless the examples are vectors, and this working gives the trace's own value.

    The column named `kept` comes first, however light it is.
    """
    if pair.combined or not pair.exhibits[0].values or pair.share.raw is None:
        return None
    if pair.base.name == "rbf":
        return _gaussian(pair, count, kept)
    return _dot_product(pair, count, kept) if pair.base.name in ("linear", "polynomial") else None


def shortcut(pair: Pair, total: str) -> str:
    """The base kernel's own value in one line of working, which gives this total."""
    a, b = (exhibit.entries for exhibit in pair.exhibits)
    parameters = pair.base.parameters
    both = [(a.get(i, 0), b.get(i, 0)) for i in a.keys() | b.keys()]
    if pair.base.name == "rbf":
        gamma, apart = parameters["gamma"], fsum((x - z) ** 2 for x, z in both)
        found = operands([gamma, apart], lambda g, d: exp(-g * d), parsed(total)) or ["γ", "d²"]
        return "exp(−{} × {}) = ".format(*found) + total
    degree, offset = parameters["degree"], parameters["offset"]
    dot = operands([fsum(x * z for x, z in both)], lambda d: (d + offset) ** degree, parsed(total))
    return f"({(dot or ['x · z'])[0]} + {offset:g}){raised(degree)} = {total}"


class _Cells(NamedTuple):
    value: Value
    texts: tuple[str, str]
    numbers: list[tuple[float, float]]  # each feature in both rows, as the kernel sees it

    def column(self, weight: float, relation: Relation) -> Column:
        features = self.value.features
        a, b = (
            tuple(i for i, both in zip(features, self.numbers, strict=True) if both[side])
            or features[:1]
            for side in (0, 1)
        )
        piece = SharedPiece(name=self.value.name, weight=weight, lit=(a, b), danced=(a, b))
        return Column(piece, self.texts, relation)


def _cells(pair: Pair) -> Iterator[_Cells]:
    a, b = pair.exhibits
    texts = [{value.features: value.text for value in side.values} for side in (a, b)]
    for features, value in {value.features: value for value in (*a.values, *b.values)}.items():
        numbers = [(a.entries.get(index, 0.0), b.entries.get(index, 0.0)) for index in features]
        yield _Cells(value, (texts[0].get(features, "0"), texts[1].get(features, "0")), numbers)


def _legible(pair: Pair, columns: list[Column]) -> list[Column]:
    """A missing cell counts as it was filled in, but only among the rest: its card shows `?`."""
    filled = pair.exhibits[0].filled_in | pair.exhibits[1].filled_in
    return [column for column in columns if filled.isdisjoint(column.piece.lit[0])]


def _dot_product(pair: Pair, count: int, kept: str) -> ShortWay | None:
    columns = []
    for cells in _cells(pair):
        if weight := fsum(x * z for x, z in cells.numbers):
            side: Relation = "above" if cells.numbers[0][0] > 0 else "below"
            side = "same" if cells.value.is_category else side
            columns.append(cells.column(weight, "opposite" if weight < 0 else side))
    dot = fsum(column.piece.weight for column in columns)
    degree, offset = (pair.base.parameters.get(*key) for key in (("degree", 1), ("offset", 0)))
    if not isclose((dot + offset) ** degree, pair.share.raw or 0, rel_tol=1e-6, abs_tol=1e-9):
        return None
    legible = _legible(pair, columns)
    chosen = sorted(legible, key=lambda c: (c.piece.name != kept, -abs(c.piece.weight)))[:count]
    chosen.sort(key=lambda column: not column.agrees)
    pieces, complete = [column.piece for column in chosen], len(chosen) == len(columns)
    weights, norm = [piece.weight for piece in pieces], pair.share.norm or 1
    plain = (degree, offset, norm) == (1, 0, 1)
    least = pair.places if plain else add_up(weights, dot, complete).places
    for places in range(least, least + 6):  # until the rest of the working does on a calculator
        shown = add_up(weights, dot, complete, places)
        raw = (float(shown.total) + offset) ** degree
        if (scaling := pair.scaling(raw, norm, parsed(pair.value))).text:
            break
    inner = written(shown.total) + f" + {offset:g}" * bool(offset)
    working = f"({inner}){raised(degree) * (degree > 1)}" if offset or degree > 1 else inner
    working += f" {scaling.text or f'÷ {plainly(norm)}'}" * (norm != 1)
    ledger = ledger_of(pieces, shown, complete)
    worked = ledger._replace(working=working, result=pair.value, selves=scaling.selves)
    return ShortWay(chosen, ledger if plain else worked, False)


def _gaussian(pair: Pair, count: int, kept: str) -> ShortWay | None:
    gamma, columns = pair.base.parameters["gamma"], []
    for cells in _cells(pair):
        factor = exp(-gamma * fsum((x - z) ** 2 for x, z in cells.numbers))
        apart: Relation = (
            "differ" if cells.value.is_category else "near" if factor > _NEAR else "far"
        )
        columns.append(cells.column(factor, "same" if factor == 1 else apart))
    value = pair.explanation.value
    if not (value and isclose(prod(c.piece.weight for c in columns), value, rel_tol=1e-6)):
        return None
    # The nearest columns show what is shared, and the farthest what it costs to differ.
    legible = _legible(pair, columns)
    legible.sort(key=lambda column: (column.piece.name != kept, -column.piece.weight))
    chosen = legible if len(legible) <= count else [*legible[: count - 1], legible[-1]]
    exact = [column.piece.weight for column in chosen]
    exact += [value / prod(exact)] * (len(chosen) < len(columns))
    factors = operands(exact, lambda *each: prod(each), parsed(pair.value))
    if not factors:
        return None
    running = (rounded(float(x), pair.places) for x in accumulate(map(parsed, factors), mul))
    pieces = [*(column.piece for column in chosen), None]
    entries = [
        Entry(p, f"× {f}", written(x)) for p, f, x in zip(pieces, factors, running, strict=False)
    ]
    return ShortWay(chosen, Ledger(entries, pair.value), True)


def rescaling(pair: Pair, entry: Entry) -> str:
    """How a standardised column's two cells give its amount; empty for any other entry."""
    if not entry.piece or entry.piece.part:
        return ""
    index = entry.piece.lit[0][0]
    column = next((c for c in pair.exhibits[0].names.columns if index in c.features), None)
    if not (column and column.mean):
        return ""
    a, b = (plainly(_own_units(column, x.entries.get(index, 0)), 6) for x in pair.exhibits)
    x, z = float(parsed(a)), float(parsed(b))
    amount = parsed(entry.amount.removeprefix("× "))
    if pair.base.name == "rbf":
        exact = pair.base.parameters["gamma"], abs(x - z), column.scale
        found = operands(exact, lambda g, d, s: exp(-g * (d / s) ** 2), amount) if x != z else None
        return "exp(−{} × ({} ÷ {})²) = {}".format(*found, written(amount)) if found else ""
    found = operands((column.mean, column.scale), lambda m, s: (x - m) * (z - m) / s**2, amount)
    return (
        "({0} − {2}) ÷ {3}  ×  ({1} − {2}) ÷ {3} = {4}".format(a, b, *found, written(amount))
        if found
        else ""
    )


def _own_units(column: Attribute, value: float) -> float:
    """A cell of 0 comes back from its standardised value as a speck of rounding."""
    own = column.mean + column.scale * value
    return own if abs(own) > 1e-9 * abs(column.mean) else 0.0
