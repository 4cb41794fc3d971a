"""The body's joints, and the count that everyone dances to.

Lengths are in body heights. On stage, x runs to the audience's right, y up from the floor and z
towards the audience. Facing 0 looks at the audience and 90 degrees looks along +x.
"""

from enum import IntEnum
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

COUNT = 0.5  # seconds
BAR = 4 * COUNT

Poses: TypeAlias = NDArray[np.float64]  # (frames, len(Joint), 3)


class Joint(IntEnum):
    """Points on the body. Left and right are the dancer's own; facing 0, left is at +x."""

    PELVIS = 0  # midway between the hips
    WAIST = 1
    CHEST = 2
    NECK = 3  # its base
    HEAD = 4  # the centre of the skull
    CROWN = 5
    NOSE = 6  # straight ahead of HEAD, so it gives the gaze
    BREAST = 7  # on the breastbone, straight ahead of CHEST; marks are pinned here
    L_SHOULDER = 8
    L_ELBOW = 9
    L_WRIST = 10
    L_PALM = 11
    L_FINGER = 12
    R_SHOULDER = 13
    R_ELBOW = 14
    R_WRIST = 15
    R_PALM = 16
    R_FINGER = 17
    L_HIP = 18
    L_KNEE = 19
    L_ANKLE = 20
    L_HEEL = 21
    L_BALL = 22
    L_TOE = 23
    R_HIP = 24
    R_KNEE = 25
    R_ANKLE = 26
    R_HEEL = 27
    R_BALL = 28
    R_TOE = 29


def _standing() -> NDArray[np.float64]:
    axis = [
        (0, 0.530, 0), (0, 0.625, 0), (0, 0.735, 0), (0, 0.835, 0),
        (0, 0.935, 0.004), (0, 1.0, 0.004), (0, 0.935, 0.054), (0, 0.735, 0.055),
    ]  # fmt: skip
    arm = [(0.092, y, 0) for y in (0.808, 0.643, 0.498, 0.458, 0.403)]
    leg = [
        (0.048, y, z)
        for y, z in (
            (0.530, 0), (0.285, 0), (0.045, 0), (0.015, -0.018), (0.011, 0.075), (0.007, 0.112)
        )
    ]  # fmt: skip
    mirror = np.array([-1, 1, 1])
    return np.concatenate([axis, arm, arm * mirror, leg, leg * mirror])


REST = _standing()  # upright at the origin, facing 0, arms hanging; it fixes the bone lengths
