"""A pair's table laid on the floor, with one example down its side and the other along its back."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import dist

import numpy as np
from msgspec.structs import replace

from intellidance.motion.cues import Spot
from intellidance.plan.components.base import Component
from intellidance.plan.components.labels import Label, StyleName, lit_text
from intellidance.plan.scenery import Prop
from intellidance.timeline.screen import Node, Pin, Text
from intellidance.timeline.world import Lines, Point3

Place = tuple[int, int]

_DEEP, _JOINT = 0.6, 0.028  # a tile, and half the gap between two
_ARC = np.linspace(0, 1, 21)[:, None]
_SHORT = 5  # characters of a name that is no wider than its column


class FloorGrid(Component):
    """Rows and columns are named by their places in the two examples."""

    def __init__(
        self, rows: dict[int, str], columns: dict[int, str], least: float, sweeps: bool
    ) -> None:
        """A tile is at `least` so wide. With `sweeps`, all above and to the left feeds a cell."""
        self._sweeps = sweeps
        self._rows, self._columns = list(rows), list(columns)
        self._wordy = max(map(len, [*rows.values(), *columns.values()])) > 2
        self._wide, self._margin = (0.76, 0.85) if self._wordy else (0.64, 0.55)
        self._wide = max(self._wide, least)
        self._staggered = max(map(len, columns.values())) > _SHORT
        self._names = rows, columns
        self._current: list[Prop] = []
        self._labels: dict[tuple[int | None, int | None], Label] = {}  # of cells, and of edges
        self._left, self._back = -self._wide * len(columns) / 2, -_DEEP * len(rows) / 2

    def beside(self, row: int) -> Spot:
        """Where the first example's dancer stands for one of its places."""
        return round(self._left - self._margin - 0.4, 3), self._centre((row, self._columns[0]))[2]

    def behind(self, column: int) -> Spot:
        """And the second's."""
        return self._centre((self._rows[0], column))[0], round(
            self._back - 0.7 - 0.32 * self._staggered, 3
        )

    @property
    def corners_in_world(self) -> list[Point3]:
        return [(x, 0, z) for x in (self._left, -self._left) for z in (self._back, -self._back)]

    def nodes(self) -> Iterator[Node]:
        tiles = tuple(self._tile((row, column)) for row in self._rows for column in self._columns)
        yield Lines(tiles, width=0, fill=0.34, ink="tile")

    def show(self) -> None:
        super().show()
        style: StyleName = "strong" if self._wordy else "headline"
        rows, columns = self._names
        for row, name in rows.items():
            pin = Pin(self._left - 0.1, 0, self.beside(row)[1])
            self._labels[row, None] = label = Label(name, style, width=165)
            self.adopt(label, pin, across=1)
        for index, (column, name) in enumerate(columns.items()):
            label, pin = Label(name, style, width=230), Pin(self.behind(column)[0], 0, self._back)
            self._labels[None, column] = label
            self.adopt(label, pin, down=1.1 + 0.85 * (self._staggered and index % 2))

    def point_at(self, place: Place, sources: Sequence[Place] = ()) -> None:
        """Outline the cell that is being worked out, with an arc from each that feeds it."""
        self.strike(self._current)
        tile = self._tile(place)
        self._current = self.put(
            [Lines(((*tile, tile[0]),), 4, 0.22, style="glowing", ink="glow")], 0
        )
        row, column = self._rows.index(place[0]), self._columns.index(place[1])
        before = tuple(map(self._tile, product(self._rows[:row], self._columns[:column])))
        if sources and self._sweeps and before:
            self._current += self.put([Lines(before, 0, 0.55, ink="tile")], 0)
        for order, source in enumerate(sources):
            start, end = (np.array(self._centre(each)) for each in (source, place))
            start[0] += 0.3 * self._wide
            end += (self._wide * (0.25 - 0.6 * order / len(sources)), 0, -0.45 * _DEEP)
            arc = start + _ARC * (end - start) + _ARC * (1 - _ARC) * (0, 0.75 * dist(start, end), 0)
            line = Lines(
                (tuple(map(tuple, arc.round(3).tolist())),), drawn=0, style="glowing", ink="glow"
            )
            self._current += self.put([line], 0)
            self._current[-1].change(0.8, 0.5 * order, drawn=1)

    def fill(self, place: Place, text: str) -> None:
        tile = self._tile(place)
        ink = "muted" if text == "0" else "shared"
        self.put([Lines(((*tile, tile[0]),), 2, 0.14, ink=ink)], 0)
        style: StyleName = "headline" if len(text) < 3 else "figure" if len(text) < 4 else "strong"
        self._labels[place] = label = Label(text, style, ink, width=130)
        self.adopt(label, Pin(*self._centre(place)))

    def light(self, place: Place) -> None:
        """A filled cell stands out in gold with its two steps, until the next is pointed at."""
        solid = Lines((self._tile(place),), 0, 0.95, ink="glow")
        self._current += self.put([solid], 0)
        for key in place, (place[0], None), (None, place[1]):
            pin = self._labels[key].site.pin
            for text in self._labels[key].nodes():
                assert isinstance(text, Text)
                *patch, letters = lit_text(text, (0, len(text.text)), "glow", True, 6)
                lit = [letters] if key == place else [*patch, letters]
                self._current += self.put([replace(node, pin=pin) for node in lit], 0)

    def rest(self) -> None:
        self.strike(self._current)

    def _centre(self, place: Place) -> Point3:
        x = self._left + self._wide * (self._columns.index(place[1]) + 0.5)
        return round(x, 3), 0, round(self._back + _DEEP * (self._rows.index(place[0]) + 0.5), 3)

    def _tile(self, place: Place) -> tuple[Point3, ...]:
        (x, _, z), wide, deep = self._centre(place), self._wide / 2 - _JOINT, _DEEP / 2 - _JOINT
        corners = (-wide, -deep), (wide, -deep), (wide, deep), (-wide, deep)
        return tuple((round(x + dx, 3), 0, round(z + dz, 3)) for dx, dz in corners)
