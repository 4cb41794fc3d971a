"""The one camera, from the world in body heights to the screen in pixels.

In the world x runs to the audience's right, y up from the floor and z towards the audience.
"""

from functools import cached_property
from math import cos, radians, sin
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray

from intellidance.motion.cues import Spot
from intellidance.timeline.curves import Curve, value_at
from intellidance.timeline.frame import WIDTH

Floats = NDArray[np.float64]

_NEAREST = 0.5  # what comes closer to the camera is drawn as if it were this far


class Camera(msgspec.Struct, frozen=True):
    """It looks at a target from a distance. Its lens can shift, to leave room on the screen."""

    x: Curve = 0.0  # the target
    y: Curve = 0.6
    z: Curve = 0.0
    yaw: Curve = 0.0  # degrees round the target, towards +x
    pitch: Curve = 6.0  # degrees above it
    distance: Curve = 7.0
    lens: Curve = 2400.0  # the focal length in pixels
    across: Curve = WIDTH / 2  # where on screen the target is
    down: Curve = 660.0
    wall: Curve = 4.0  # how far behind the target the floor meets the backdrop

    @property
    def moves(self) -> bool:
        return any(isinstance(curve, tuple) for curve in msgspec.structs.astuple(self))

    def at(self, time: float) -> "View":
        return View(*(value_at(curve, time) for curve in msgspec.structs.astuple(self)))


class _Settings(NamedTuple):
    x: float
    y: float
    z: float
    yaw: float
    pitch: float
    distance: float
    lens: float
    across: float
    down: float
    wall: float


class View(_Settings):
    """The camera at one moment."""

    @cached_property
    def axes(self) -> Floats:
        """Its rows point to the screen's right, to its top, and at the camera."""
        yaw, pitch = radians(self.yaw), radians(self.pitch)
        right, level = np.array([cos(yaw), 0, -sin(yaw)]), np.array([sin(yaw), 0, cos(yaw)])
        up = np.array([0.0, 1.0, 0.0])
        return np.array(
            [right, cos(pitch) * up - sin(pitch) * level, cos(pitch) * level + sin(pitch) * up]
        )

    def seen(self, points: ArrayLike) -> Floats:
        """Points of the world along the camera's axes, from the target."""
        return np.asarray((np.asarray(points, float) - (self.x, self.y, self.z)) @ self.axes.T)

    def scale(self, points: ArrayLike) -> Floats:
        """Pixels to a body height at each point."""
        return self._scale(self.seen(points))

    def project(self, points: ArrayLike) -> Floats:
        """Rows of (x, y, z) in the world as rows of (x, y) on screen."""
        seen = self.seen(points)
        offsets = seen[..., :2] * (1, -1) * self._scale(seen)[..., None]
        return np.asarray(offsets + np.array([self.across, self.down]))

    def nearness(self, points: ArrayLike) -> Floats:
        """How far forward each point stands, whatever its height. The nearer is painted later."""
        yaw = radians(self.yaw)
        return np.asarray(np.asarray(points, float) @ (sin(yaw), 0, cos(yaw)))

    @cached_property
    def horizon(self) -> float:
        """The screen's y at which the floor meets the backdrop."""
        yaw = radians(self.yaw)
        foot = self.x - self.wall * sin(yaw), 0, self.z - self.wall * cos(yaw)
        return float(self.project(foot)[1])

    def spot(self, across: float, forward: float = 0.0) -> Spot:
        """The spot on the floor that is seen so far across, so far in front of the target."""
        yaw = radians(self.yaw)
        middle = np.array([self.x + forward * sin(yaw), 0, self.z + forward * cos(yaw)])
        x, _, z = middle + self.axes[0] * (across - self.across) / self.scale(middle)
        return round(float(x), 3), round(float(z), 3)

    def _scale(self, seen: Floats) -> Floats:
        return np.asarray(self.lens / np.maximum(self.distance - seen[..., 2], _NEAREST))
