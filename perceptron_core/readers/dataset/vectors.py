"""A table's rows as vectors. Categories, scales and fillings come from the training rows alone."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from operator import itemgetter

from perceptron_core.examples import Attribute, Cells, Dataset, Item, Vector
from perceptron_core.readers.dataset.missing import where
from perceptron_core.readers.limits import MAX_TOKENS
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.numbers import decimal_mark, plain_numbers, read_number
from perceptron_core.readers.tables.table import Role, Table
from perceptron_core.wording import counted, listed, quoted

NARROW = 100  # features; up to here, vectors list their zeros too


class TableVectors:
    """A feature for each column of numbers, and for each category."""

    def __init__(
        self,
        table: Table,
        used: dict[int, Role],
        marks: dict[int, frozenset[str]],
        reading: Reading,
    ) -> None:
        if len(used) > MAX_TOKENS:
            raise table.rows[0].error(f"this example is over the limit of {MAX_TOKENS:,} features")
        self._table, self._reading = table, reading
        # Without a header, x3 is short enough for the stage.
        self._names = {c: table.name(c) if table.header else f"x{c + 1}" for c in used}
        numeric = [column for column, role in used.items() if role == "number"]
        decimal = decimal_mark(table.rows, numeric, reading.decimal, table.decimal)
        # Most columns hold plain numbers in every row, and are read all at once.
        complete = {c: plain for c in numeric if (plain := plain_numbers(table.column(c), decimal))}
        cells = {
            c: table.column(c) if c in complete else _present(table.column(c), marks[c])
            for c in used
        }
        self._numbers = {
            c: complete.get(c) or _numbers(table, c, cells[c], decimal) for c in numeric
        }
        self._categories = {
            c: _respelled(cells[c], bool(table.header)) for c in used if c not in self._numbers
        }
        values = {**self._numbers, **self._categories}
        self.columns = [(table.name(column), values[column]) for column in used]
        self.gaps = {c: at for c in used if c not in complete and (at := _gaps(cells[c]))}
        self.written: list[Cells] = list(zip(*cells.values(), strict=True))

    @property
    def keys(self) -> list[Hashable]:
        """A missing category counts as the commonest, which is likely to fill it."""
        columns: list[Sequence[object]] = list(self._numbers.values())
        for cells in self._categories.values():
            usual = _commonest(Counter(filter(None, cells)))
            columns.append([cell or usual for cell in cells])
        return list(zip(*columns, strict=True))

    def fit(
        self, dataset: Dataset, train: Sequence[int], notes: list[str]
    ) -> tuple[Dataset, Sequence[Item]]:
        attributes: list[Attribute] = []
        features: list[str] = []
        places: list[Sequence[int | None]] = []  # for each column, the feature that each row sets
        values: list[Sequence[float]] = []
        unseen: set[int] = set()
        count = len(self._table.rows)
        for column, name in self._names.items():
            if column in self._numbers:
                numbers = self._numbers[column]
                attribute, scaled = as_feature(name, len(features), numbers, train, self._reading)
                places.append([len(features)] * count)
                values.append(scaled)
                features.append(name)
            else:
                attribute, chosen = _one_hot(name, len(features), self._categories[column], train)
                places.append(chosen)
                unseen.update(_gaps(chosen))
                values.append([1.0] * count)
                features += [f"{name} = {category}" for category in attribute.categories]
            attributes.append(attribute)
        if self.gaps:
            notes.append(self._filled())
        if unseen:
            tests = counted(len(unseen), "test example")
            notes.append(f"a category that training lacks counts for nothing in {tests}")
        dataset = replace(dataset, features=tuple(features), columns=tuple(attributes))
        by_row = zip(*values, strict=True)
        if not self._categories:
            return dataset, list(map(Vector, by_row))
        entries = map(zip, zip(*places, strict=True), by_row)
        return dataset, [_vector(entry, len(features)) for entry in entries]

    def _filled(self) -> str:
        rows = [self._table.rows[at] for at in sorted(set().union(*self.gaps.values()))]
        return (
            f"{counted(sum(map(len, self.gaps.values())), 'missing value')} in "
            f"{counted(len(rows), 'row')} filled from the training rows "
            f"({listed(map(self._table.name, self.gaps), 3)}; {where(rows)})"
        )


def as_feature(
    name: str, index: int, values: Sequence[float | None], train: Sequence[int], reading: Reading
) -> tuple[Attribute, list[float]]:
    """A column of numbers scaled, with the training mean where one is missing."""
    fitted = [value for value in map(values.__getitem__, train) if value is not None] or [0.0]
    varies = min(fitted) < max(fitted)
    usual = math.fsum(fitted) / len(fitted) if varies else fitted[0]
    mean, scale = 0.0, 1.0
    if reading.scale == "standard":
        mean, scale = usual, math.hypot(*[v - usual for v in fitted]) / math.sqrt(len(train)) or 1.0
    scaled = [((usual if value is None else value) - mean) / scale for value in values]
    return Attribute(name, "number", (index,), mean, scale), scaled


def sparse_vector(entry: Iterable[tuple[int, float]]) -> Vector:
    kept = sorted(filter(itemgetter(1), entry))
    return Vector(tuple(map(itemgetter(1), kept)), tuple(map(itemgetter(0), kept)))


def _one_hot(
    name: str, start: int, cells: Sequence[str | None], train: Sequence[int]
) -> tuple[Attribute, list[int | None]]:
    """Each row's feature: the commonest category's where one is missing, None for a new one."""
    counts = Counter(cell for cell in map(cells.__getitem__, train) if cell is not None)
    index = {cell: at for at, cell in enumerate(sorted(counts), start)}
    usual = _commonest(counts)
    attribute = Attribute(name, "category", tuple(index.values()), categories=tuple(index))
    return attribute, [index.get(cell or usual) for cell in cells]


def _commonest(counts: Counter[str]) -> str:
    return max(sorted(counts), key=counts.__getitem__, default="")


def _vector(entry: Iterable[tuple[int | None, float]], width: int) -> Vector:
    if width > NARROW:
        return sparse_vector((index, value) for index, value in entry if index is not None)
    values = [0.0] * width
    for index, value in entry:
        if index is not None:
            values[index] = value
    return Vector(tuple(values))


def _gaps(values: Sequence[object]) -> list[int]:
    return [at for at, value in enumerate(values) if value is None]


def _present(cells: Sequence[str], marks: frozenset[str]) -> Sequence[str | None]:
    return cells if marks.isdisjoint(cells) else [None if c in marks else c for c in cells]


def _numbers(
    table: Table, column: int, cells: Sequence[str | None], decimal: str
) -> Sequence[float | None]:
    if plain := plain_numbers(list(filter(None, cells)), decimal):
        numbers = iter(plain)
        return [None if cell is None else next(numbers) for cell in cells]
    place = f"the column {quoted(table.name(column))}" if table.header else table.name(column)
    advice = "; correct it, or leave the column out with --columns"
    known: dict[str | None, float | None] = {None: None}
    for row, cell in zip(table.rows, cells, strict=True):
        if cell is not None and cell not in known:
            known[cell] = read_number(row, cell, place, decimal, advice)
    return list(map(known.__getitem__, cells))


def _respelled(cells: Sequence[str | None], fold: bool) -> Sequence[str | None]:
    """`Male` as `male` where that is commoner. In short codes, such as phonemes, case counts."""
    counts = Counter(filter(None, cells))
    keys = {c: " ".join(c.split()).casefold() if fold and len(c) > 1 else c for c in counts}
    usual = {keys[cell]: cell for cell in sorted(counts, key=lambda cell: (counts[cell], cell))}
    return cells if len(usual) == len(counts) else [c and usual[keys[c]] for c in cells]
