"""Rows as vectors. Categories and scales are fitted on the training rows alone."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from perceptron_core.examples import Attribute, Cells, Vector
from perceptron_core.readers.limits import MAX_INDEX, MAX_TOKENS
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.numbers import decimal_mark, plain_numbers, read_number
from perceptron_core.readers.tables.table import Role, Row, Table
from perceptron_core.wording import counted, quoted

_NARROW = 100  # features; up to here, vectors list their zeros too


@dataclass(frozen=True)
class Vectors:
    items: list[Vector]
    features: tuple[str, ...]
    notes: list[str]
    columns: tuple[Attribute, ...]
    written: Sequence[str | Cells]


def from_columns(
    table: Table, used: dict[int, Role], rows: Sequence[Row], train: int, reading: Reading
) -> Vectors:
    """A feature for each column of numbers and each category. The first `train` rows train."""
    if len(used) > MAX_TOKENS:
        raise rows[0].error(f"this example is over the limit of {MAX_TOKENS:,} features")
    numeric = [column for column, role in used.items() if role == "number"]
    decimal = (
        reading.decimal if reading.decimal != "auto" else decimal_mark(rows, numeric, table.decimal)
    )
    names: list[str] = []
    columns: list[Attribute] = []
    places: list[Sequence[int | None]] = []  # for each column, the feature that each row sets
    values: list[Sequence[float]] = []
    for column, role in used.items():
        name = (
            table.name(column) if table.header else f"x{column + 1}"
        )  # short enough for the stage
        if role == "number":
            numbers = _numbers(table, rows, column, decimal)
            attribute, scaled = _scaled(name, len(names), numbers, train, reading)
            columns.append(attribute)
            values.append(scaled)
            places.append([len(names)] * len(rows))
            names.append(name)
        else:
            cells = _respelled([row.cells[column] for row in rows], train, bool(table.header))
            index = {cell: at for at, cell in enumerate(sorted(set(cells[:train])), len(names))}
            columns.append(Attribute(name, "category", (*index.values(),), categories=(*index,)))
            values.append([1.0] * len(rows))
            places.append([index.get(cell) for cell in cells])
            names += [f"{name} = {cell}" for cell in index]
    written = [tuple(map(row.cells.__getitem__, used)) for row in rows]
    if len(numeric) == len(used):
        items = [Vector(row) for row in zip(*values, strict=True)]
        return Vectors(items, tuple(names), [], tuple(columns), written)
    by_row = list(zip(zip(*places, strict=True), zip(*values, strict=True), strict=True))
    entries = [{i: v for i, v in zip(*row, strict=True) if i is not None} for row in by_row]
    unseen = sum(len(entry) < len(used) for entry in entries)
    notes = [
        f"a category that training lacks counts for nothing in {counted(unseen, 'test example')}"
    ]
    items = [_vector(entry, len(names), len(names) <= _NARROW) for entry in entries]
    return Vectors(items, tuple(names), notes if unseen else [], tuple(columns), written)


def from_pairs(rows: Sequence[Row], column: int, train: int, reading: Reading) -> Vectors:
    """Cells of `index:value` pairs. Indices count from 1 unless one of them is 0."""
    entries = [_pairs(row, row.cells[column]) for row in rows]
    first = 0 if any(0 in entry for entry in entries) else 1
    width = max(max(entry, default=first) for entry in entries) + 1 - first
    standard = reading.scale == "standard"
    if width <= _NARROW or 2 * sum(map(len, entries)) > width * len(entries):
        indices = range(first, first + width)
        columns, scaled = zip(
            *(
                _scaled(f"x{i}", i - first, [e.get(i, 0.0) for e in entries], train, reading)
                for i in indices
            ),
            strict=True,
        )
        written = [tuple(repr(e.get(i, 0)).removesuffix(".0") for i in indices) for e in entries]
        items = [Vector(values) for values in zip(*scaled, strict=True)]
        return Vectors(items, tuple(f"x{index}" for index in indices), [], columns, written)
    # Centring would fill in the zeros, and a rare feature's deviation would blow it up.
    largest: dict[int, float] = {}
    for entry in entries[:train] if standard else ():
        for index, value in entry.items():
            largest[index] = max(largest.get(index, 0.0), abs(value))
    divided = ({i - first: v / (largest.get(i) or 1.0) for i, v in e.items()} for e in entries)
    note = (
        f"{width:,} sparse features: each is divided by its largest size in training, not centred"
    )
    items = [_vector(entry, width, False) for entry in divided]
    return Vectors(items, (), [note] * standard, (), [row.cells[column] for row in rows])


def _numbers(table: Table, rows: Sequence[Row], column: int, decimal: str) -> list[float]:
    if decimal == "point" and (plain := plain_numbers([row.cells[column] for row in rows])):
        return plain
    place = f"the column {quoted(table.name(column))}" if table.header else table.name(column)
    advice = "; correct it, or leave the column out with --columns"
    return [read_number(row, row.cells[column], place, decimal, advice) for row in rows]


def _pairs(row: Row, cell: str) -> dict[int, float]:
    entry: dict[int, float] = {}
    pairs = [pair for pair in cell.split(None, MAX_TOKENS + 1) if not pair.startswith("qid:")]
    if len(pairs) > MAX_TOKENS:
        raise row.error(f"this example is over the limit of {MAX_TOKENS:,} features")
    for pair in pairs:
        index, colon, value = pair.partition(":")
        if not (colon and index.isdecimal()) or "," in value:
            raise row.error(f"expected index:value, not {quoted(pair)}")
        if len(index) > 20 or int(index) > MAX_INDEX:
            raise row.error(f"the index {quoted(index)} is over the limit of {MAX_INDEX:,}")
        if int(index) in entry:
            raise row.error(f"feature {index} is given twice")
        entry[int(index)] = read_number(row, value, f"feature {index}")
    return entry


def _vector(entry: dict[int, float], width: int, dense: bool) -> Vector:
    if dense:
        return Vector(tuple(entry.get(index, 0.0) for index in range(width)))
    indices = tuple(sorted(index for index, value in entry.items() if value))
    return Vector(tuple(entry[index] for index in indices), indices)


def _scaled(
    name: str, index: int, values: list[float], train: int, reading: Reading
) -> tuple[Attribute, list[float]]:
    fitted = values[:train]
    if reading.scale == "none":
        mean, scale = 0.0, 1.0
    elif min(fitted) == max(fitted):
        mean, scale = fitted[0], 1.0
    else:
        mean = math.fsum(fitted) / train
        scale = math.hypot(*(value - mean for value in fitted)) / math.sqrt(train) or 1.0
    return Attribute(name, "number", (index,), mean, scale), [(v - mean) / scale for v in values]


def _respelled(cells: list[str], train: int, fold: bool) -> list[str]:
    """`Male` as `male` where that is commoner. In short codes, such as phonemes, case counts."""
    counts = Counter(cells[:train])
    keys = {c: " ".join(c.split()).casefold() if fold and len(c) > 1 else c for c in set(cells)}
    usual = {keys[cell]: cell for cell in sorted(counts, key=lambda cell: (counts[cell], cell))}
    return [usual.get(keys[cell], cell) for cell in cells]
