"""Props as mobjects: text, strokes, patches and badges."""

from typing import NamedTuple

import msgspec
import numpy as np
from manim import VGroup, VMobject
from manim.utils.bezier import partial_bezier_points
from msgspec.structs import replace

from intellidance import typeset
from intellidance.plan import boxes
from intellidance.plan.props import CLASS_INKS, Badge, Patch, Prop, Stroke, Text, value_at
from intellidance.stage import paths
from intellidance.stage.layer import Layer
from intellidance.stage.paths import Points
from intellidance.theme import load_theme

_HALF_CAP = 0.36  # of the type size: a line of text is centred on its capitals


class Shape(NamedTuple):
    points: Points
    fill: str | None
    stroke: str | None = None
    width: float = 0.0
    fade: tuple[float, ...] = (1.0,)


def _text(text: Text) -> list[Shape]:
    box = boxes.box(text)
    if text.formula:
        letters, wide = typeset.formula(text.text, text.size)
    else:
        letters = typeset.outline(text.text, text.size, text.bold)
        wide = typeset.width(text.text, text.size, text.bold)
    origin = (box.left + box.right - wide) / 2, text.at[1] + _HALF_CAP * text.size
    shapes = [Shape(letters * (1, -1) + origin, text.ink)]
    if text.pill:
        shapes.insert(0, Shape(paths.capsule(*box), "panel", text.ink, 2))
    return shapes


def _stroke(stroke: Stroke, width: float, drawn: float, morph: float) -> list[Shape]:
    points = np.array(stroke.points, dtype=float)
    if morph:
        points += morph * (np.array(stroke.target) - points)
    curves = (points if stroke.curved else paths.polyline(points)).reshape(-1, 4, 2)
    whole, share = divmod(drawn * len(curves), 1)
    shown = list(curves[: int(whole)])
    if share:
        shown.append(partial_bezier_points(curves[int(whole)], 0, share))
    return [Shape(np.concatenate(shown), None, stroke.ink, width)] if shown else []


def _patch(patch: Patch) -> list[Shape]:
    outlines = [paths.polyline(polygon, closed=True) for polygon in patch.polygons]
    return [Shape(np.concatenate(outlines), patch.ink, fade=patch.fade)] if outlines else []


def _badge(badge: Badge) -> list[Shape]:
    ink, r = CLASS_INKS[badge.label], badge.radius
    outline = paths.badge(badge.label, *badge.at, r)
    if badge.hollow:
        return [Shape(outline, "panel", ink, 0.28 * r)]
    return [Shape(outline, ink, "rim", 0.18 * r)]


def _shapes(prop: Prop, form: tuple[float, ...]) -> list[Shape]:
    match prop:
        case Text():
            return _text(prop)
        case Stroke():
            return _stroke(prop, *form)
        case Patch():
            return _patch(prop)
        case Badge():
            return _badge(prop)


class PropView:
    """A mobject that shows a prop, and is reworked only when the prop looks different."""

    def __init__(self, theme_name: str) -> None:
        self._theme_name = theme_name
        self._inks = load_theme(theme_name).inks
        self._group: VGroup | None = None  # slow to make, so not before it is seen
        self._prop: Prop | None = None
        self._look = b""
        self._built: tuple[object, ...] = ()
        self._shapes: list[Shape] = []
        self._key: tuple[object, ...] = ()

    def layer(self, prop: Prop, time: float) -> Layer | None:
        opacity = round(value_at(prop.opacity, time), 3)
        if opacity <= 0:
            return None
        if prop is not self._prop:
            self._prop = prop
            self._look = msgspec.msgpack.encode(replace(prop, opacity=1.0, dx=0.0, dy=0.0))
        curves = (prop.width, prop.drawn, prop.morph) if isinstance(prop, Stroke) else ()
        form = tuple(value_at(curve, time) for curve in curves)
        if (self._look, form) != self._built:
            self._built = self._look, form
            self._shapes = [
                s._replace(points=paths.to_manim(s.points)) for s in _shapes(prop, form)
            ]
        if not self._shapes:
            return None
        if self._group is None:
            self._group = VGroup(*(paths.blank() for _ in self._shapes))
        offset = value_at(prop.dx, time), value_at(prop.dy, time)
        key = (self._theme_name, self._built, opacity, offset)
        if key != self._key:
            self._key = key
            shift = np.array([offset[0], -offset[1], 0]) / paths.UNIT
            for path, shape in zip(self._group.submobjects, self._shapes, strict=True):
                self._paint(path, shape, opacity, shift)
        return Layer(self._group, key)

    def _paint(self, path: VMobject, shape: Shape, opacity: float, shift: Points) -> None:
        path.points = shape.points + shift
        if shape.fill:
            stops = [paths.rgba(self._inks[shape.fill], opacity * share) for share in shape.fade]
            path.fill_rgbas = np.concatenate(stops)
        if shape.stroke:
            path.stroke_rgbas = paths.rgba(self._inks[shape.stroke], opacity)
            path.stroke_width = paths.stroke_width(shape.width)
