"""Our skeleton in a capture's poses: its directions, with our bone lengths."""

from itertools import pairwise

import numpy as np

from intellidance.motion.bvh.capture import Capture, Posed
from intellidance.motion.bvh.fitting import Fitting, unit
from intellidance.motion.bvh.names import lineage
from intellidance.motion.keyframes.keys import Array
from intellidance.motion.skeleton import REST, Joint, Poses

LEG = float(REST[Joint.L_HIP, 1] - REST[Joint.L_ANKLE, 1])


class Rig:
    def __init__(self, capture: Capture, joints: dict[str, int]) -> None:
        self._capture, self._joints = capture, joints
        self._fit = Fitting(capture, joints)

    def poses(self, frames: Array) -> Poses:
        """Frames outside the movement give its first pose or its last."""
        posed = self._capture.at(frames.clip(self._fit.first_frame, len(self._capture.rows) - 1))
        at = {name: posed.places[i] @ self._fit.world.T for name, i in self._joints.items()}
        poses = np.empty((len(frames), len(Joint), 3))
        poses[:, Joint.PELVIS] = (at["L_hip"] + at["R_hip"]) / 2 * LEG / self._fit.leg
        self._trunk(poses, posed)
        for side in "LR":
            for names in (("shoulder", "elbow", "wrist"), ("hip", "knee", "ankle")):
                for start, end in pairwise(names):
                    a, b = f"{side}_{start}", f"{side}_{end}"
                    _aim(poses, Joint[a.upper()], Joint[b.upper()], at[b] - at[a])
            self._hand_and_foot(poses, posed, side)
        return poses

    def _trunk(self, poses: Poses, posed: Posed) -> None:
        pelvis, chest, head = (self._joints[name] for name in ("pelvis", "chest", "head"))

        def between(lower: int, upper: int) -> list[int]:
            below, above = (lineage(self._capture.bones, bone) for bone in (lower, upper))
            return [lower, *(bone for bone in above if bone not in below)]

        def turn(*chain: int) -> Array:
            turns = posed.turns[list(chain)] @ self._fit.bones[list(chain), None].swapaxes(-1, -2)
            left, _, right = np.linalg.svd(turns.mean(0))  # the nearest rotation to their mean
            return np.asarray(self._fit.world @ left @ right)

        _carry(poses, turn(pelvis), "PELVIS", "WAIST", "L_HIP", "R_HIP")
        _carry(poses, turn(*between(pelvis, chest)), "WAIST", "CHEST")
        _carry(poses, turn(chest), "CHEST", "NECK", "BREAST", "L_SHOULDER", "R_SHOULDER")
        _carry(poses, turn(*between(chest, head)), "NECK", "HEAD")
        _carry(poses, turn(head), "HEAD", "CROWN", "NOSE")

    def _hand_and_foot(self, poses: Poses, posed: Posed, side: str) -> None:
        def turn(joint: str) -> Array:
            return np.asarray(self._fit.world @ posed.turns[self._joints[f"{side}_{joint}"]])

        hand = turn("wrist") @ (self._fit.rest[f"{side}_wrist"] - self._fit.rest[f"{side}_elbow"])
        for joint in ("PALM", "FINGER"):
            _aim(poses, Joint[f"{side}_WRIST"], Joint[f"{side}_{joint}"], hand)
        foot = (f"{side}_{joint}" for joint in ("ANKLE", "HEEL", "BALL", "TOE"))
        _carry(poses, turn("ankle") @ self._fit.soles[side].T, *foot)


def _carry(poses: Poses, turn: Array, parent: str, *children: str) -> None:
    for child in children:
        offset = REST[Joint[child]] - REST[Joint[parent]]
        poses[:, Joint[child]] = poses[:, Joint[parent]] + turn @ offset


def _aim(poses: Poses, parent: Joint, child: Joint, way: Array) -> None:
    poses[:, child] = poses[:, parent] + unit(way) * np.linalg.norm(REST[child] - REST[parent])
