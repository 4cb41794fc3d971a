"""Our skeleton in a capture's poses: its directions, with our bone lengths."""

from itertools import pairwise

import numpy as np
from scipy.spatial.transform import Rotation

from intellidance.motion.bvh.capture import Array, Capture, Posed
from intellidance.motion.bvh.names import lineage
from intellidance.motion.skeleton import REST, Joint, Poses

LEG = float(REST[Joint.L_HIP, 1] - REST[Joint.L_ANKLE, 1])


class Rig:
    """How one capture's skeleton, axes and units correspond to ours."""

    def __init__(self, capture: Capture, joints: dict[str, int]) -> None:
        self._capture, self._joints = capture, joints
        rest = capture.at_rest()
        at = {name: rest[index] for name, index in joints.items()}
        self._own = _axes(at["L_hip"] - at["R_hip"], at["head"] - at["L_hip"] / 2 - at["R_hip"] / 2)
        self._rest = {name: self._own @ place for name, place in at.items()}
        leg = np.linalg.norm([at["L_hip"] - at["L_knee"], at["L_knee"] - at["L_ankle"]], axis=1)
        self._scale = LEG / leg.sum()
        sample = capture.at(np.linspace(1, len(capture.rows) - 1, 120))
        self._world = self._upright(sample)
        self._soles = {side: self._sole(sample, side) for side in "LR"}
        opening = capture.at(np.arange(min(3.0, len(capture.rows))))
        moves = np.linalg.norm(np.diff(opening.places, axis=1), axis=2).max(0) * self._scale
        # Many captures open with a T-pose, which shows how the trunk stands when it is straight.
        self.first_frame = int(len(moves) == 2 and moves[0] > 0.1 + 4 * moves[1])
        self._straight = np.tile(np.eye(3), (len(rest), 1, 1))
        if self.first_frame:
            self._straight = opening.turns[joints["pelvis"], 0].T @ opening.turns[:, 0]

    def _upright(self, posed: Posed) -> Array:
        """The world's axes are the skeleton's, unless the dancer is then never on their feet."""
        trunk = _unit(posed.places[self._joints["head"]] - posed.places[self._joints["pelvis"]])
        if (trunk @ self._own[1] > 0.7).mean() > 0.1:
            return self._own
        up = _nearest_axis(trunk.mean(0))
        return _axes(np.roll(up, 1), up)

    def _sole(self, posed: Posed, side: str) -> Array:
        """How our foot sits on the capture's, so that it is flat when the ankle is lowest."""
        shin = self._rest[f"{side}_ankle"] - self._rest[f"{side}_knee"]
        splay = Rotation.from_rotvec([0, 0, np.arctan2(shin[0], -shin[1])])
        ankle = self._joints[f"{side}_ankle"]
        heights = posed.places[ankle] @ self._world[1]
        planted = posed.turns[ankle, heights <= np.percentile(heights, 25)]
        up = np.median(self._world[1] @ planted @ self._own.T, axis=0)
        tilt, _ = Rotation.align_vectors(up, splay.apply([0, 1, 0]))
        # Any more than this is a foot that is never flat, and not a skeleton's quirk.
        return np.asarray((tilt * splay if tilt.magnitude() < 0.5 else splay).as_matrix())

    def poses(self, frames: Array) -> Poses:
        posed = self._capture.at(frames)
        at = {name: posed.places[i] @ self._world.T for name, i in self._joints.items()}
        poses = np.empty((len(frames), len(Joint), 3))
        poses[:, Joint.PELVIS] = (at["L_hip"] + at["R_hip"]) / 2 * self._scale
        self._trunk(poses, posed)
        for side in "LR":
            for names in (("shoulder", "elbow", "wrist"), ("hip", "knee", "ankle")):
                for start, end in pairwise(names):
                    a, b = f"{side}_{start}", f"{side}_{end}"
                    _aim(poses, Joint[a.upper()], Joint[b.upper()], at[b] - at[a])
            self._hand_and_foot(poses, posed, side)
        return poses

    def _trunk(self, poses: Poses, posed: Posed) -> None:
        bones, joints = self._capture.bones, self._joints
        spine = [i for i in lineage(bones, joints["chest"]) if i >= joints["pelvis"]]
        neck = [i for i in lineage(bones, joints["head"]) if i >= joints["chest"]]

        def turn(*chain: int) -> Array:
            turns = posed.turns[list(chain)] @ self._straight[list(chain), None].swapaxes(-1, -2)
            left, _, right = np.linalg.svd(turns.mean(0))  # the nearest rotation to their mean
            return np.asarray(self._world @ left @ right @ self._own.T)

        _carry(poses, turn(joints["pelvis"]), "PELVIS", "WAIST", "L_HIP", "R_HIP")
        _carry(poses, turn(*spine), "WAIST", "CHEST")
        _carry(poses, turn(spine[0]), "CHEST", "NECK", "BREAST", "L_SHOULDER", "R_SHOULDER")
        _carry(poses, turn(*neck), "NECK", "HEAD")
        _carry(poses, turn(joints["head"]), "HEAD", "CROWN", "NOSE")

    def _hand_and_foot(self, poses: Poses, posed: Posed, side: str) -> None:
        def turn(joint: str) -> Array:
            return np.asarray(self._world @ posed.turns[self._joints[joint]] @ self._own.T)

        forearm = self._rest[f"{side}_wrist"] - self._rest[f"{side}_elbow"]
        hand = turn(f"{side}_wrist") @ forearm
        for joint in ("PALM", "FINGER"):
            _aim(poses, Joint[f"{side}_WRIST"], Joint[f"{side}_{joint}"], hand)
        foot = (f"{side}_{joint}" for joint in ("ANKLE", "HEEL", "BALL", "TOE"))
        _carry(poses, turn(f"{side}_ankle") @ self._soles[side], *foot)


def _carry(poses: Poses, turn: Array, parent: str, *children: str) -> None:
    for child in children:
        offset = REST[Joint[child]] - REST[Joint[parent]]
        poses[:, Joint[child]] = poses[:, Joint[parent]] + turn @ offset


def _aim(poses: Poses, parent: Joint, child: Joint, way: Array) -> None:
    poses[:, child] = poses[:, parent] + _unit(way) * np.linalg.norm(REST[child] - REST[parent])


def _axes(left: Array, up: Array) -> Array:
    left, up = _nearest_axis(left), _nearest_axis(up)
    return np.array([left, up, np.cross(left, up)])


def _nearest_axis(way: Array) -> Array:
    return np.asarray(np.eye(3)[np.abs(way).argmax()] * np.sign(way))


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))
