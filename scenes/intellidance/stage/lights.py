"""Light and shade on the floor."""

import numpy as np
from manim import VGroup

from intellidance.plan.blocking import Blocking
from intellidance.plan.props import Point
from intellidance.stage import paths
from intellidance.stage.layer import Layer

_RINGS = 12  # Manim has no radial gradient, so a soft edge is a stack of faint ellipses


class Spotlight:
    """A pool on the floor and the beam that makes it."""

    def __init__(self, colour: str) -> None:
        self._colour = colour
        self._beam = paths.blank()
        self._rings = [paths.blank() for _ in range(_RINGS)]
        self._group = VGroup(self._beam, *self._rings)
        self._key: tuple[object, ...] = ()

    def layer(self, at: Point, size: float, strength: float) -> Layer:
        key = ("spotlight", self._colour, at, size, strength)
        if key != self._key:
            self._key = key
            (x, y), radius = at, 0.62 * size
            for ring, share in zip(self._rings, np.linspace(1, 0.5, _RINGS), strict=True):
                outline = paths.ellipse(x, y, share * radius, 0.2 * share * radius)
                ring.points = paths.to_manim(outline)
                ring.fill_rgbas = paths.rgba(self._colour, 0.021 * strength)
            top, narrow, wide = y - 1.9 * size, 0.3 * radius, 0.85 * radius
            cone = [(x - narrow, top), (x + narrow, top), (x + wide, y), (x - wide, y)]
            self._beam.points = paths.to_manim(paths.polyline(cone, closed=True))
            stops = [paths.rgba(self._colour, o * strength) for o in (0, 0.02, 0.045, 0.05, 0)]
            self._beam.fill_rgbas = np.concatenate(stops)
        return Layer(self._group, key)


class Shadow:
    """A figure's shadow, which stays under the feet and pales as they leave the floor."""

    def __init__(self, colour: str, blocking: Blocking) -> None:
        self._colour, self._path = colour, paths.blank()
        poses, size = blocking.poses, blocking.size
        weights = np.exp(-4 * poses[..., 1])
        weights /= weights.sum(axis=1, keepdims=True)
        middle = (weights * blocking.floor[..., 0]).sum(axis=1)
        spread = np.sqrt((weights * (blocking.floor[..., 0] - middle[:, None]) ** 2).sum(axis=1))
        centres = np.stack([middle, (weights * blocking.floor[..., 1]).sum(axis=1)], axis=1)
        radii = np.stack([0.11 * size + 1.1 * spread, 0.03 * size], axis=1)
        self._points = paths.to_manim(centres[:, None] + radii[:, None] * paths.ellipse(0, 0, 1, 1))
        self._strengths = 0.34 / (1 + 4 * poses[..., 1].min(axis=1).clip(0))

    def layer(self, index: int, solid: float) -> Layer:
        self._path.points = self._points[index]
        self._path.fill_rgbas = paths.rgba(self._colour, round(self._strengths[index] * solid, 2))
        return Layer(self._path, None)
