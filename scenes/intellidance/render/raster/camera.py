"""A Manim camera that gives a mobject's pixels as runs, which can be kept and laid down again."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

import numpy as np
from manim import Camera, CapStyleType, LineJointType, VMobject

from intellidance.render.raster.edges import edges_of
from intellidance.render.raster.runs import Runs, fill, lift

FRAME_HEIGHT = 8.0
_NO_RUNS = np.empty((0, 4), np.uint32)
_ROUND = CapStyleType.ROUND, LineJointType.ROUND
_MITRE_REACH = 5  # in line widths, at Cairo's mitre limit


class RunCamera(Camera):
    """Fills, plain or shaded downwards, and round strokes are compiled; Manim draws all else."""

    def __init__(self, width: int, height: int) -> None:
        super().__init__(
            pixel_width=width,
            pixel_height=height,
            frame_width=FRAME_HEIGHT * 16 / 9,
            background_color="#000000",
            background_opacity=0,
        )
        self._scale = width / self.frame_width
        self._words = self.pixel_array.view(np.uint32)[..., 0]

    def runs(self, mobject: VMobject) -> Runs:
        batches = [
            self._filled(shapes) if plain else self._drawn(list(shapes))
            for plain, shapes in groupby(_shapes(mobject, []), _is_plain)
        ]
        return batches[0] if len(batches) == 1 else np.concatenate([_NO_RUNS, *batches])

    def _filled(self, shapes: Iterable[VMobject]) -> Runs:
        coats = []
        for shape in shapes:
            if not shape.stroke_width or shape.fill_rgbas[0, 3]:
                coats.append((shape.points, 0.0, shape.fill_rgbas))
            if shape.stroke_width:
                width = shape.stroke_width * self.cairo_line_width_multiple
                coats.append((shape.points, width, shape.stroke_rgbas))
        points, strokes, rgbas = zip(*coats, strict=True)
        counts = np.array([len(each) for each in points], np.int32)
        size = self.pixel_width, self.pixel_height
        edges, ends = edges_of(
            np.concatenate(points, dtype=float), counts, np.array(strokes), self._scale, *size
        )
        stops = np.cumsum([0, *map(len, rgbas)], dtype=np.int32)
        return fill(edges, ends, np.concatenate(rgbas, dtype=float), stops, *size)

    def _drawn(self, shapes: list[VMobject]) -> Runs:
        self.display_multiple_non_background_colored_vmobjects(shapes, self.pixel_array)
        size = np.array([self.pixel_width, self.pixel_height])
        points = np.concatenate([shape.points[:, :2] for shape in shapes])
        points = np.nan_to_num(points) * (self._scale, -self._scale) + size / 2
        widest = max(max(shape.stroke_width, shape.background_stroke_width) for shape in shapes)
        reach = 2 + _MITRE_REACH * widest * self.cairo_line_width_multiple * self._scale
        box = np.clip([points.min(axis=0) - reach, points.max(axis=0) + reach], 0, size)
        return lift(self._words, *map(int, box.flat))


def _shapes(mobject: Any, found: list[VMobject]) -> list[VMobject]:
    if len(mobject.points):
        found.append(mobject)
    for part in mobject.submobjects:
        _shapes(part, found)
    return found


def _is_plain(shape: VMobject) -> bool:
    sideways = len(shape.fill_rgbas) > 1 and tuple(shape.sheen_direction) != (0, -1, 0)
    if sideways or shape.background_stroke_width:
        return False
    return not shape.stroke_width or (
        len(shape.stroke_rgbas) == 1 and (shape.cap_style, shape.joint_type) == _ROUND
    )
