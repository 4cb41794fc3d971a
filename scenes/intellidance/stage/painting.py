"""From outlines and colours to layers of mobjects, which are reused from frame to frame."""

from collections.abc import Hashable, Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from manim import VGroup, VMobject
from numpy.typing import ArrayLike

from intellidance.stage import paths
from intellidance.stage.paths import Points

_CLEAR = np.zeros((1, 4))
_HALO = ((4.5, 0.07), (2.4, 0.14))  # round a glowing line: times its width, and its opacity


class Stratum(IntEnum):
    """In the order of painting. Within `WORLD`, things are painted from far to near."""

    BACKDROP = 0
    SUNKEN = 1
    FLOOR = 2
    LIGHT = 3
    WORLD = 4
    FRONT = 5
    SCREEN = 6


class Layer(NamedTuple):
    """Layers with equal keys look the same; one with no key may differ in every frame."""

    mobject: VMobject
    key: Hashable | None
    order: tuple[Stratum, float]


class Coat(NamedTuple):
    """A path in Manim's units: filled, or with a `width`, stroked."""

    points: Points
    colours: Points  # rows of RGBA; several run from the top down
    width: float = 0.0


def rgba(colour: ArrayLike, opacity: ArrayLike = 1.0) -> Points:
    """One row for each opacity."""
    opacities = np.atleast_1d(opacity)
    rows = np.empty((len(opacities), 4))
    rows[:, :3], rows[:, 3] = colour, opacities
    return rows


def coat(pixels: Points, colour: ArrayLike, opacity: ArrayLike = 1.0, width: float = 0.0) -> Coat:
    return Coat(paths.to_manim(pixels), rgba(colour, opacity), width)


def line_coats(
    lines: Iterable[Points], colour: ArrayLike, opacity: float, width: float, style: str
) -> list[Coat]:
    """Lines given by their corners."""
    drawn = [paths.dashes(line) if style == "dashed" else paths.polyline(line) for line in lines]
    if not (drawn and width):
        return []
    halo = _HALO if style == "glowing" else ()
    points = np.concatenate(drawn)
    return [coat(points, colour, opacity * a, min(width * w, width + 8 * w)) for w, a in halo] + [
        coat(points, colour, opacity, width)
    ]


class Sheet:
    """A group of paths that shows whatever coats it was last given."""

    def __init__(self) -> None:
        self._group, self._paths = VGroup(), list[VMobject]()

    def show(self, coats: Sequence[Coat]) -> VGroup:
        self._paths += [paths.blank() for _ in range(len(coats) - len(self._paths))]
        for path, (points, colours, width) in zip(self._paths, coats, strict=False):
            path.points, path.stroke_width = points, paths.stroke_width(width)
            path.fill_rgbas, path.stroke_rgbas = (_CLEAR, colours) if width else (colours, _CLEAR)
        self._group.submobjects = self._paths[: len(coats)]
        return self._group
