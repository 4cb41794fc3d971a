"""A step's keys: its sub-movement with other arms, at another size, or to the other side."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from intellidance.motion.cues import Step
from intellidance.motion.keyframes import keys as k
from intellidance.motion.keyframes.keys import Keys
from intellidance.motion.steps import captures, repertoire
from intellidance.motion.steps.notation import SubMovement, arm_angles, read_piece

_ARMS = (
    "fifth", "wing", "hip", "vee", "forward", "cactus", "low-vee", "nape", "first", "behind",
)  # fmt: skip
SHAPES = len(_ARMS)
_BENDS = np.radians([0, 24, -24])
VARIATIONS = SHAPES**2 * len(_BENDS)  # besides 0, the sub-movement as written


@lru_cache(maxsize=1024)
def piece_of(step: Step) -> SubMovement:
    if step.capture:
        return captures.outline(step)
    piece = (
        read_piece(step.source, step.name) if step.source else repertoire.sub_movement(step.name)
    )
    keys = piece.keys.copy()
    if step.variation:
        _vary(keys, step.variation - 1)
    for index, other in enumerate(step.together):
        _join_in(keys, piece_of(other).keys, sides=[0, 1] if index == 0 else [index % 2])
    if abs(step.size) < 1:
        shrink(keys, 0.4 + 0.6 * abs(step.size))
    if step.mirrored != (step.size < 0):
        keys = k.mirrored(keys)
    return replace(piece, keys=keys)


def _vary(keys: Keys, number: int) -> None:
    """Give it other arms, which open from `gathered`. Successive numbers differ in both arms."""
    left, apart = number % SHAPES, number // SHAPES
    shape = np.transpose([arm_angles(_ARMS[index % SHAPES]) for index in (left, left + apart)])
    gathered = np.transpose([arm_angles("gathered")] * 2)
    times = keys[:, k.TIME]
    opened = np.interp(times, [times[0], (times[0] + times[-1]) / 2, times[-1]], [0.45, 0.92, 1])
    keys[:, k.ARMS] = gathered + opened[:, None, None] * (shape - gathered)
    keys[times < 0.2, k.ARMS.min() : k.ARMS.max() + 1] = np.nan
    upright = np.isnan(keys[:, k.Y])
    keys[:, k.SIDE] += _BENDS[number // SHAPES**2 % len(_BENDS)] * opened * upright


def _join_in(keys: Keys, other: Keys, sides: list[int]) -> None:
    """Take the other gesture's arms and head, and add the twist and side bend of its spine."""
    other = other.copy()
    k.fill_passing(other)
    moments = np.interp(keys[:, k.TIME], keys[[0, -1], k.TIME], other[[0, -1], k.TIME])
    for column in (*k.ARMS[:, sides].ravel(), *k.HEAD):
        keys[:, column] = np.interp(moments, other[:, k.TIME], other[:, column])
    for column in (k.SIDE, k.TWIST):
        added = 0.6 * np.interp(moments, other[:, k.TIME], other[:, column])
        keys[:, column] = (keys[:, column] + added).clip(-0.9, 0.9)


def shrink(keys: Keys, size: float) -> None:
    limbs = np.concatenate([k.ARM_OUT, k.ARM_AHEAD, k.LEG_OUT, k.LEG_AHEAD, k.KNEE])
    upright = np.isnan(keys[:, [k.Y]])  # a body on the floor must stay as it lies
    keys[:, np.concatenate([k.TRUNK, k.HEAD, limbs])] *= np.where(upright, size, 1)
