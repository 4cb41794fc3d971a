"""A column of texts or of trees as examples. Neither depends on the split."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from perceptron_core.errors import InputError
from perceptron_core.examples import Dataset, Item
from perceptron_core.readers.dataset.items import choose_tokens, read_tokens, read_tree
from perceptron_core.readers.dataset.leaks import texts_without_label, trees_without_label
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.table import Row, T, Table


class Texts:
    def __init__(self, table: Table, column: int, label: int, data: int, reading: Reading) -> None:
        """The first `data` rows are not from test files, and decide how texts are cut."""
        self._notes: list[str] = []
        lines = list(map(_one_line, table.column(column)))
        self.written = texts_without_label(lines, table.column(label), self._notes)
        self._cut = tokens, padded = choose_tokens(self.written[:data], reading.tokens)
        self.keys = _each(table.rows, self.written, lambda text: read_tokens(text, tokens, padded))

    def fit(
        self, dataset: Dataset, train: Sequence[int], notes: list[str]
    ) -> tuple[Dataset, Sequence[Item]]:
        notes += self._notes
        tokens, padded = self._cut
        return replace(dataset, kind="sequence", tokens=tokens, padded=padded), self.keys


class Trees:
    def __init__(self, table: Table, column: int, label: int) -> None:
        self._notes: list[str] = []
        trees = _each(table.rows, table.column(column), read_tree)
        self.keys = trees_without_label(trees, table.column(label), self._notes)
        self.written = [None] * len(trees)

    def fit(
        self, dataset: Dataset, train: Sequence[int], notes: list[str]
    ) -> tuple[Dataset, Sequence[Item]]:
        notes += self._notes
        return replace(dataset, kind="tree"), self.keys


def _one_line(text: str) -> str:
    return text if text.isprintable() and "  " not in text else " ".join(text.split())


def _each(rows: list[Row], cells: Iterable[str], read: Callable[[str], T]) -> list[T]:
    items = []
    for row, cell in zip(rows, cells, strict=True):
        try:
            items.append(read(cell))
        except InputError as error:
            raise row.error(error.cause) from None
    return items
