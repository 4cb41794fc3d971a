"""A lecturer's own image and paragraphs, and the placard that holds them."""

from pathlib import Path

from intellidance import typeset
from intellidance.artwork import mounted, read_image
from intellidance.plan.components.base import Component
from intellidance.timeline.screen import Image, Node, Panel, Text
from intellidance.typeset.writing import direction_mark, runs_leftwards

_SIZES = 46, 40, 34  # the largest that fits is taken
_LEADING, _BETWEEN = 1.3, 0.55  # of the size: from line to line, and more between paragraphs


class Placard(Component):
    """A panel round its content, which is at least so wide."""

    PAD = 52

    def __init__(self, content: Component, width: float = 0) -> None:
        self.parts = [content]
        self.width = max(content.width, width) + 2 * self.PAD
        self.height = content.height + 2 * self.PAD

    def corners(self) -> list[tuple[float, float]]:
        return [(self.PAD, self.PAD)]

    def nodes(self) -> list[Node]:
        return [Panel(self.box, 28, ink="faint", cover=0.94)]


class Artwork(Component):
    def __init__(self, path: Path, width: float, height: float) -> None:
        room = int(width), int(height)
        self._png, (self.width, self.height) = mounted(read_image(path), room)

    def nodes(self) -> list[Node]:
        return [Image(self._png, self.box)]


class Prose(Component):
    """Never cut short: if even the smallest type is too tall, so is its `height`."""

    def __init__(self, text: str, width: float, height: float) -> None:
        self.width = width
        for self._size in _SIZES:
            self._lines: list[tuple[str, float]] = []
            y = 0.0
            for paragraph in filter(str.strip, text.splitlines()):
                for start, stop in typeset.wrap(paragraph, self._size, width):
                    self._lines.append((direction_mark(paragraph) + paragraph[start:stop], y))
                    y += _LEADING * self._size
                y += _BETWEEN * self._size
            self.height = y - _BETWEEN * self._size
            if self.height <= height:
                break

    def nodes(self) -> list[Node]:
        size, box = self._size, self.box
        return [
            Text(line, (round(x, 1), round(box.top + y + _LEADING * size / 2, 1)), size)
            for line, y in self._lines
            for x in [box.right - typeset.width(line, size) if runs_leftwards(line) else box.left]
        ]
