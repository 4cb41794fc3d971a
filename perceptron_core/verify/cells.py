"""A pair's table: each cell is true, and they are the cells that the rule picks."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from perceptron_core.examples import Item
from perceptron_core.explanation import Cell
from perceptron_core.trace import events as ev
from perceptron_core.verify.cursor import Cursor, Wrong, require, require_fields
from perceptron_core.verify.definitions.base import Filling, Integers, places_of
from perceptron_core.verify.numbers import require_close
from perceptron_core.verify.premises import Compared

_FAINT = 1e-200  # a cell below this may have lost its digits, or have been taken for 0


def check_cells(
    cursor: Cursor,
    given: Compared,
    named: tuple[int, int, int],
    compared: Mapping[tuple[int, int], ev.Compare],
) -> None:
    a, b, source = named
    table = cursor.take(ev.CellTable, a=a, b=b, source=source)
    require(a < b and (a, b) in compared, "its two examples are not compared")
    require(0 <= source < len(compared[a, b].shares), "its source is no kernel of the spec")
    total = math.fsum([table.rest, *(cell.value for cell in table.cells)])
    require_close("the raw value", compared[a, b].shares[source].raw, total, abs(total) + _FAINT)
    if given.spec.unknown:
        return
    definition, items = given.spec.bases[source], (given.items[a], given.items[b])
    if (truth := definition.filling(*items)) is None:
        raise Wrong("this kernel has no table")
    require_fields(table, shape=truth.shape)
    sure = np.count_nonzero(truth.values > _FAINT)
    possible = len(truth.values) if truth.may_underflow else np.count_nonzero(truth.values)
    require(sure <= table.filled <= possible, f"filled is {table.filled} but recounts as {sure}")
    _check_pieces(table, [definition.pieces(item) for item in items])

    chosen = _check_families(table, truth) if truth.children else _check_window(table, truth, items)
    for cell, at in zip(table.cells, chosen, strict=True):
        _check_cell(cell, truth, at)
    rest = math.fsum(np.delete(truth.values, chosen))
    require_close("rest", table.rest, rest, rest + _FAINT)
    require_fields(table, whole=len(chosen) == len(truth.values))


def _check_cell(cell: Cell, truth: Filling, at: int) -> None:
    name = f"cell {cell.a}, {cell.b}"
    require_close(name, cell.value, truth.values[at], truth.values[at] + _FAINT)
    lengths = [] if truth.lengths is None else truth.lengths[at].tolist()
    fits = len(cell.lengths) <= len(lengths) and cell.lengths[-1:] != (0,)
    require(fits, f"{name} has too many lengths")
    for size, weight in enumerate(lengths, 1):
        stated = cell.lengths[size - 1] if size <= len(cell.lengths) else 0.0
        require_close(f"length {size} of {name}", stated, weight, weight + _FAINT)
    children = truth.children((cell.a, cell.b)) if truth.children else ()
    require(cell.children == tuple(children), f"{name} has the wrong children")


def _check_pieces(table: ev.CellTable, counts: Sequence[int | None]) -> None:
    require((table.pieces is None) == (None in counts), "its pieces do not fit its kernel")
    for amount, count in zip(table.pieces or (), counts, strict=False):
        assert count is not None
        require_fields(amount, count=count if count < ev.EXACT_COUNTS else None)
        require_close("log10", amount.log10, math.log10(max(count, 1)), math.log10(max(count, 1)))


def _check_window(table: ev.CellTable, truth: Filling, items: Sequence[Item]) -> list[int]:
    """The table must hold just the true cells in its window. Gives their indices in `truth`."""
    if table.window is None:
        raise Wrong("it should have a window")
    top, bottom, left, right = table.window
    is_small = max(truth.shape) <= ev.WHOLE_TABLE
    height, width = (size if is_small else min(size, ev.TABLE_WINDOW) for size in truth.shape)
    within = min(top, left) >= 0 and bottom <= truth.shape[0] and right <= truth.shape[1]
    fits = within and (bottom - top, right - left) == (height, width)
    require(fits, f"its window should be {height} by {width} places, within the table")
    inside = np.isin(truth.rows, range(top, bottom)) & np.isin(truth.columns, range(left, right))
    chosen: list[int] = np.flatnonzero(inside).tolist()
    here = truth.values[inside].sum()
    for first in np.unique(np.minimum(truth.rows, truth.shape[0] - height)).tolist():
        band = _band(truth.rows, first, first + height)
        sums = np.bincount(truth.columns[band], truth.values[band], truth.shape[1])
        heaviest = np.convolve(sums, np.ones(width), "valid").max()
        require(here >= heaviest * (1 - 1e-6) - _FAINT, "another window is heavier")
    in_a, in_b = map(places_of, items)
    expected = [(in_a[truth.rows[at]], in_b[truth.columns[at]]) for at in chosen]
    stated = [(cell.a, cell.b) for cell in table.cells]
    require(stated == expected, "its cells are not those of its window")
    return chosen


def _band(rows: Integers, start: int, stop: int) -> slice:
    """The cells of some rows, which stand together whether the rows rise or fall."""
    if rows[0] <= rows[-1]:
        return slice(*rows.searchsorted([start, stop]))
    return slice(*(len(rows) - rows[::-1].searchsorted([stop, start])))


def _check_families(table: ev.CellTable, truth: Filling) -> list[int]:
    """The table must hold as many node pairs as fit, children first. Gives their indices."""
    assert truth.children
    require_fields(table, window=None)
    pairs = zip(truth.rows.tolist(), truth.columns.tolist(), strict=True)
    numbers = {pair: at for at, pair in enumerate(pairs)}
    count = min(len(numbers), ev.NODE_PAIRS)
    require(len(table.cells) == count, f"it should have {count} cells")
    listed: dict[tuple[int, int], int] = {}
    for pair in ((cell.a, cell.b) for cell in table.cells):
        require(pair in numbers and pair not in listed, f"cell {pair} is 0, or is repeated")
        below = (child for child in truth.children(pair) if child in numbers)
        require(all(child in listed for child in below), f"cell {pair} lacks a child before it")
        listed[pair] = numbers[pair]
    sizes: dict[tuple[int, int], int] = {}
    for pair in numbers:  # children first
        sizes[pair] = 1 + sum(sizes.get(child, 0) for child in truth.children(pair))
    fitting = truth.values[[at for pair, at in numbers.items() if sizes[pair] <= ev.NODE_PAIRS]]
    shown = truth.values[list(listed.values())].max(initial=0)
    require(shown >= fitting.max(initial=0) * (1 - 1e-6), "the heaviest pair that fits is missing")
    return list(listed.values())
