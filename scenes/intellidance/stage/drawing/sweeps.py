"""Limbs and trunks as solids swept from one oval to another, all outlined in one pass."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from intellidance.stage.drawing.solids import TINY, Curves, Numbers, Oval, Points, heading, ramp

LIGHT = np.exp(2.6j)  # from the upper left

# By the points on one side of a sweep: how much of a crescent's width each takes.
_CRESCENTS = {4: np.array([0, 1, 1, 0]), 8: np.array([0, 0.5, 0.8, 0.8, 0.8, 0.8, 0.55, 0])}


class Sweep:
    """The solid from one oval to another.

    Two more between them pull its sides like handles. With three, the sides also pass through
    the middle one.
    """

    def __init__(self, *ovals: Oval) -> None:
        self.straight = len(ovals) == 2
        self.ovals = (ovals[0], *ovals, ovals[1]) if self.straight else ovals


def outline_all(sweeps: Sequence[Sweep]) -> dict[Sweep, Curves]:
    """For each, its right side, far cap, left side and near cap."""
    outlines: dict[Sweep, Curves] = {}
    for count in (4, 5):
        alike = [sweep for sweep in sweeps if len(sweep.ovals) == count]
        rows = [len(sweep.ovals[0].centre) for sweep in alike]
        spans = [slice(*ends) for ends in pairwise(accumulate(rows, initial=0))]
        bent = np.repeat([not sweep.straight for sweep in alike], rows)
        ovals = [_joined([sweep.ovals[i] for sweep in alike], spans) for i in range(count)]
        curves = _outline(ovals, bent)
        outlines |= {sweep: curves[span] for sweep, span in zip(alike, spans, strict=True)}
    return outlines


def crescent(outline: Curves, width: Numbers | float) -> Curves:
    """A share of a sweep's width along its side in the light, or if negative its side in shade."""
    count = outline.shape[1] // 2 - 8
    right, left = outline[:, :count], outline[:, count + 8 : -8]
    chord = (right[:, -1:] - right[:, :1] + left[:, :1] - left[:, -1:]) / 2
    facing = (-1j * heading(chord) * np.conj(LIGHT)).real
    edge, other = np.where(facing * width > 0, [right, left], [left, right])
    across = other[:, ::-1] - edge
    side_on = _side_on(np.abs(chord), (np.abs(across[:, :1]) + np.abs(across[:, -1:])) / 2)
    share = np.abs(width) * ramp(np.abs(facing), 0, 0.6) * side_on
    return np.concatenate([edge, (edge + across * share * _CRESCENTS[count])[:, ::-1]], axis=1)


def _outline(ovals: list[Oval], bent: np.ndarray) -> Curves:
    first, *between, last = ovals
    chord = last.centre - first.centre
    length, across = np.abs(chord) + TINY, -1j * heading(chord)
    near, far = np.abs(first.stretch(across)), np.abs(last.stretch(across))
    sine = np.clip((near - far) / length, -0.999, 0.999)
    lean = np.sqrt(1 - sine**2) + 1j * sine
    normals = np.array([across * lean, -across * lean.conj()])  # of the right side and the left
    pull = _side_on(length, near + far) * bent
    leaving, arriving = first.towards(normals), last.towards(normals)
    start, end = first.centre + first.stretch(leaving), last.centre + last.stretch(arriving)
    side = [start]
    for share, oval in zip(
        (1 / 3, 2 / 3) if len(between) == 2 else (0.2, 0.5, 0.8), between, strict=True
    ):
        straight = start + share * (end - start)
        side.append(straight + (oval.edge(normals) - straight) * pull)
    if len(between) == 3:
        _, before, middle, after = side
        early, late = np.abs(middle - before), np.abs(after - middle)
        tangent = 0.55 * (after - before) / (early + late + TINY)
        side[2:3] = middle - early * tangent, middle, middle, middle + late * tangent
    right, left = np.array([*side, end]).swapaxes(0, 1)
    points = [*right, *_cap(last, *arriving), *left[::-1], *_cap(first, *leaving[::-1])]
    return np.array(points).T


def _side_on(length: Numbers, width: Numbers) -> Numbers:
    """0 for a solid seen end on, where a muscle's bulge would stick out as a spike."""
    return ramp(length / (width + TINY), 0.2, 0.9)


def _joined(ovals: list[Oval], spans: list[slice]) -> Oval:
    centres = np.concatenate([oval.centre for oval in ovals])
    radii, squashes = np.empty(centres.shape), np.empty_like(centres)
    for span, oval in zip(spans, ovals, strict=True):
        _, radii[span], squashes[span] = oval
    return Oval(centres, radii, squashes)


def _cap(oval: Oval, start: Points, end: Points) -> list[Points]:
    return oval.arc(start, np.angle(end / start) % (2 * np.pi))
