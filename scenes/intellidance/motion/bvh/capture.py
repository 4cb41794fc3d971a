"""A capture as it stands: its own joints, units and axes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation, Slerp

from intellidance.motion.keyframes.keys import Array


class Bone(NamedTuple):
    name: str  # empty for an end site
    parent: int  # -1 for the root; parents come first
    offset: Array
    channels: dict[str, int]  # such as "Xrotation", with its column, in the file's order


class Posed(NamedTuple):
    """Every bone in the world, over some frames."""

    places: Array  # (bones, frames, 3)
    turns: Array  # (bones, frames, 3, 3)


class Capture(NamedTuple):
    bones: list[Bone]
    rows: Array  # (frames, channels)
    frame_time: float

    def at(self, frames: Array) -> Posed:
        """The pose at these frame numbers, which may fall between frames."""
        keys = np.unique([np.floor(frames), np.ceil(frames)]).astype(int)
        places = np.zeros((len(self.bones) + 1, len(frames), 3))
        turns = np.tile(np.eye(3), (*places.shape[:2], 1, 1))  # the last is the root's parent
        for i, bone in enumerate(self.bones):
            offset = self._offsets(bone, keys, frames)
            places[i] = places[bone.parent] + np.einsum("fij,fj->fi", turns[bone.parent], offset)
            turns[i] = turns[bone.parent] @ self._turn(bone, keys, frames)
        return Posed(places[:-1], turns[:-1])

    def at_rest(self) -> Array:
        """Where the bones are when none is turned."""
        places, last = np.zeros((len(self.bones) + 1, 3)), np.array([len(self.rows) - 1])
        for i, bone in enumerate(self.bones):
            places[i] = places[bone.parent] + self._offsets(bone, last, last * 1.0)[0]
        return places[:-1]

    def _offsets(self, bone: Bone, keys: NDArray[np.int_], frames: Array) -> Array:
        """Position channels replace the offset. Where they stay near 0, they add to it."""
        offsets = np.tile(bone.offset, (len(frames), 1))
        axes = [axis for axis in range(3) if f"{'XYZ'[axis]}position" in bone.channels]
        columns = [bone.channels[f"{'XYZ'[axis]}position"] for axis in axes]
        adds = np.linalg.norm(self.rows[:, columns].mean(0)) < 0.1 * np.linalg.norm(bone.offset)
        for axis, column in zip(axes, columns, strict=True):
            moved = np.interp(frames, keys, self.rows[keys, column])
            offsets[:, axis] = moved + adds * bone.offset[axis]
        return offsets

    def _turn(self, bone: Bone, keys: NDArray[np.int_], frames: Array) -> Array:
        axes = {name[0]: column for name, column in bone.channels.items() if "rot" in name}
        if not axes:
            return np.eye(3)
        angles = self.rows[keys][:, list(axes.values())]
        turn = Rotation.from_euler("".join(axes), angles, degrees=True)
        return np.asarray((Slerp(keys, turn)(frames) if len(keys) > 1 else turn).as_matrix())
