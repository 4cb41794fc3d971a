"""Curves through settled keys. The spine, arms and head lag, so the body does not move rigidly."""

import numpy as np

from intellidance.motion.body import footwork, rig, weight
from intellidance.motion.keyframes import curves
from intellidance.motion.keyframes import keys as k
from intellidance.motion.keyframes.keys import Array, Keys
from intellidance.motion.skeleton import Poses

_ARM_LAG = 0.05
# Movement starts at the centre and reaches each of these so many seconds later.
_LAGS = (
    (0.03, np.array([k.CURVE, k.SIDE, k.TWIST])),
    (_ARM_LAG, np.array([k.CHEST, *k.ARM_OUT, *k.ARM_AHEAD, *k.ARM_TWIST])),
    (0.09, np.array([*k.HEAD, *k.ELBOW, *k.WRIST])),
)
_HAND_LAG = 0.11
_DELAYED = (*k.ARMS.T, k.HEAD)
_BALLS = np.array([k.BALL_X, k.BALL_Y, k.BALL_Z])


def play(keys: Keys, times: Array, delays: Array) -> Poses:
    """`delays` are the seconds by which each arm and the head are held back at each time."""
    keys = footwork.bridge(keys)
    knots = keys[:, k.TIME]
    slopes = curves.bounded(knots, keys)
    slopes[:, k.UPPER] = curves.flowing(knots, keys[:, k.UPPER])
    slopes[:, _BALLS] *= 1 - keys[:, None, k.PLANTED]
    weight.launch(keys, slopes)
    pose = curves.hermite(knots, keys, slopes, times)
    for lag, columns in _LAGS:
        pose[:, columns] = curves.hermite(knots, keys[:, columns], slopes[:, columns], times - lag)
    hands = curves.hermite(knots, keys, slopes, times - _HAND_LAG)
    for columns, delay in zip(_DELAYED, delays.T, strict=True):
        if delay.any():
            part = knots, keys[:, columns], slopes[:, columns]
            for late, lag in ((pose, _ARM_LAG), (hands, _HAND_LAG)):
                held = curves.hermite(*part, times - lag - delay)
                late[:, columns] += held - curves.hermite(*part, times - lag)
    before, share = curves.locate(knots, times)
    _lift_stepping_feet(pose, keys, before, share)
    return rig.joints(pose, hands, footwork.stationary(keys)[before])


def _lift_stepping_feet(pose: Keys, keys: Keys, before: np.ndarray, share: Array) -> None:
    """A foot that goes from one place on the floor to another peels off and arcs across."""
    planted = keys[:, k.PLANTED]
    stride = abs(np.diff(k.balls(keys), axis=0)) * planted[:-1] * planted[1:]
    size, arc = np.tanh(stride / 0.07)[before], np.sin(np.pi * share)[:, None]
    pose[:, k.BALL_Y] += 0.028 * size * arc * (1.5 * arc / (0.5 + arc))
    pose[:, k.RISE] += size * arc**2 * (0.7 - pose[:, k.RISE]).clip(0)
