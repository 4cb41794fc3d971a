"""Pairs of examples as events: their parts, and their tables of cells."""

import math
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain

import numpy as np

from perceptron_core.errors import InputError
from perceptron_core.examples import Item
from perceptron_core.explanation import Explanation
from perceptron_core.kernels import Kernel
from perceptron_core.kernels.items import Ints
from perceptron_core.kernels.parts import family
from perceptron_core.kernels.shared.grid import Grid
from perceptron_core.kernels.shared.wide import ONE, wide_range
from perceptron_core.meaning import is_meaningful
from perceptron_core.trace import events as ev
from perceptron_core.trees import Tree


def comparison(a: int, b: int, explanation: Explanation) -> Iterator[ev.Compare | ev.SharedPart]:
    count = len(explanation.parts)
    yield ev.Compare(
        a,
        b,
        explanation.value,
        explanation.remainder,
        explanation.raw,
        explanation.norm,
        explanation.table,
        count,
        explanation.shares,
    )
    yield from (ev.SharedPart(a, b, part, index) for index, part in enumerate(explanation.parts))


def cell_tables(
    kernel: Kernel, ids: tuple[int, int], a: Item, b: Item, explanation: Explanation
) -> Iterator[ev.CellTable]:
    """A table for each base kernel that has one, unless it is too large or its values overflow."""
    for source, (base, share) in enumerate(zip(kernel.bases, explanation.shares, strict=True)):
        with wide_range(), np.errstate(all="ignore"):
            try:
                grid = None if share.raw is None else base.fill(a, b)
            except InputError:
                continue
            if grid is None or not (grid.lengths is None or np.isfinite(grid.lengths).all()):
                continue
            in_a, in_b = (_amount(base.occurrences(item)) for item in (a, b))
        window = None if grid.children else _window(grid)
        chosen = _inside(grid, window) if window else _families(grid, a)
        yield ev.CellTable(
            *ids,
            source,
            cells=tuple(grid.cells(a, b, chosen.tolist())),
            rest=math.fsum(np.delete(grid.values, chosen)),
            whole=len(chosen) == len(grid.values),
            window=window,
            shape=grid.shape,
            filled=int(np.count_nonzero(grid.values)),
            pieces=(in_a, in_b) if in_a and in_b else None,
        )


def _amount(number: Decimal | None) -> ev.Amount | None:
    if number is None:
        return None
    return ev.Amount(
        float(max(number, ONE).log10()), round(number) if number < ev.EXACT_COUNTS else None
    )


def _window(grid: Grid) -> tuple[int, int, int, int]:
    """All of a small table. Of a larger one the heaviest window, with its cells in the middle."""
    if max(grid.shape) <= ev.WHOLE_TABLE:
        return 0, grid.shape[0], 0, grid.shape[1]
    height, width = (min(size, ev.TABLE_WINDOW) for size in grid.shape)
    if not grid.values.any():
        return 0, height, 0, width
    # Each cell adds to every window that holds it, known by its first row and column.
    down, across = grid.shape[0] - height + 1, grid.shape[1] - width + 1
    bands = np.zeros((down + 2 * height, grid.shape[1]))
    for step in range(height):
        bands[grid.rows + height - step, grid.columns] += grid.values
    sums = sum(bands[height : height + down, step : step + across] for step in range(width))
    tops, lefts = np.nonzero(sums >= np.max(sums) * (1 - 1e-9))
    # Neighbouring windows may hold the same cells as the first. Take the middle one.
    near = (tops < tops[0] + height) & (abs(lefts - lefts[0]) < width)
    tops, lefts = tops[near], lefts[near]
    middle = np.argmin(abs(tops - tops.mean()) + abs(lefts - lefts.mean()))
    top, left = int(tops[middle]), int(lefts[middle])
    return top, top + height, left, left + width


def _inside(grid: Grid, window: tuple[int, int, int, int]) -> Ints:
    top, bottom, left, right = window
    rows, columns = grid.rows, grid.columns
    return np.flatnonzero((top <= rows) & (rows < bottom) & (left <= columns) & (columns < right))


def _families(grid: Grid, tree: Item) -> Ints:
    """Pairs of nodes, heaviest first. Each is kept if there is room for all the pairs below it."""
    assert grid.children and isinstance(tree, Tree)
    children = grid.children
    pairs = list(zip(grid.rows.tolist(), grid.columns.tolist(), strict=True))
    numbers = {pair: at for at, pair in enumerate(pairs)}

    def feeders(at: int) -> list[int]:
        return [numbers[pair] for pair in children(pairs[at]) if pair in numbers]

    meaningless = np.array([not any(map(is_meaningful, rule[1:])) for rule in tree.productions])
    kept: set[int] = set()
    for at in np.lexsort((meaningless[grid.rows], -grid.values)).tolist():
        if len(kept) == ev.NODE_PAIRS:
            break
        if len(grown := set(chain(kept, family(at, feeders, ev.NODE_PAIRS)))) <= ev.NODE_PAIRS:
            kept = grown
    return np.array(sorted(kept), np.intp)
