"""Bars, strips, a matrix's tiles and a cloud."""

import random
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from math import cos, pi, sin, sqrt
from typing import Literal

from intellidance.plan.components.base import Component
from intellidance.plan.components.labels import Label
from intellidance.timeline.frame import SAFE, Box
from intellidance.timeline.screen import Node, Panel, Specks, Stroke

_THICK = 30
_BRIGHT = 0.85  # a tile so shaded is solid, with dark figures, since none read well in between


class Bar(Component):
    """So much of a full length, from 0 to 1. It grows as it is shown."""

    def __init__(self, share: float, ink: str, upright: bool = False, short: bool = False) -> None:
        self._share, self._ink = share, ink
        length = 220 if upright else 130 if short else 620
        self.width, self.height = (_THICK, length) if upright else (length, _THICK)

    def show(self) -> None:
        left, top, right, bottom = self.box.grown(-_THICK / 2, -_THICK / 2)
        across, up = self._share * (right - left), self._share * (bottom - top)
        ends = (left, bottom), (round(left + across + 0.01, 2), round(bottom - up, 2))
        for bar in self.put([Stroke(ends, _THICK if self._share else 8, drawn=0, ink=self._ink)]):
            bar.change(0.7, 0.25, drawn=1)


class Sample(Component):
    """A short piece of a line, for a key."""

    width, height = 70, 30

    def __init__(self, style: Literal["glowing", "dashed"]) -> None:
        self._style = style

    def nodes(self) -> Iterator[Node]:
        box, width = self.box, 5 if self._style == "glowing" else 2.5
        yield Stroke(
            ((box.left, box.centre[1]), (box.right, box.centre[1])), width, style=self._style
        )


class Strip(Component):
    """A stretch of time, cut into lengths. The longest stands out."""

    width, height = 1400, 56

    def __init__(self, lengths: Sequence[int]) -> None:
        self._lengths = lengths

    def nodes(self) -> Iterator[Node]:
        box, scale = self.box, self.width / sum(self._lengths)
        yield Stroke(((box.left, box.centre[1]), (box.right, box.centre[1])), 4, ink="faint")
        longest = self._lengths.index(max(self._lengths))
        for index, (start, end) in enumerate(pairwise(accumulate(self._lengths, initial=0))):
            piece = box._replace(
                left=box.left + start * scale + 1.5, right=box.left + end * scale - 1.5
            )
            if piece.width >= 3 or index == longest:
                fill = "right" if index == longest else "muted"
                yield Panel(piece._replace(right=max(piece.right, piece.left + 3)), 6, fill, 1, 0)


class Tile(Component):
    """One cell of a matrix, as bright as its `shade`, from 0 to 1."""

    width, height = 96, 46

    def __init__(self, text: str, shade: float, framed: bool) -> None:
        self._shade, self._framed = shade, framed
        ink = "on_glow" if shade > _BRIGHT else "text"
        self.parts = [Label(text, "note", ink, width=self.width)]

    def corners(self) -> list[tuple[float, float]]:
        return [((self.width - self.parts[0].width) / 2, (self.height - self.parts[0].height) / 2)]

    def nodes(self) -> Iterator[Node]:
        box = self.box.grown(-2, -2)
        yield Panel(box, 6, border=0)  # the lowest rows lie across the bright horizon
        yield Panel(box, 6, "glow", 0.9 if self._shade > _BRIGHT else 0.36 * self._shade, 0)
        if self._framed:
            yield Panel(box, 6, None, ink="text", border=2)


class Cloud(Component):
    """A great many specks, with a few names among them and something in the middle."""

    width = SAFE.width

    def __init__(
        self, middle: Component, names: Sequence[str], specks: int, height: float = 520
    ) -> None:
        self.height = height
        self._specks, self._random = specks, random.Random(0)
        self.parts, self._boxes = [middle], [self._centred(middle, 0, 0)]
        for name in names:
            label = Label(name, "body", "muted", width=560)
            tries = (self._centred(label, *self._somewhere(0.82)) for _ in range(30))
            free = (box for box in tries if not any(map(box.grown(30, 12).meets, self._boxes)))
            if (box := next(free, None)) and box.left > 0 and box.right < self.width:
                self.parts, self._boxes = [*self.parts, label], [*self._boxes, box]

    def corners(self) -> list[tuple[float, float]]:
        return [(box.left, box.top) for box in self._boxes]

    def show(self) -> None:
        taken = [box.moved(self.box.left, self.box.top).grown(14, 4) for box in self._boxes]
        x, y = self.box.centre
        for layer in range(1, 5):
            spots = (self._somewhere(1.04) for _ in range(self._specks // 4))
            dots = ((round(x + dx), round(y + dy), 0.9 + 0.55 * layer) for dx, dy in spots)
            clear = tuple(d for d in dots if not any(map(Box(*d[:2], *d[:2]).meets, taken)))
            specks = Specks(clear, ink="muted", opacity=0.25 + 0.14 * layer, dx=-4.0 * layer)
            for prop in self.put([specks] if clear else [], 0.3 * layer):
                prop.change(12, dx=4 * layer)
        for part in self.parts:
            part.show()

    def _somewhere(self, reach: float) -> tuple[float, float]:
        radius, angle = reach * sqrt(self._random.random()), 2 * pi * self._random.random()
        return radius * cos(angle) * self.width / 2, radius * sin(angle) * self.height / 2

    def _centred(self, part: Component, dx: float, dy: float) -> Box:
        x, y = self.width / 2 + dx, self.height / 2 + dy
        return Box(x, y, x, y).grown(part.width / 2, part.height / 2)
