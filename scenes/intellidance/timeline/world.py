"""What is drawn in the world with the dancers: lines, tiles, threads, points and scores.

Places are body heights, and the widths of lines pixels.
"""

from typing import Literal, TypeAlias

import msgspec
import numpy as np
from numpy.typing import NDArray

from intellidance.timeline.camera import Floats
from intellidance.timeline.curves import Curve, value_at
from intellidance.timeline.screen import Node

Point3: TypeAlias = tuple[float, float, float]
Extent: TypeAlias = tuple[float, float, float, float]  # left, right, front, back: x, x, z, z

_ALONG = np.linspace(0, 1, 25)[:, None]


class Lines(Node, frozen=True):
    """Lines through points of the world, which are outlines if they have a `fill`."""

    paths: tuple[tuple[Point3, ...], ...]
    width: Curve = 3
    fill: Curve = 0.0  # its opacity
    drawn: Curve = 1.0
    style: Literal["plain", "dashed", "glowing"] = "plain"
    layer: Literal["under", "floor", "front"] = "floor"  # under the floor's colours, or in front


class Ring(Node, frozen=True):
    """A level circle."""

    centre: Point3
    radius: Curve
    width: Curve = 3


class Thread(Node, frozen=True):
    """From one figure's chest to another's. Its width stands for a kernel value."""

    ends: tuple[int, int]
    width: Curve = 3
    drawn: Curve = 1.0
    sag: Curve = 0.1  # of its length

    def path(self, start: Floats, end: Floats, time: float) -> Floats:
        """On screen, between these two points."""
        sag = 4 * _ALONG * (1 - _ALONG) * (0, value_at(self.sag, time) * np.hypot(*(end - start)))
        return np.asarray(start + _ALONG * (end - start) + sag)


class Scatter(Node, frozen=True):
    """Examples of one class as its small shape. They lie on the floor until they `rise`."""

    label: int
    points: tuple[Point3, ...]
    rise: Curve = 0.0
    grounded: bool = False  # they lie on a surface, which may hide them


class Grid(msgspec.Struct, frozen=True):
    """Numbers at even places over the floor: rows from front to back, columns from the left."""

    columns: int
    packed: bytes

    @classmethod
    def of(cls, values: NDArray[np.float64]) -> "Grid":
        return cls(values.shape[1], values.astype("<f4").tobytes())

    @property
    def values(self) -> NDArray[np.float64]:
        return np.frombuffer(self.packed, "<f4").reshape(-1, self.columns).astype(float)


class Field(Node, frozen=True):
    """The floor coloured by score, from -1 to 1. It passes through its grids as `moment` grows."""

    extent: Extent
    grids: tuple[Grid, ...]
    moment: Curve = 0.0


class Contour(Node, frozen=True):
    """The line on the floor along which the score is `level`: at 0, the boundary."""

    extent: Extent
    grids: tuple[Grid, ...]
    moment: Curve = 0.0
    level: float = 0.0
    width: float = 5
    style: Literal["plain", "dashed", "glowing"] = "glowing"


class Terrain(Node, frozen=True):
    """The floor as a surface at these heights, times `rise`. It ends at the heights ±`limit`."""

    extent: Extent
    heights: Grid
    limit: float
    rise: Curve = 0.0


WorldNode: TypeAlias = Lines | Ring | Thread | Scatter | Field | Contour | Terrain
