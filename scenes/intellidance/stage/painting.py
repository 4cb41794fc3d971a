"""Coats, which are paths with their colours, and the layers of them that make up a frame."""

from collections.abc import Hashable, Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from intellidance.stage import paths
from intellidance.stage.paths import Places, Points

Spans = NDArray[np.intp]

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


class Coat(NamedTuple):
    """Paths in the screen's pixels, painted in turn: filled, or with a `width`, stroked."""

    points: Places
    spans: Spans  # for each path, where its points start and stop
    colours: Points  # for each path, rows of RGBA; several run from the top down
    width: float = 0.0

    def moved(self, by: complex) -> "Coat":
        return Coat(self.points + by, self.spans, self.colours, self.width)


class Layer(NamedTuple):
    """Layers with equal keys look the same; one with no key may differ in every frame."""

    coats: Sequence[Coat]
    key: Hashable | None
    order: tuple[Stratum, float]


def rgba(colour: ArrayLike, opacity: ArrayLike = 1.0) -> Points:
    """As a coat's colours. Opacities are one, or (paths, stops); colours have RGB besides."""
    shape = opacity.shape if isinstance(opacity, np.ndarray) else (1, 1)
    rows = np.empty((*shape, 4))
    rows[..., :3], rows[..., 3] = colour, opacity
    return rows


def coat(
    points: Points | Places, colour: ArrayLike, opacity: ArrayLike = 1.0, width: float = 0.0
) -> Coat:
    """With a row of opacities for each, the points are shared equally among several paths."""
    places, colours = paths.places(points), rgba(colour, opacity)
    return Coat(places, _equal_spans(len(places), len(colours)), colours, float(width))


@lru_cache(maxsize=256)
def _equal_spans(points: int, count: int) -> Spans:
    return np.asarray((np.arange(count)[:, None] + (0, 1)) * (points // count))


def line_coats(
    lines: Iterable[Points], colour: ArrayLike, opacity: float, width: float, style: str
) -> list[Coat]:
    """Lines given by their corners."""
    drawn = [paths.dashes(line) if style == "dashed" else paths.polyline(line) for line in lines]
    if not (drawn and width):
        return []
    halo = _HALO if style == "glowing" else ()
    points = paths.places(np.concatenate(drawn))
    return [coat(points, colour, opacity * a, min(width * w, width + 8 * w)) for w, a in halo] + [
        coat(points, colour, opacity, width)
    ]
