"""Components side by side, one under another, or in a table."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Literal, TypeAlias

from intellidance.plan.components.base import Component
from intellidance.timeline.screen import Stroke

Align: TypeAlias = Literal["left", "centre", "right"]
Cell: TypeAlias = Component | None

SHARES: dict[Align, float] = {"left": 0, "centre": 0.5, "right": 1}
_GAPS = {"none": 0, "close": 10, "usual": 24, "wide": 56, "apart": 150}
Gap: TypeAlias = Literal["none", "close", "usual", "wide", "apart"]


class Table(Component):
    """Each column is as wide as its widest cell. A rule is drawn above the rows in `rules`."""

    def __init__(
        self,
        rows: Iterable[Sequence[Cell]],
        align: Sequence[Align] = (),
        across: Gap = "usual",
        down: Gap = "close",
        rules: Sequence[int] = (),
        top: bool = False,
    ) -> None:
        self.rows, self._rules, self._top = [list(row) for row in rows], rules, top
        self._widths = [
            _most(c.width for c in column if c) for column in zip(*self.rows, strict=True)
        ]
        self._heights = [_most(cell.height for cell in row if cell) for row in self.rows]
        self._shares = [*map(SHARES.__getitem__, align), *[0.5] * len(self._widths)]
        self._lefts = list(accumulate((w + _GAPS[across] for w in self._widths), initial=0.0))
        self._tops = list(accumulate((h + _GAPS[down] for h in self._heights), initial=0.0))
        self._down = _GAPS[down]
        self.width, self.height = self._lefts[-1] - _GAPS[across], self._tops[-1] - self._down
        self.parts = [cell for row in self.rows for cell in row if cell]

    def corners(self) -> Iterator[tuple[float, float]]:
        for row, top, height in zip(self.rows, self._tops, self._heights, strict=False):
            for cell, left, width, share in zip(
                row, self._lefts, self._widths, self._shares, strict=False
            ):
                if cell:
                    lower = 0 if self._top else (height - cell.height) / 2
                    yield left + share * (width - cell.width), top + lower

    def show_row(self, index: int) -> None:
        if index in self._rules:
            y = self.box.top + self._tops[index] - self._down / 2
            self.put([Stroke(((self.box.left, y), (self.box.right, y)), 2, ink="faint")])
        for cell in filter(None, self.rows[index]):
            cell.show()

    def show(self) -> None:
        for index in range(len(self.rows)):
            self.show_row(index)


def row(*cells: Cell, gap: Gap = "usual", top: bool = False) -> Table:
    return Table([[cell for cell in cells if cell]], across=gap, top=top)


def column(*cells: Cell, gap: Gap = "close", align: Align = "centre") -> Table:
    return Table([[cell] for cell in cells if cell], [align], down=gap)


def spread(width: float, *cells: Cell) -> Table:
    """Side by side, as far apart as the width allows."""
    gaps: tuple[Gap, ...] = "wide", "usual", "close"
    rows = [row(*cells, gap=gap) for gap in gaps]
    return next((each for each in rows if each.width <= width), rows[-1])


def within(width: float, *cells: Cell) -> Table:
    """Side by side if they fit, and else one under another."""
    beside = row(*cells, gap="close")
    return beside if beside.width <= width else column(*cells, gap="none")


def _most(sizes: Iterable[float]) -> float:
    return max(sizes, default=0.0)
