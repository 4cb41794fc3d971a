"""What is drawn flat on the screen: text, panels, strokes and the classes' shapes.

Places are pixels. Colours are names of the theme's inks. Any `Curve` may change during the beat.
"""

from typing import Literal, TypeAlias

import msgspec

from intellidance import typeset
from intellidance.timeline.curves import Curve
from intellidance.timeline.frame import Box, Point

CLASS_INKS = {1: "positive", -1: "negative"}


class Pin(msgspec.Struct, frozen=True):
    """A point of the world; with a `figure`, it is measured from where that one stands."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    figure: int | None = None


class Node(msgspec.Struct, frozen=True, kw_only=True, tag=True):
    ink: str = "text"
    opacity: Curve = 1.0
    act: str = ""  # the act that put it up


class Flat(Node, frozen=True, kw_only=True):
    """With a `pin`, its places are measured from where the camera sees that point."""

    dx: Curve = 0.0
    dy: Curve = 0.0
    pin: Pin | None = None


class Text(Flat, frozen=True):
    """One line; `at` is the middle of its height, at its left end."""

    text: str
    at: Point
    size: float = 32
    bold: bool = False
    formula: bool = False  # `text` is our own Typst maths, never a user's
    only: tuple[int, int] | None = None  # just these characters, where they stand in the line

    @property
    def box(self) -> Box:
        x, y = self.at
        if self.formula:
            width = typeset.formula(self.text, self.size)[1]
        else:
            width = typeset.width(self.text, self.size, self.bold)
        return Box(x, y - self.size / 2, x + width, y + self.size / 2)


class Panel(Flat, frozen=True):
    """A rectangle with round corners, outlined in its ink."""

    box: Box
    radius: float = 16
    fill: str | None = "panel"
    cover: float = 0.86  # the fill's opacity
    border: float = 2


class Stroke(Flat, frozen=True):
    """Straight segments through the points, or one cubic curve through four control points."""

    points: tuple[Point, ...]
    width: Curve = 3
    curved: bool = False
    drawn: Curve = 1.0
    style: Literal["plain", "dashed", "glowing"] = "plain"


class Badge(Flat, frozen=True):
    """The shape of a class: round for +1, diamond for -1. A hollow one shows a true class."""

    label: int
    at: Point
    radius: float = 18
    hollow: bool = False


class Specks(Flat, frozen=True):
    """Many dots in one ink, each as (x, y, radius)."""

    dots: tuple[tuple[float, float, float], ...]


class Image(Flat, frozen=True):
    """It holds its own pixels, so they are in its clip's key and reach any worker."""

    png: bytes
    box: Box


ScreenNode: TypeAlias = Text | Panel | Stroke | Badge | Specks | Image
