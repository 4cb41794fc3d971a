"""A pair's table as its kernel fills it: in arrays, since it may have a million cells."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from perceptron_core.errors import InputError
from perceptron_core.examples import Item
from perceptron_core.explanation import Cell
from perceptron_core.kernels.items import Floats, Ints, places

MOST_CELLS = 2500**2
MOST_NUMBERS = 4 * MOST_CELLS  # where a cell is split by length


@dataclass(frozen=True)
class Grid:
    """The cells that are not 0 or that feed others, each after those that feed it."""

    shape: tuple[int, int]  # how many places each example has
    rows: Ints  # token offsets, or nodes if there are `children`
    columns: Ints
    values: Floats
    lengths: Floats | None = None  # a row for each cell
    children: Callable[[tuple[int, int]], list[tuple[int, int]]] | None = None

    def cells(self, a: Item, b: Item, chosen: Iterable[int]) -> list[Cell]:
        return [self._cell(a, b, at) for at in chosen]

    def _cell(self, a: Item, b: Item, at: int) -> Cell:
        i, j, value = self.rows.item(at), self.columns.item(at), self.values.item(at)
        if self.children:
            return Cell(i, j, value, children=tuple(self.children((i, j))))
        lengths = [] if self.lengths is None else self.lengths[at].tolist()
        while lengths and not lengths[-1]:
            lengths.pop()
        return Cell(places(a, [i])[0], places(b, [j])[0], value, tuple(lengths))


def check_size(height: int, width: int) -> None:
    if height * width > MOST_CELLS:
        raise InputError(f"a table of {height:,} by {width:,} places is too large to list")


def matches(ours: Ints, theirs: Ints, lengths: int = 1) -> tuple[Ints, Ints]:
    """The offsets of all equal pairs of tokens, row by row."""
    check_size(len(ours), len(theirs))
    rows, columns = np.nonzero(ours[:, None] == theirs)
    if len(rows) * lengths > MOST_NUMBERS:
        raise InputError(f"{len(rows):,} cells of {lengths:,} lengths each are too many to list")
    return rows, columns


def gathered(shape: tuple[int, int], filled: Iterable[tuple[int, Ints, Floats]]) -> Grid:
    """A grid from each row's place, the places that it matches, and its values with those."""
    rows, columns, values = [np.zeros(0, np.intp)], [np.zeros(0, np.intp)], [np.zeros(0)]
    for row, matched, found in filled:
        kept = np.flatnonzero(found)
        rows.append(np.full(len(kept), row))
        columns.append(matched[kept])
        values.append(found[kept])
    return Grid(shape, np.concatenate(rows), np.concatenate(columns), np.concatenate(values))
