"""Everything on screen that is not a body, in pixels of a 1920x1080 frame with y downwards.

Colours are names of the theme's inks. Any `Curve` may change during the beat.
"""

from typing import Literal, TypeAlias

import msgspec

WIDTH, HEIGHT = 1920, 1080
CLASS_INKS = {1: "positive", -1: "negative"}

Curve: TypeAlias = float | tuple[tuple[float, float], ...]  # a constant, or (time, value) keys
Point: TypeAlias = tuple[float, float]


def value_at(curve: Curve, time: float) -> float:
    """The curve's value, eased from key to key and held before the first and after the last."""
    if not isinstance(curve, tuple):
        return curve
    since, value = curve[0]
    for until, target in curve[1:]:
        if time <= since:
            break
        if time < until:
            share = (time - since) / (until - since)
            return value + (target - value) * share * share * (3 - 2 * share)
        since, value = until, target
    return value


class _Prop(msgspec.Struct, frozen=True, kw_only=True, tag=True):
    ink: str = "text"
    opacity: Curve = 1.0
    dx: Curve = 0.0
    dy: Curve = 0.0
    layer: Literal["floor", "front"] = "front"  # behind or before the dancers


class Text(_Prop, frozen=True):
    """One line; `at` is the middle of its height, at its left end, centre or right end."""

    text: str
    at: Point
    size: float = 32
    align: Literal["left", "centre", "right"] = "centre"
    bold: bool = False
    pill: bool = False
    formula: bool = False  # `text` is our own Typst maths, never a user's


class Stroke(_Prop, frozen=True):
    """Straight segments through the points, or one cubic curve through four control points."""

    points: tuple[Point, ...]
    width: Curve = 3
    curved: bool = False
    drawn: Curve = 1.0
    target: tuple[Point, ...] = ()  # as many points, reached when `morph` is 1
    morph: Curve = 0.0


class Patch(_Prop, frozen=True):
    """Filled polygons, whose opacity may run through `fade` from top to bottom."""

    polygons: tuple[tuple[Point, ...], ...]
    fade: tuple[float, ...] = (1.0,)


class Badge(_Prop, frozen=True):
    """The shape of a class: round for +1, diamond for -1. Hollow, it is a truth and no mark."""

    label: int
    at: Point
    radius: float = 18
    hollow: bool = False


Prop: TypeAlias = Text | Stroke | Patch | Badge
