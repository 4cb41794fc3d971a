"""A dance that is only being learned: smaller, a little late, and with stalls."""

import numpy as np

from intellidance.motion.cues import Dance
from intellidance.motion.keyframes import curves
from intellidance.motion.keyframes import keys as k
from intellidance.motion.keyframes.keys import Array, Keys
from intellidance.motion.skeleton import COUNT
from intellidance.motion.steps.phrases import MARGIN
from intellidance.motion.steps.variations import shrink

_SMALLER = 0.36
_LATE = 0.16  # seconds
_CATCHING_UP = 1.2  # seconds before the end
_STALL = 0.95  # the share of its speed that a part loses in a stall
# The share of a count at which the left arm, the right arm and the head stall: never all at once.
_TURNS = np.array([0.0, 0.5, 0.25])


def apply(keys: Keys, dance: Dance) -> None:
    """Make the keys smaller and later."""
    shrink(keys, 1 - _SMALLER * dance.hesitancy)
    keys[:, k.TIME] = late(keys[:, k.TIME], dance)


def late(times: Array, dance: Dance) -> Array:
    behind = ((dance.seconds - MARGIN - times) / _CATCHING_UP).clip(0, 1)
    return np.asarray(times + _LATE * dance.hesitancy * behind)


def delays(times: Array, dance: Dance) -> Array:
    """How many seconds each arm and the head are behind: each stalls once a count, and hurries."""
    phase = 2 * np.pi * (times[:, None] / COUNT - _TURNS)
    within = curves.ease(np.minimum(times, dance.seconds - times) / 0.4)[:, None]
    return np.asarray(dance.hesitancy * within * _STALL * COUNT / (2 * np.pi) * np.sin(phase))
