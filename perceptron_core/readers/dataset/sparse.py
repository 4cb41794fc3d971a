"""Cells of `index:value` pairs as vectors. Indices count from 1 unless one of them is 0."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import replace

from perceptron_core.examples import Cells, Dataset, Item, Vector
from perceptron_core.readers.dataset.vectors import NARROW, as_feature, sparse_vector
from perceptron_core.readers.limits import MAX_INDEX, MAX_TOKENS
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.numbers import plain_numbers, read_number
from perceptron_core.readers.tables.table import Row
from perceptron_core.wording import quoted

_PLAIN = re.compile(r"(?:[0-9]{1,7}:[^\s:]++\s*+)++")


class PairVectors:
    def __init__(self, rows: Sequence[Row], column: int, reading: Reading) -> None:
        self._reading = reading
        self._entries = entries = [_pairs(row, row.cells[column]) for row in rows]
        first = 0 if any(0 in entry for entry in entries) else 1
        self._indices = range(first, max(max(entry, default=first) for entry in entries) + 1)
        width = len(self._indices)
        self._dense = width <= NARROW or 2 * sum(map(len, entries)) > width * len(entries)
        self.written: list[str | Cells] = [
            self._cells(row.cells[column]) if self._dense else row.cells[column] for row in rows
        ]

    def _cells(self, pairs: str) -> Cells:
        parts = pairs.replace(":", " ").split()
        given = dict(zip(map(int, parts[::2]), parts[1::2], strict=True))
        return tuple([given.get(index, "0") for index in self._indices])

    @property
    def keys(self) -> list[Hashable]:
        return [sparse_vector(entry.items()) for entry in self._entries]

    def fit(
        self, dataset: Dataset, train: Sequence[int], notes: list[str]
    ) -> tuple[Dataset, Sequence[Item]]:
        entries, first = self._entries, self._indices[0]
        if self._dense:
            fitted = [
                as_feature(
                    f"x{i}", i - first, [e.get(i, 0.0) for e in entries], train, self._reading
                )
                for i in self._indices
            ]
            columns = tuple(column for column, _ in fitted)
            dataset = replace(dataset, features=tuple(c.name for c in columns), columns=columns)
            return dataset, list(map(Vector, zip(*(values for _, values in fitted), strict=True)))
        # Centring would fill in the zeros, and a rare feature's tiny deviation would inflate it.
        largest: dict[int, float] = {}
        if self._reading.scale == "standard":
            for at in train:
                for index, value in entries[at].items():
                    largest[index] = max(largest.get(index, 0.0), abs(value))
            notes.append(
                f"{len(self._indices):,} sparse features: "
                "each is divided by its largest size in training, not centred"
            )
        return dataset, [
            sparse_vector((i - first, v / (largest.get(i) or 1.0)) for i, v in entry.items())
            for entry in entries
        ]


def _pairs(row: Row, cell: str) -> dict[int, float]:
    pairs = cell.split(None, MAX_TOKENS)
    if len(pairs) > MAX_TOKENS:
        raise row.error(f"this example is over the limit of {MAX_TOKENS:,} features")
    if _PLAIN.fullmatch(cell):
        parts = cell.replace(":", " ").split()
        entry = dict(zip(map(int, parts[::2]), plain_numbers(parts[1::2]) or (), strict=False))
        if len(entry) == len(pairs):
            return entry
    entry = {}  # pair by pair, to name the fault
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
