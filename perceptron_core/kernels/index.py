"""Examples that are encoded once and then compared with many others."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np

from perceptron_core.examples import Item
from perceptron_core.kernels.items import Floats, as_item, as_items
from perceptron_core.kernels.shared.wide import narrow, wide_range

if TYPE_CHECKING:
    from perceptron_core.kernels.kernel import Kernel

BAND = 64  # rows worked on at a time, so as to stay in the cache and need no second matrix


class Index:
    """Compares pair by pair; kernels subclass it to go faster. Values may overflow here."""

    def __init__(self, kernel: "Kernel", items: Sequence[Item]) -> None:
        self.kernel, self.items = kernel, items

    def row(self, query: Item) -> Floats:
        return np.array([float(self.kernel.value(query, item)) for item in self.items])

    def rows(self, queries: Sequence[Item]) -> Floats:
        values = np.empty((len(queries), len(self.items)))
        for at, query in enumerate(queries):
            values[at] = self.row(query)
        return values

    def square(self) -> Floats:
        """The items against themselves."""
        return mirror(self.rows(self.items))

    def diagonal(self) -> Floats:
        """Each item against itself."""
        return np.array([float(self.kernel.value(item, item)) for item in self.items])


class Corpus:
    """An index as callers see it: it takes any examples and gives only finite values."""

    def __init__(self, kernel: "Kernel", items: Sequence[Item]) -> None:
        self._kernel, self._items = kernel, items
        with _overflow_allowed():
            self._index = kernel.index(items) if items else Index(kernel, items)

    def row(self, example: Any) -> Floats:
        """The example's value with each item."""
        row: Floats = self.rows([as_item(example, self._kernel.reading)])[0]
        return row

    def rows(self, examples: Iterable[Any]) -> Floats:
        queries = as_items(examples, self._kernel.reading)
        if not queries or not self._items:
            return np.zeros((len(queries), len(self._items)))
        with _overflow_allowed():
            return self._finite(self._index.rows(queries), queries)

    def square(self) -> Floats:
        with _overflow_allowed():
            return self._finite(self._index.square(), self._items)

    def _finite(self, values: Floats, queries: Sequence[Item]) -> Floats:
        """Recompute pair by pair what overflowed, since the true value may still fit a float."""
        if not np.isfinite(values.sum()):
            for row, column in zip(*np.nonzero(~np.isfinite(values)), strict=True):
                value, _ = self._kernel.weigh(queries[row], self._items[column])
                values[row, column] = narrow(value, self._kernel)
        return values


@contextmanager
def _overflow_allowed() -> Iterator[None]:
    with wide_range(), np.errstate(all="ignore"):
        yield


def mirror(values: Floats) -> Floats:
    """Copy the lower triangle over the upper one."""
    upper = ~np.tri(BAND, dtype=bool)
    for start in range(0, len(values), BAND):
        rows = slice(start, start + BAND)
        values[:start, rows] = values[rows, :start].T
        corner = values[rows, rows]
        np.copyto(corner, corner.T.copy(), where=upper[: len(corner), : len(corner)])
    return values
