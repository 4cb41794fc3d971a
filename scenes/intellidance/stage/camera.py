"""A Manim camera that gives a mobject's pixels as runs, which can be kept and laid down again."""

from collections.abc import Iterator
from itertools import accumulate, groupby
from typing import Any

import numpy as np
from manim import Camera, VMobject

from intellidance.render.raster import Runs, fill, lift

FRAME_HEIGHT = 8.0
_NO_RUNS = np.empty((0, 4), np.uint32)
_MITRE_REACH = 5  # in line widths, at Cairo's mitre limit


class RunCamera(Camera):
    """Plain fills go from points to runs in one compiled call; Manim draws all else itself."""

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
            self._filled(list(shapes)) if plain else self._drawn(list(shapes))
            for plain, shapes in groupby(_shapes(mobject), _is_plain)
        ]
        return batches[0] if len(batches) == 1 else np.concatenate([_NO_RUNS, *batches])

    def _filled(self, shapes: list[VMobject]) -> Runs:
        points = [shape.points for shape in shapes]
        return fill(
            np.concatenate(points, dtype=float),
            np.array(list(accumulate(map(len, points)))),
            np.concatenate([shape.fill_rgbas for shape in shapes], dtype=float),
            self._scale,
            self.pixel_width,
            self.pixel_height,
        )

    def _drawn(self, shapes: list[VMobject]) -> Runs:
        self.display_multiple_non_background_colored_vmobjects(shapes, self.pixel_array)
        size = np.array([self.pixel_width, self.pixel_height])
        points = np.concatenate([shape.points[:, :2] for shape in shapes])
        points = np.nan_to_num(points) * (self._scale, -self._scale) + size / 2
        widest = max(max(shape.stroke_width, shape.background_stroke_width) for shape in shapes)
        reach = 2 + _MITRE_REACH * widest * self.cairo_line_width_multiple * self._scale
        box = np.clip([points.min(axis=0) - reach, points.max(axis=0) + reach], 0, size)
        return lift(self._words, *map(int, box.flat))


def _shapes(mobject: Any) -> Iterator[VMobject]:
    if len(mobject.points):
        yield mobject
    for part in mobject.submobjects:
        yield from _shapes(part)


def _is_plain(shape: VMobject) -> bool:
    stroked = shape.stroke_width > 0 or shape.background_stroke_width > 0
    return len(shape.fill_rgbas) == 1 and not stroked
