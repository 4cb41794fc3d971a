"""A posed figure, and the flat pieces that it is painted in."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from intellidance.motion.skeleton import Joint, Poses
from intellidance.stage.drawing.solids import Curves, Numbers, Oval, Vectors, cross, ellipsoid, unit
from intellidance.stage.drawing.sweeps import Sweep

Paint: TypeAlias = Literal["skin", "face", "hair", "top", "legs", "skirt", "lashes", "lips", "glow"]
Length: TypeAlias = float | Vectors  # one for all frames, or a column

HEM = 0.002  # the half height of an oval that stands for a flat ring
HEAD_SIZE = 1.07  # a little over life size, so that the gaze reads from afar
JUST = 1e-6  # in front by this much, nothing comes between two pieces


class Patch(NamedTuple):
    """One path in one colour. Greater `depth` is painted later."""

    paint: Paint
    shapes: Sequence[Curves | Sweep]
    depth: Numbers
    shade: Numbers | float = 0.0  # 1 for a limb on the far side
    sheen: float = 0.0  # if not 0, only this share of each sweep is drawn: its lit edge
    inner: bool = False  # no part of the silhouette


def lit(
    paint: Paint,
    sweeps: Sequence[Sweep],
    depth: Numbers,
    shade: Numbers | float = 0.0,
    unlit: Sequence[Sweep] = (),
    width: float = 0.36,
) -> list[Patch]:
    """A piece, and the light along its edge."""
    return [
        Patch(paint, [*sweeps, *unlit], depth, shade),
        Patch(paint, sweeps, depth + JUST / 10, shade, sheen=width, inner=True),
    ]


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
        centre = self.at(0, up, ahead)
        return ellipsoid(centre, wide * self.left, tall * self.up, deep * self.ahead)


class Anatomy:
    """Joints in body heights, z towards the viewer, with the axes of the trunk and the head."""

    def __init__(self, joints: Poses) -> None:
        self._joints = joints
        pelvis, waist, chest, neck, head, crown, nose, breast = (joints[:, j] for j in range(8))
        hips_ahead = unit(cross(self["L_HIP"] - self["R_HIP"], waist - pelvis))
        self.pelvis = Axes.facing(pelvis, waist - pelvis, hips_ahead)
        self.chest = Axes.facing(chest, neck - waist, breast - chest)
        self.waist = Axes.facing(waist, chest - pelvis, hips_ahead + self.chest.ahead)
        self.collar = Axes.facing(neck, neck - chest, breast - chest)
        _, *turned = Axes.facing(head, crown - head, nose - head)
        self.head = Axes(head, *(HEAD_SIZE * axis for axis in turned))

    def __getitem__(self, joint: str) -> Vectors:
        return self._joints[:, Joint[joint]]

    def limb(self, side: str, joints: str) -> list[Vectors]:
        return [self[f"{side}_{joint}"] for joint in joints.split()]


def between(start: Vectors, end: Vectors, share: Length) -> Vectors:
    return start + (end - start) * share
