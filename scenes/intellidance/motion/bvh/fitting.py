"""Which way is left, up and ahead, for a capture's world and for each of its bones.

With no bone turned, many skeletons stand in a T-pose, so all their bones share one set of axes.
Others lay each bone along an axis of its own and stand only once they move, so their axes are
found from the poses. Axes are a matrix whose rows are left, up and ahead.
"""

import numpy as np
from scipy.spatial.transform import Rotation

from intellidance.motion.bvh.capture import Capture
from intellidance.motion.bvh.names import lineage
from intellidance.motion.keyframes.keys import Array

_SAMPLES = 120
_Y = np.array([0.0, 1, 0])
_LEG = ("L_hip", "L_knee"), ("L_knee", "L_ankle")
_TOES_DOWN = np.radians(25)  # from the ankle to the toes of a usual flat foot
_STEEPEST_FLAT = np.radians(50)
_QUIRK = 0.5  # radians by which a skeleton's flat foot may be tilted


class Fitting:
    def __init__(self, capture: Capture, joints: dict[str, int]) -> None:
        self._capture, self._joints = capture, joints
        self._posed = capture.at(np.linspace(1, len(capture.rows) - 1, _SAMPLES))
        self._at = {name: self._posed.places[index] for name, index in joints.items()}
        rest = capture.at_rest()
        self.rest = {name: rest[index] for name, index in joints.items()}
        self.leg = sum(_length(self.rest[a] - self.rest[b]) for a, b in _LEG)
        self._left, self._up = _across(self._at), _upwards(self._at)
        self._hand = self._handedness()
        self._stands = self._stands_at_rest()
        self.first_frame = int(self._opens_with_a_t_pose())
        self.bones = self._bone_axes()
        self.world = self._world_axes()
        self.soles = {side: self._sole(side) for side in "LR"}

    def _handedness(self) -> int:
        """-1 for mirrored axes, in which the knees and toes would point backwards."""
        at, ahead = self._at, 0.0
        for side in "LR":
            hip, knee, ankle = (at[f"{side}_{joint}"] for joint in ("hip", "knee", "ankle"))
            lead = knee - (hip + ankle) / 2 + self._toes(side)
            ahead += (lead * np.cross(self._left, unit(hip - ankle))).sum(axis=1).mean()
        return -1 if ahead < -0.1 * self.leg else 1

    def _stands_at_rest(self) -> bool:
        rest, up = self.rest, _nearest_axis(_upwards(self.rest))
        across = [unit(rest[f"L_{joint}"] - rest[f"R_{joint}"]) for joint in ("hip", "shoulder")]
        legs = [unit(rest[f"{side}_hip"] - rest[f"{side}_ankle"]) for side in "LR"]
        return bool(min(across[0] @ across[1], *(way @ up for way in legs)) > 0.8)

    def _opens_with_a_t_pose(self) -> bool:
        opening = self._capture.at(np.arange(min(3.0, len(self._capture.rows))))
        moves = np.linalg.norm(np.diff(opening.places, axis=1), axis=2).max(0) / self.leg
        return bool(len(moves) == 2 and moves[0] > 0.2 + 4 * moves[1])

    def _bone_axes(self) -> Array:
        """Each bone's own axes. Only the trunk's and the head's are used, or need be right."""
        if not self._stands:
            lefts, ups = (_typical(self._posed.turns, way) for way in (self._left, self._up))
            return np.array(list(map(self._snapped, lefts, ups)))
        shared = self._shared_axes()
        if not self.first_frame:
            return np.tile(shared, (len(self._capture.bones), 1, 1))
        # The T-pose shows how the trunk stands when it is straight.
        turns = self._capture.at(np.zeros(1)).turns[:, 0]
        return np.asarray(shared @ turns[self._joints["pelvis"]].T @ turns)

    def _shared_axes(self) -> Array:
        return self._snapped(_across(self.rest), _upwards(self.rest))

    def _world_axes(self) -> Array:
        """Those of the skeleton at rest, or else y up, unless the dancer is then never upright."""
        if self._stands and (self._up @ self._shared_axes()[1] > 0.7).mean() > 0.1:
            return self._shared_axes()
        whole_body = unit(self._at["head"] - (self._at["L_ankle"] + self._at["R_ankle"]) / 2)
        up = _Y if (whole_body @ _Y > 0.85).mean() > 0.1 else _nearest_axis(self._up.mean(0))
        return self._snapped(np.roll(up, 1), up)

    def _sole(self, side: str) -> Array:
        """The foot's axes, such that it is flat when the dancer stands lowest on it."""
        ankle, up = self._joints[f"{side}_ankle"], self.world[1]
        usual, at = self._usual_sole(side), self._at[f"{side}_ankle"]
        under_the_knee = unit(self._at[f"{side}_knee"] - at) @ up > 0.6
        if not under_the_knee.any():
            return usual
        planted = under_the_knee & (at @ up <= np.percentile((at @ up)[under_the_knee], 25))
        level = _typical(self._posed.turns[ankle, planted], up)
        tilt, _ = Rotation.align_vectors(level, usual[1])
        toes = self._toes(side)[planted]
        drop, reach = np.median(-toes @ up), np.median(np.linalg.norm(toes, axis=1))
        # Otherwise this is a foot that is never flat, as in a dance on tiptoe.
        if tilt.magnitude() < _QUIRK or 0 < drop < reach * np.sin(_STEEPEST_FLAT):
            return np.asarray(tilt.apply(usual))
        return usual

    def _usual_sole(self, side: str) -> Array:
        knee, ankle = f"{side}_knee", f"{side}_ankle"
        if self._stands:
            shin = self._shared_axes() @ (self.rest[ankle] - self.rest[knee])
            splay = Rotation.from_rotvec([0, 0, np.arctan2(shin[0], -shin[1])])
            return np.asarray(splay.as_matrix().T @ self._shared_axes())
        turns = self._posed.turns[self._joints[ankle]]
        shin, left = (
            _typical(turns, way) for way in (self._at[knee] - self._at[ankle], self._left)
        )
        toes = _typical(turns, self._toes(side))
        if _length(toes) < 0.05 * self.leg:
            return self._axes(left, shin)
        if _length(square := np.cross(unit(shin), unit(toes))) > 0.3:
            left = self._hand * square  # which holds for a foot that is turned out, too
        pitched = self._axes(left, self._hand * np.cross(toes, left))
        return np.asarray(Rotation.from_rotvec([_TOES_DOWN, 0, 0]).as_matrix() @ pitched)

    def _toes(self, side: str) -> Array:
        """From the ankle to the far end of the foot, in each pose; zero if the file has none."""
        bones, ankle = self._capture.bones, self._joints[f"{side}_ankle"]
        foot = [index for index in range(ankle, len(bones)) if ankle in lineage(bones, index)]
        ways = self._posed.places[foot] - self._posed.places[ankle]
        return np.asarray(ways[np.linalg.norm(ways, axis=2).mean(1).argmax()])

    def _axes(self, left: Array, up: Array) -> Array:
        up = unit(up)
        left = unit(left - up * (left @ up))
        return np.array([left, up, self._hand * np.cross(left, up)])

    def _snapped(self, left: Array, up: Array) -> Array:
        up = _nearest_axis(up)
        return self._axes(_nearest_axis((left + 1e-9) * (up == 0)), up)


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def _length(vector: Array) -> np.floating:
    return np.linalg.norm(vector)


def _across(at: dict[str, Array]) -> Array:
    return unit(at["L_hip"] - at["R_hip"] + at["L_shoulder"] - at["R_shoulder"])


def _upwards(at: dict[str, Array]) -> Array:
    return unit(at["head"] - (at["L_hip"] + at["R_hip"]) / 2)


def _typical(turns: Array, ways: Array) -> Array:
    """The median of these world directions in the axes of a bone with these turns."""
    return np.asarray(np.median((ways[..., None, :] @ turns)[..., 0, :], axis=-2))


def _nearest_axis(way: Array) -> Array:
    axis = np.abs(way).argmax()
    return np.asarray(np.eye(3)[axis] * np.copysign(1, way[axis]))
