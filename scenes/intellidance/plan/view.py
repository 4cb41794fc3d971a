"""Perspective: from the stage, in body heights, to the screen, in pixels."""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from msgspec.structs import astuple
from numpy.typing import NDArray

from intellidance.motion.cues import Spot
from intellidance.plan.props import WIDTH, Point, value_at
from intellidance.plan.timeline import Shot

_Number = TypeVar("_Number", float, NDArray[np.float64])


@dataclass(frozen=True)
class View:
    """A shot at one moment."""

    x: float = 0.0
    scale: float = 320.0
    floor: float = 850.0
    distance: float = 6.0
    eye: float = 1.3
    wall: float = 620.0

    @classmethod
    def of(cls, shot: Shot, time: float) -> "View":
        return cls(*(value_at(curve, time) for curve in astuple(shot)))

    def size(self, z: _Number) -> _Number:
        """A body's height in pixels at this depth."""
        return self.scale * self.distance / (self.distance - z)

    def project(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        """Rows of (x, y, z) on stage as rows of (x, y) on screen."""
        return np.stack(self._screen(points[..., 0], points[..., 1], points[..., 2]), axis=-1)

    def above(self, spot: Spot, height: float = 0.0) -> Point:
        """Where on screen a point so high over a spot is."""
        x, y = self._screen(float(spot[0]), height, float(spot[1]))
        return round(x, 1), round(y, 1)

    def _screen(self, x: _Number, y: _Number, z: _Number) -> tuple[_Number, _Number]:
        size = self.size(z)
        horizon = self.floor - self.scale * self.eye
        return WIDTH / 2 + size * (x - self.x), horizon + size * (self.eye - y)

    def spot(self, x: float, z: float) -> Spot:
        """The spot at depth `z` that is seen at `x` pixels across."""
        return round(self.x + (x - WIDTH / 2) / self.size(z), 3), z
