"""A posed figure, and the flat pieces that it is painted in."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from intellidance.motion.skeleton import Joint, Poses
from intellidance.stage.drawing.solids import (
    Curves,
    Numbers,
    Oval,
    Vectors,
    cross,
    dot,
    ellipse,
    flat,
    ramp,
    unit,
)
from intellidance.stage.drawing.sweeps import Sweep

Paint: TypeAlias = Literal[
    "skin", "face", "hair", "top", "legs", "skirt", "whites", "lashes", "lips", "glow"
]
Length: TypeAlias = float | Vectors  # one for all frames, or a column

DOWN = np.array([0.0, -1.0, 0.0])
HEM = 0.002  # the half height of an oval that stands for a flat ring
HEAD_SIZE = 1.07  # a little over life size, so that the gaze reads from afar
JUST = 1e-6  # a step in depth so small that no other piece comes between


class Patch(NamedTuple):
    """One path in one colour. Greater `depth` is painted later.

    Like parts are worked out together, one's frames after another's. A `depth` for both sides
    makes a path for each; shapes with more rows than `depth` all go in the same path.
    """

    paint: Paint
    shapes: Sequence[Curves | Sweep]
    depth: Numbers
    shade: Numbers | float = 0.0  # 1 for a limb on the far side
    edge: Numbers | float | None = None  # only this share of each sweep is drawn: see `crescent`
    inner: bool = False  # no part of the silhouette


def rounded(piece: Patch, metal: bool, width: float = 0.36) -> list[Patch]:
    """A piece, and the shadow along its first sweep. Metal has a gleam instead."""
    edge = Patch(piece.paint, piece.shapes[:1], piece.depth + JUST / 10, piece.shade, inner=True)
    return [piece, edge._replace(edge=width if metal else -width)]


class Axes(NamedTuple):
    """A part of the body: where it is and how it is turned."""

    origin: Vectors
    left: Vectors
    up: Vectors
    ahead: Vectors

    @classmethod
    def facing(cls, origin: Vectors, up: Vectors, ahead: Vectors) -> "Axes":
        up = unit(up)
        left = unit(cross(up, ahead))
        return cls(origin, left, up, cross(left, up))

    def way(self, left: Length, up: Length, ahead: Length) -> Vectors:
        return left * self.left + up * self.up + ahead * self.ahead

    def at(self, left: Length, up: Length, ahead: Length) -> Vectors:
        return self.origin + self.way(left, up, ahead)

    def oval(self, up: float, ahead: float, wide: float, tall: float, deep: float) -> Oval:
        """An ellipsoid on the part's middle plane."""
        origin, *axes = flat(np.array(self))
        centre = origin + up * axes[1] + ahead * axes[2]
        return ellipse(centre, np.array([wide * axes[0], tall * axes[1], deep * axes[2]]))

    def repeated(self, times: int) -> "Axes":
        return Axes(*np.concatenate([np.array(self)] * times, axis=1))

    def sides(self) -> "Axes":
        """For the left side and then the right, with `left` pointing outwards on each."""
        both = self.repeated(2)
        both.left[len(self.left) :] *= -1
        return both


class Anatomy:
    """Joints in body heights, z towards the viewer, with the axes of the trunk and the head."""

    def __init__(self, joints: Poses) -> None:
        self._joints = joints

    def __getitem__(self, joint: str) -> Vectors:
        return self._joints[:, Joint[joint]]

    def limbs(self, joints: str) -> list[Vectors]:
        """Each of these joints on the left in every frame, and then on the right."""
        return [np.concatenate([self[f"L_{name}"], self[f"R_{name}"]]) for name in joints.split()]

    def off_the_floor(self, points: Vectors) -> Vectors:
        """Loose things rest on the floor if the body lies there, with its chest near its lowest."""
        lowest = self._joints[..., 1].min(axis=1, keepdims=True)
        lowest -= 0.2 * ramp(self["CHEST"][:, 1:2] - lowest, 0.12, 0.22)
        return np.asarray(points - DOWN * np.maximum(lowest - points[..., 1:2], 0))

    @cached_property
    def pelvis(self) -> Axes:
        up = self["WAIST"] - self["PELVIS"]
        return Axes.facing(self["PELVIS"], up, cross(self["L_HIP"] - self["R_HIP"], up))

    @cached_property
    def waist(self) -> Axes:
        ahead = self.pelvis.ahead + self.chest.ahead
        return Axes.facing(self["WAIST"], self["CHEST"] - self["PELVIS"], ahead)

    @cached_property
    def chest(self) -> Axes:
        ahead = self["BREAST"] - self["CHEST"]
        return Axes.facing(self["CHEST"], self["NECK"] - self["WAIST"], ahead)

    @cached_property
    def collar(self) -> Axes:
        ahead = self["BREAST"] - self["CHEST"]
        return Axes.facing(self["NECK"], self["NECK"] - self["CHEST"], ahead)

    @cached_property
    def head(self) -> Axes:
        head = self["HEAD"]
        _, *turned = Axes.facing(head, self["CROWN"] - head, self["NOSE"] - head)
        return Axes(head, *(HEAD_SIZE * axis for axis in turned))


def between(start: Vectors, end: Vectors, share: Length) -> Vectors:
    return start + (end - start) * share


def twice(values: np.ndarray) -> np.ndarray:
    """The same for the left side and the right."""
    return np.concatenate([values, values])


def trailing(earlier: Vectors, now: Vectors, reach: float) -> Vectors:
    """The way back to where a point was: under 1 long, and 0.7 if that is `reach` away."""
    back = (earlier - now) / reach
    return np.asarray(back / np.sqrt(1 + dot(back, back)))
