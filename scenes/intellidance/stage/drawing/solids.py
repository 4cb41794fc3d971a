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
_SAME = 1e-6  # points nearer than this are one
_FLATTEN = np.array([1, 1j, 0])


def flat(vectors: Vectors) -> Points:
    return np.asarray(vectors @ _FLATTEN)


def unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.sqrt(dot(vectors, vectors) + TINY))


def dot(first: Vectors, second: Vectors) -> Vectors:
    """A column, ready to scale vectors with."""
    return np.asarray(np.einsum("...i,...i", first, second)[..., None])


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
    return ellipse(flat(centre), flat(np.array(semi_axes)))


def ellipse(centre: Points, semi_axes: Points) -> Oval:
    """The outline of an ellipsoid whose semi-axes, one to a row, look like this."""
    squares = semi_axes * semi_axes
    mean, bias = np.abs(squares).sum(0) / 2, squares.sum(0) / 2
    radius = np.sqrt((mean + np.sqrt(np.abs(mean**2 - np.abs(bias) ** 2))) / 2) + TINY
    return Oval(centre, radius, bias / (2 * radius))


def hull(points: Points) -> Curves:
    """The convex hull of the points in each column, by gift wrapping."""
    columns = np.arange(points.shape[1])
    corners, way = [points[points.imag.argmin(axis=0), columns]], np.ones(len(columns), complex)
    for _ in range(len(points) - 1):
        offsets = (points - corners[-1]) * way.conj()
        distances = np.abs(offsets)
        straightness = np.where(distances > _SAME, offsets.real / (distances + TINY), -2)
        following = points[straightness.argmax(axis=0), columns]
        closed = (np.abs(corners[-1] - corners[0]) < _SAME) & (len(corners) > 1)
        corners.append(np.where(closed, corners[0], following))
        way = heading(corners[-1] - corners[-2])
    lines = np.linspace(corners[:-1], corners[1:], 4, axis=1)
    return lines.reshape(-1, len(columns)).T


def hemisphere(oval: Oval, pole: Vectors) -> Curves:
    """The visible part of the half of a ball around `pole`, shaped like a phase of the moon."""
    pole = unit(pole)
    way = heading(flat(pole))[:, None]
    half = _CIRCLE[:8]
    phase = half[::-1].imag * 1j - half[::-1].real * pole[:, 2:]
    return oval.place(np.hstack([half * way, phase * way]))


def lens(start: Points, end: Points, lower: Points, upper: Points) -> Curves:
    """Two curves from `start` to `end`, pulled aside by `lower` and by `upper`."""
    a, b = start + (end - start) / 4, end - (end - start) / 4
    return anticlockwise(start, a + lower, b + lower, end, end, b + upper, a + upper, start)


def anticlockwise(*points: Points) -> Curves:
    """An outline through these points and handles, reversed wherever it would run clockwise."""
    curves = np.array(points)
    corners = curves - curves[0]
    area = (corners[:-1].conj() * corners[1:]).imag.sum(0)
    return np.where(area < 0, curves[::-1], curves).T


def fillet(first: Oval, first_way: Points, second: Oval, second_way: Points) -> Curves:
    """A web that rounds the corner between two parts, which leave it through these ovals.

    It shrinks away as the corner does, and as either part comes to be seen end on.
    """
    one, other = heading(first_way), heading(second_way)
    sine = (one.conj() * other).imag
    side = np.where(sine < 0, -1j, 1j)
    start, end = first.edge(side * one), second.edge(-side * other)
    # How far back along each edge the corner lies.
    gap, safe = end - start, np.where(np.abs(sine) < 0.01, 0.01, sine)
    back, on = -(gap.conj() * other).imag / safe, -(gap.conj() * one).imag / safe
    size = ramp(np.minimum(back, on), 0, 0.004) * ramp(np.maximum(back, on), 0.26, 0.19)
    size *= ramp(np.minimum(np.abs(first_way), np.abs(second_way)), 0.3, 0.55)
    size *= ramp(np.abs(sine), 0.02, 0.12)
    corner = start - back * one
    within = corner - 0.03 * heading(side * (one - other))
    handles = start + 0.9 * (corner - start), end + 0.9 * (corner - end)
    web = np.array([start, *handles, end, end, within, within, start])
    hub = np.where(size > 0, within, first.centre)
    return anticlockwise(*(hub + size * (web - hub)))
