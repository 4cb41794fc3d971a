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

LIGHT = np.exp(2.6j)  # from the upper left
TINY = 1e-12


def flat(vectors: Vectors) -> Points:
    return vectors[..., 0] + 1j * vectors[..., 1]


def unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.sqrt(dot(vectors, vectors) + TINY))


def dot(first: Vectors, second: Vectors) -> Vectors:
    """A column, ready to scale vectors with."""
    return np.asarray((first * second).sum(-1, keepdims=True))


def heading(points: Points) -> Points:
    nudged = points + TINY
    return np.asarray(nudged / np.abs(nudged))


def ramp(values: Numbers, start: float, end: float) -> Numbers:
    """Smoothly from 0 at `start` to 1 at `end`."""
    share = np.clip((values - start) / (end - start), 0, 1)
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
        return np.stack(self.arc(np.ones_like(self.centre), 2 * np.pi, 4), axis=1)


def ball(centre: Vectors, radius: Numbers | float) -> Oval:
    return Oval(flat(centre), radius)


def ellipsoid(centre: Vectors, *semi_axes: Vectors) -> Oval:
    axes = flat(np.stack(semi_axes))
    mean, bias = (np.abs(axes) ** 2).sum(0) / 2, (axes**2).sum(0) / 2
    radius = np.sqrt((mean + np.sqrt(np.maximum(mean**2 - np.abs(bias) ** 2, 0))) / 2) + TINY
    return Oval(flat(centre), radius, bias / (2 * radius))


class Sweep:
    """The solid from one oval to another. Two more between them pull its sides like handles."""

    def __init__(self, first: Oval, *rest: Oval) -> None:
        *handles, last = rest
        chord = last.centre - first.centre
        length, across = np.abs(chord) + TINY, -1j * heading(chord)
        near, far = np.abs(first.stretch(across)), np.abs(last.stretch(across))
        lean = np.exp(1j * np.arcsin(np.clip((near - far) / length, -0.999, 0.999)))
        # Seen end on, a muscle's bulge would stick out as a spike.
        self._side_on = ramp(length / (near + far + TINY), 0.2, 1.1)
        self._first, self._last, self._across = first, last, across
        self._normals = across * lean, -across * lean.conj()
        self._right, self._left = (self._side(normal, handles) for normal in self._normals)

    def _side(self, normal: Points, handles: list[Oval]) -> list[Points]:
        start, end = self._first.edge(normal), self._last.edge(normal)
        inner = [start + (end - start) * share for share in (1 / 3, 2 / 3)]
        for i, handle in enumerate(handles):
            inner[i] = inner[i] + (handle.edge(normal) - inner[i]) * self._side_on
        return [start, *inner, end]

    def outline(self) -> Curves:
        right, left = self._normals
        end, start = _cap(self._last, right, left), _cap(self._first, left, right)
        return np.stack([*self._right, *end, *self._left[::-1], *start], axis=1)

    def sheen(self, width: float) -> Curves:
        """A crescent inside the side that faces the light, as a share of the solid's width."""
        facing = (self._across * np.conj(LIGHT)).real
        right, left = np.stack(self._right, axis=1), np.stack(self._left, axis=1)
        on_right = (facing > 0)[:, None]
        lit, dark = (
            np.where(on_right, right, left[:, ::-1]),
            np.where(on_right, left, right[:, ::-1]),
        )
        depth = (width * ramp(np.abs(facing), 0, 0.7) * self._side_on)[:, None]
        inner = lit + (dark - lit) * depth * np.array([0, 1, 1, 0])
        return np.concatenate([lit, inner[:, ::-1]], axis=1)


def _cap(oval: Oval, start: Points, end: Points) -> list[Points]:
    w = oval.towards(start)
    return oval.arc(w, np.angle(oval.towards(end) / w) % (2 * np.pi))


def hemisphere(oval: Oval, pole: Vectors) -> Curves:
    """What shows of the half of a ball around `pole`: a phase of the moon."""
    pole = unit(pole)
    way = heading(flat(pole))
    half = np.stack(Oval(np.zeros(1, complex), 1.0).arc(np.array([-1j]), np.pi), axis=1)
    back = half[:, ::-1]
    phase = back.imag * 1j - back.real * pole[:, 2:]
    w = np.concatenate([np.broadcast_to(half, phase.shape), phase], axis=1) * way[:, None]
    return (oval.centre + oval.stretch(w.T)).T


def lens(start: Points, end: Points, lower: Points, upper: Points) -> Curves:
    """Two curves from `start` to `end`, pulled aside by `lower` and by `upper`."""
    a, b = start + (end - start) / 4, end - (end - start) / 4
    points = np.stack([start, a + lower, b + lower, end, end, b + upper, a + upper, start], axis=1)
    clockwise = ((upper - lower) * (end - start).conj()).imag < 0
    return np.where(clockwise[:, None], points[:, ::-1], points)
