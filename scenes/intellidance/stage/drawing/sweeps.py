"""Limbs and trunks as solids swept from one oval to another, all outlined in one pass."""

from collections.abc import Sequence

import numpy as np

from intellidance.stage.drawing.solids import TINY, Curves, Numbers, Oval, Points, heading, ramp

LIGHT = np.exp(2.6j)  # from the upper left


class Sweep:
    """The solid from one oval to another. Two more between them pull its sides like handles."""

    def __init__(self, *ovals: Oval) -> None:
        self.straight = len(ovals) == 2
        self.ovals = (ovals[0], *ovals, ovals[1]) if self.straight else ovals


def outline_all(sweeps: Sequence[Sweep]) -> dict[Sweep, Curves]:
    """For each, its right side, far cap, left side and near cap."""
    first, *handles, last = (_stacked([sweep.ovals[i] for sweep in sweeps]) for i in range(4))
    chord = last.centre - first.centre
    length, across = np.abs(chord) + TINY, -1j * heading(chord)
    near, far = np.abs(first.stretch(across)), np.abs(last.stretch(across))
    lean = np.exp(1j * np.arcsin(np.clip((near - far) / length, -0.999, 0.999)))
    right, left = across * lean, -across * lean.conj()
    pull = _side_on(length, near + far) * np.array([[not sweep.straight] for sweep in sweeps])

    def side(normal: Points) -> list[Points]:
        start, end = first.edge(normal), last.edge(normal)
        thirds = (2 * start + end) / 3, (start + 2 * end) / 3
        pulled = (
            p + (oval.edge(normal) - p) * pull for p, oval in zip(thirds, handles, strict=True)
        )
        return [start, *pulled, end]

    points = [*side(right), *_cap(last, right, left), *side(left)[::-1], *_cap(first, left, right)]
    return dict(zip(sweeps, np.stack(points, axis=-1), strict=True))


def sheen(outline: Curves, width: float) -> Curves:
    """A crescent inside a sweep's side that faces the light, as a share of the sweep's width."""
    right, left = outline[:, :4], outline[:, 12:16]
    chord = (right[:, 3:] - right[:, :1] + left[:, :1] - left[:, 3:]) / 2
    facing = (-1j * heading(chord) * np.conj(LIGHT)).real
    lit, dark = np.where(facing > 0, [right, left], [left, right])
    across = dark[:, ::-1] - lit
    side_on = _side_on(np.abs(chord), (np.abs(across[:, :1]) + np.abs(across[:, 3:])) / 2)
    inner = lit + across * width * ramp(np.abs(facing), 0, 0.7) * side_on * np.array([0, 1, 1, 0])
    return np.concatenate([lit, inner[:, ::-1]], axis=1)


def _side_on(length: Numbers, width: Numbers) -> Numbers:
    """0 for a solid seen end on, where a muscle's bulge would stick out as a spike."""
    return ramp(length / (width + TINY), 0.2, 1.1)


def _stacked(ovals: list[Oval]) -> Oval:
    centres = np.stack([oval.centre for oval in ovals])
    radii, squashes = np.empty(centres.shape), np.empty_like(centres)
    for i, oval in enumerate(ovals):
        _, radii[i], squashes[i] = oval
    return Oval(centres, radii, squashes)


def _cap(oval: Oval, start: Points, end: Points) -> list[Points]:
    w = oval.towards(start)
    return oval.arc(w, np.angle(oval.towards(end) / w) % (2 * np.pi))
