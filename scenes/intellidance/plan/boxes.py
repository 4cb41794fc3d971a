"""The room that text takes on screen."""

from typing import NamedTuple

from intellidance import typeset
from intellidance.plan.props import Text

LEFT, RIGHT, TOP, BOTTOM = 96, 1824, 54, 972  # 5% margins, and the lowest 10% kept for captions
SMALLEST = 28


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def meets(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


def padding(text: Text) -> float:
    return 0.5 * text.size if text.pill else 0.0


def width(text: Text) -> float:
    if text.formula:
        return typeset.formula(text.text, text.size)[1]
    letters = typeset.width(text.text, text.size, text.bold)
    return max(letters + 2 * padding(text), 1.6 * text.size) if text.pill else letters


def box(text: Text) -> Box:
    wide, high = width(text), text.size * (1.6 if text.pill else 1.0)
    x, y = text.at
    left = x - wide * {"left": 0.0, "centre": 0.5, "right": 1.0}[text.align]
    return Box(left, y - high / 2, left + wide, y + high / 2)
