"""Outlines of simple solids seen from the front, as closed runs of cubic Bezier curves.

A point of the picture is a complex number. Every outline runs anticlockwise, so that several
in one path fill as their union.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Vectors: TypeAlias = NDArray[np.float64]  # (frames, 3)
Numbers: TypeAlias = NDArray[np.float64]  # (frames,)
Points: TypeAlias = NDArray[np.complex128]  # (frames,)
Curves: TypeAlias = NDArray[np.complex128]  # (frames, 4 * curves)

TINY = 1e-12
_FLATTEN = np.array([1, 1j, 0])


def flat(vectors: Vectors) -> Points:
    return np.asarray(vectors @ _FLATTEN)


def unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.sqrt(dot(vectors, vectors) + TINY))


def dot(first: Vectors, second: Vectors) -> Vectors:
    """A column, ready to scale vectors with."""
    return np.asarray((first * second).sum(-1, keepdims=True))


def cross(a: Vectors, b: Vectors) -> Vectors:
    """As `np.cross`, which spends longer checking a beat's vectors than multiplying them."""
    (ax, ay, az), (bx, by, bz) = a.T, b.T
    return np.array([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx]).T


def heading(points: Points) -> Points:
    nudged = points + TINY
    return np.asarray(nudged / np.abs(nudged))


def ramp(values: Numbers, start: float, end: float) -> Numbers:
    """Smoothly from 0 at `start` to 1 at `end`."""
    share = ((values - start) / (end - start)).clip(0, 1)
    return np.asarray(share * share * (3 - 2 * share))


class Oval(NamedTuple):
    """The unit circle under `w -> centre + radius w + squash conj(w)`."""

    centre: Points
    radius: Numbers | float
    squash: Points | float = 0.0

    def stretch(self, w: Points) -> Points:
        return self.radius * w + self.squash * w.conj()

    def towards(self, normal: Points) -> Points:
        """The `w` at which the edge faces this way."""
        return heading(self.stretch(normal))

    def edge(self, normal: Points) -> Points:
        return self.centre + self.stretch(self.towards(normal))

    def arc(self, start: Points, angle: Numbers | float, curves: int = 2) -> list[Points]:
        turn = np.exp(1j * np.asarray(angle) / curves)
        handle = 4j / 3 * np.tan(np.asarray(angle) / (4 * curves))
        points = []
        for _ in range(curves):
            end = start * turn
            points += [start, start * (1 + handle), end * (1 - handle), end]
            start = end
        return [self.centre + self.stretch(w) for w in points]

    def outline(self) -> Curves:
        return self.place(_CIRCLE[None])

    def place(self, w: Curves) -> Curves:
        """Curves on the unit circle, carried onto this oval."""
        return (self.centre + self.stretch(w.T)).T


_CIRCLE = np.concatenate(Oval(np.zeros(1, complex), 1.0).arc(np.array([-1j]), 2 * np.pi, 4))


def ball(centre: Vectors, radius: Numbers | float) -> Oval:
    return Oval(flat(centre), radius)


def ellipsoid(centre: Vectors, *semi_axes: Vectors) -> Oval:
    axes = flat(np.array(semi_axes))
    mean, bias = (np.abs(axes) ** 2).sum(0) / 2, (axes**2).sum(0) / 2
    radius = np.sqrt((mean + np.sqrt(np.maximum(mean**2 - np.abs(bias) ** 2, 0))) / 2) + TINY
    return Oval(flat(centre), radius, bias / (2 * radius))


def hull(ovals: list[Oval], first_normal: Points, sides: int = 40) -> Curves:
    """The convex hull, as a polygon through its farthest point in each of so many directions."""
    normals = np.exp(2j * np.pi * np.arange(sides) / sides)[:, None] * first_normal
    edges = np.array([oval.edge(normals) for oval in ovals])
    farthest = (edges * normals.conj()).real.argmax(axis=0)
    corners = np.take_along_axis(edges, farthest[None], axis=0)[0].T
    lines = np.linspace(corners, np.roll(corners, -1, axis=1), 4, axis=2)
    return lines.reshape(len(corners), -1)


def hemisphere(oval: Oval, pole: Vectors) -> Curves:
    """What shows of the half of a ball around `pole`: a phase of the moon."""
    pole = unit(pole)
    way = heading(flat(pole))[:, None]
    half = _CIRCLE[:8]
    phase = half[::-1].imag * 1j - half[::-1].real * pole[:, 2:]
    return oval.place(np.hstack([half * way, phase * way]))


def lens(start: Points, end: Points, lower: Points, upper: Points) -> Curves:
    """Two curves from `start` to `end`, pulled aside by `lower` and by `upper`."""
    a, b = start + (end - start) / 4, end - (end - start) / 4
    points = np.stack([start, a + lower, b + lower, end, end, b + upper, a + upper, start], axis=1)
    clockwise = ((upper - lower) * (end - start).conj()).imag < 0
    return np.where(clockwise[:, None], points[:, ::-1], points)
