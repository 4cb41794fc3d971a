"""Key poses as the rows of one table. Angles are in radians; NaN leaves a value to be worked out.

A place on the floor is the complex number z + ix, so multiplying by exp(i·facing) turns it.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]
Keys: TypeAlias = Array  # (keys, WIDTH)

TIME, X, Y, Z, FACING = range(5)  # X, Y and Z are the pelvis
ACROSS, TRAVEL, SHIFT_LEFT, SHIFT_AHEAD, WEIGHT, SPOT, GRAVITY = range(5, 12)
TILT, LEAN, HIPS, CURVE, SIDE, TWIST, CHEST, NOD, TURN, COCK = range(12, 22)

# A limb's channel is a pair of columns, left then right. OUT and AHEAD are its swing from hanging.
_PAIRS = np.arange(22, 54).reshape(-1, 2)
ARM_OUT, ARM_AHEAD, ARM_TWIST, ELBOW, WRIST = _PAIRS[:5]
LEG_OUT, LEG_AHEAD, KNEE, TURNOUT, POINT, RISE = _PAIRS[5:11]
# A held foot is given by the place of its ball, any other by its leg's angles.
BALL_X, BALL_Y, BALL_Z, HELD, PLANTED = _PAIRS[11:]
WIDTH = 54

TRUNK = np.arange(TILT, NOD)
HEAD = np.arange(NOD, COCK + 1)
ARMS = _PAIRS[:5]
LEGS = _PAIRS[5:]
UPPER = np.concatenate([TRUNK, HEAD, ARMS.ravel()])
SIDES = np.array([1.0, -1.0])

_LATERAL = [X, FACING, ACROSS, SHIFT_LEFT, WEIGHT, LEAN, HIPS, SIDE, TWIST, TURN, COCK, *BALL_X]


def blank(count: int) -> Keys:
    """Keys whose pelvis is still to be placed."""
    keys = np.zeros((count, WIDTH))
    keys[:, [X, Y, Z]] = np.nan
    keys[:, GRAVITY] = 6.0  # body heights a second squared; less in slow motion
    return keys


def mirrored(keys: Keys) -> Keys:
    other = keys.copy()
    other[:, _PAIRS] = keys[:, _PAIRS[:, ::-1]]
    other[:, _LATERAL] *= -1
    return other


def balls(keys: Keys) -> NDArray[np.complex128]:
    """Where the balls of the feet are, seen from above."""
    return keys[:, BALL_Z] + 1j * keys[:, BALL_X]


def move(keys: Keys, offset: complex) -> None:
    keys[:, [X, *BALL_X]] += offset.imag
    keys[:, [Z, *BALL_Z]] += offset.real


def airborne(keys: Keys) -> NDArray[np.bool_]:
    return np.asarray(~keys[:, PLANTED].any(axis=1))


def fill_passing(keys: Keys) -> None:
    """Put each part of the upper body that a key leaves out on its way between its neighbours."""
    for column in UPPER[np.isnan(keys[:, UPPER]).any(axis=0)]:
        known = ~np.isnan(keys[:, column])
        times, values = keys[known, TIME], keys[known, column]
        keys[:, column] = np.interp(keys[:, TIME], times, values) if known.any() else 0.0
