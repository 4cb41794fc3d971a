"""Coats of paint as plain Manim mobjects, for Manim's own camera."""

from collections.abc import Sequence
from copy import copy
from functools import cache

import numpy as np
from manim import DOWN, CapStyleType, LineJointType, VGroup, VMobject

from intellidance.stage.painting import Coat, Layer
from intellidance.stage.paths import UNIT, Places, Points, places
from intellidance.timeline.frame import HEIGHT, WIDTH

_CLEAR = np.zeros((1, 4))
_MUTABLE = list, np.ndarray


class Sheet(VGroup):
    """A group of paths, updated in place to show the coats that it was last given."""

    def __init__(self) -> None:
        super().__init__()
        self._coats: Sequence[Coat] = ()
        self._paths: list[VMobject] = []

    def show(self, coats: Sequence[Coat]) -> "Sheet":  # type: ignore[override]
        if coats is not self._coats:
            self._coats, self.submobjects = coats, []
            for coat in coats:
                self._add_coat(coat)
        return self

    def _add_coat(self, coat: Coat) -> None:
        first, last = len(self.submobjects), len(self.submobjects) + len(coat.spans)
        self._paths += [blank() for _ in range(last - len(self._paths))]
        points, paths = to_manim(coat.points), self._paths[first:last]
        width = 100 * coat.width / UNIT  # Manim strokes in hundredths of its unit
        for path, span, colours in zip(paths, coat.spans.tolist(), coat.colours, strict=True):
            path.points, path.stroke_width = points[slice(*span)], width
            path.fill_rgbas, path.stroke_rgbas = (_CLEAR, colours) if width else (colours, _CLEAR)
        self.submobjects += paths


class Sheets:
    """A sheet for each layer of a frame. The same sheets are used again for the next frame."""

    def __init__(self) -> None:
        self._sheets: list[Sheet] = []

    def show(self, layers: Sequence[Layer]) -> list[Sheet]:
        self._sheets += [Sheet() for _ in range(len(layers) - len(self._sheets))]
        return [sheet.show(layer.coats) for sheet, layer in zip(self._sheets, layers, strict=False)]


def to_manim(pixels: Places) -> Points:
    points = np.zeros((len(pixels), 3))
    points[:, 0], points[:, 1] = (pixels.real - WIDTH / 2) / UNIT, (HEIGHT / 2 - pixels.imag) / UNIT
    return points


def blank() -> VMobject:
    """A path with no fill and no stroke; several fill colours run from top to bottom.

    It is copied from the first, which is several times quicker than making one.
    """
    path = copy(_first())
    vars(path).update({k: v.copy() for k, v in vars(path).items() if isinstance(v, _MUTABLE)})
    return path


@cache
def _first() -> VMobject:
    path = VMobject(stroke_width=0, sheen_direction=DOWN)
    path.cap_style, path.joint_type = CapStyleType.ROUND, LineJointType.ROUND
    return path


def filled(pixels: Points, colour: Points) -> VMobject:
    path = blank()
    path.points, path.fill_rgbas = to_manim(places(pixels)), np.append(colour, 1.0)[None]
    return path
