"""Gestures, and the waiting that follows them: breath and shifts of weight, no two alike."""

import random
from collections.abc import Iterator
from math import atan2, copysign, hypot, radians

import numpy as np

from intellidance.motion import footwork, repertoire
from intellidance.motion import keys as k
from intellidance.motion.cues import MACHINE, Gesture
from intellidance.motion.keys import Keys
from intellidance.motion.phrases import MARGIN

_WAITS = ("wait-easy", "wait-hip", "wait-behind", "wait-turned-out")
_ONGOING = ("wait", "clump", "consider")
_MACHINES_OWN = ("consider", "point", "guess", "wince", "pin")
_SETTLING = 0.5  # seconds to a first key


def gesture_keys(cue: Gesture) -> Keys:
    """Around the origin, turned to whom it is for."""
    rng = random.Random(cue.manner)
    aim = _aim(cue)
    last = max(cue.seconds - MARGIN, 0.6 * cue.seconds)
    done = k.blank(0)
    if cue.name not in _ONGOING:
        name = "machine-bow" if (cue.name, cue.manner) == ("bow", MACHINE) else cue.name
        done = repertoire.piece("gestures", name).keys
        done = done[done[:, k.TIME] <= last + 1e-6]
    resume = done[-1, k.TIME] + 0.6 if len(done) > 1 else min(_SETTLING, 0.7 * last)
    pieces = [done] if len(done) > 1 else []
    other_side = rng.random() < 0.5
    if resume < last:
        pieces.append(_waiting(_idle(cue, rng), resume, last, rng))
    keys = np.concatenate(pieces)
    k.fill_passing(keys)
    if aim < 0 or (aim == 0 and other_side and cue.manner != MACHINE):
        keys = k.mirrored(keys)
    # Like any performer, turn only partly from the audience, and look the rest of the way.
    cheat = 0.0 if cue.name == "pin" else copysign(min(0.35 * abs(aim), radians(45)), aim)
    keys[:, k.FACING] += aim - cheat
    keys[:, [k.TWIST, k.TURN]] += cheat * np.array([0.35, 0.55])
    return footwork.set_down([keys])


def _aim(cue: Gesture) -> float:
    if cue.toward is None:
        return 0.0
    across, ahead = cue.toward[0] - cue.at[0], cue.toward[1] - cue.at[1]
    return atan2(across, ahead) if hypot(across, ahead) > 1e-6 else 0.0


def _idle(cue: Gesture, rng: random.Random) -> str:
    if cue.name in ("clump", "consider"):
        return cue.name
    if cue.manner == MACHINE or cue.name in _MACHINES_OWN:
        return "machine-wait"
    return _WAITS[cue.manner % len(_WAITS)]


def _waiting(name: str, start: float, last: float, rng: random.Random) -> Keys:
    """The piece round and round at the performer's own pace, with a key on the last moment."""
    piece = repertoire.piece("gestures", name)
    gaps = np.diff(piece.keys[:, k.TIME], append=piece.seconds + piece.keys[0, k.TIME])

    def moments(index: int, time: float) -> Iterator[tuple[int, float]]:
        while True:
            yield index, time
            index, time = (index + 1) % len(gaps), time + gaps[index] * rng.uniform(0.8, 1.25)

    taken = []
    for index, time in moments(0 if name == "consider" else rng.randrange(len(gaps)), start):
        taken.append((index, time))
        if time > last - 0.3 and len(taken) > 1:
            break
    keys = piece.keys[[index for index, _ in taken]]
    keys[:, k.TIME] = [time for _, time in taken]
    k.fill_passing(keys)
    share = min(1.0, (last - keys[-2, k.TIME]) / (keys[-1, k.TIME] - keys[-2, k.TIME]))
    keys[-1] = keys[-2] + share * (keys[-1] - keys[-2])
    keys[-1, k.TIME] = last
    return keys
