"""Gestures, and the waiting that follows them: breath and shifts of weight, no two alike."""

import random
from math import atan2, copysign, hypot, radians

import numpy as np

from intellidance.motion.body import footwork
from intellidance.motion.cues import MACHINE, Gesture
from intellidance.motion.keyframes import keys as k
from intellidance.motion.keyframes.keys import Keys
from intellidance.motion.steps import repertoire
from intellidance.motion.steps.phrases import last_key_time

_WAITS = ("wait-easy", "wait-hip", "wait-behind", "wait-turned-out", "wait-folded")
_ONGOING = ("wait", "clump", "consider")
_MACHINES_OWN = ("consider", "point", "guess", "wince", "delight", "pin", "remark", "speak")
# The share of the turn towards a partner that the head makes and the body does not. It is small
# for a pin, which must reach, and larger where a mark or the face should be seen.
_OPENNESS = {"pin": 0.2, "marked": 0.55, "consider": 0.55, "wince": 0.75, "delight": 0.75}
_SETTLING = 0.6  # seconds to get into a waiting pose
_RETURNING = 0.9  # and at least, to drift back to it
_WANDERING = 0.45  # of its usual looking about, for a head that has someone to look at
_BREATH = radians(1.5)


def gesture_keys(cue: Gesture) -> Keys:
    """Around the origin, turned to whom it is for. One that has too little time is broken off."""
    last = last_key_time(cue.seconds)
    parts = []
    if cue.name not in _ONGOING:
        name = "machine-bow" if (cue.name, cue.manner) == ("bow", MACHINE) else cue.name
        keys = repertoire.piece("gestures", name).keys
        in_time = (keys[:, k.TIME] <= last + 1e-6) & ~k.airborne(keys)
        keys = keys[: np.flatnonzero(in_time).max(initial=-1) + 1]
        parts += [_turned(keys, cue)] if len(keys) > 1 else []
    resume = parts[0][-1, k.TIME] + _SETTLING if parts else min(_SETTLING, 0.7 * last)
    if not parts or resume < last - 0.15:
        parts.append(_turned(_waiting(cue, resume, last), cue, idle=True))
    return np.concatenate([footwork.set_down([part]) for part in parts])


def _turned(keys: Keys, cue: Gesture, idle: bool = False) -> Keys:
    aim = _aim(cue)
    other_side = aim < 0 or (aim == 0 and cue.manner != MACHINE and cue.manner % 2 == 1)
    keys = k.mirrored(keys) if other_side else keys.copy()
    k.fill_passing(keys)
    if cue.toward and idle:
        keys[:, k.TURN] *= _WANDERING
    # Like any performer, turn only partly from the audience, and look the rest of the way.
    cheat = copysign(min(_OPENNESS.get(cue.name, 0.4) * abs(aim), radians(55)), aim)
    keys[:, k.FACING] += aim - cheat
    keys[:, [k.TWIST, k.TURN]] += cheat * np.array([0.3, 0.7])
    return keys


def _aim(cue: Gesture) -> float:
    if cue.toward is None:
        return 0.0
    across, ahead = cue.toward[0] - cue.at[0], cue.toward[1] - cue.at[1]
    return atan2(across, ahead) if hypot(across, ahead) > 1e-6 else 0.0


def _idle(cue: Gesture) -> str:
    if cue.name in ("clump", "consider"):
        return cue.name
    if cue.manner == MACHINE or cue.name in _MACHINES_OWN:
        return "machine-wait"
    return _WAITS[cue.manner % len(_WAITS)]


def _waiting(cue: Gesture, start: float, last: float) -> Keys:
    """Loop the waiting poses at the performer's own pace.

    The loop starts and ends on the same pose, so that one wait follows another smoothly.
    """
    piece = repertoire.piece("gestures", _idle(cue))
    poses = piece.keys.copy()
    k.fill_passing(poses)
    gaps = np.diff(poses[:, k.TIME], append=piece.seconds + poses[0, k.TIME])
    rng = random.Random(cue.manner)
    home = 0 if cue.manner == MACHINE or cue.name == "consider" else rng.randrange(len(poses))
    order, times = [home], [start]
    while (time := times[-1] + gaps[order[-1]] * rng.uniform(0.7, 1.2)) < last - _RETURNING:
        order.append((order[-1] + 1) % len(poses))
        times.append(time)
    keys = poses[[*order, home]]
    keys[:, k.TIME] = [*times, last]
    keys[[0, -1], k.CHEST] += _BREATH, -_BREATH
    return keys
