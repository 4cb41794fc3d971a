"""Walking and running: footfalls along a path, as long and as quick as the time demands."""

from itertools import pairwise

import numpy as np

from intellidance.motion import curves, repertoire
from intellidance.motion import keys as k
from intellidance.motion.cues import MACHINE, Spot, Travel
from intellidance.motion.keys import Array, Keys
from intellidance.motion.phrases import MARGIN

SHORTEST = 0.22  # anything nearer is reached by a step or two, without turning away

_LONGEST_WALK = 0.44  # a longer stride is a run
_TRACK = 0.03  # from the path to each foot


def length(path: tuple[Spot, ...]) -> float:
    return float(_Path(path).lengths[-1])


class _Path:
    """A smooth curve through the spots, measured along its length."""

    def __init__(self, path: tuple[Spot, ...]) -> None:
        spots = np.array([path[0], *(b for a, b in pairwise(path) if not np.allclose(a, b))], float)
        if len(spots) > 2:
            chords = np.linalg.norm(np.diff(spots, axis=0), axis=1)
            knots = np.concatenate([[0], chords.cumsum()])
            slopes = curves.flowing(knots, spots)
            slopes[[0, -1]] = (np.diff(spots, axis=0) / chords[:, None])[[0, -1]]
            spots = curves.hermite(knots, spots, slopes, np.linspace(0, knots[-1], 16 * len(spots)))
        self.places = spots[:, 1] + 1j * spots[:, 0]
        self.lengths = np.concatenate([[0], abs(np.diff(self.places)).cumsum()])

    def place(self, along: Array) -> np.ndarray:
        return np.asarray(np.interp(along, self.lengths, self.places))

    def heading(self, along: Array) -> Array:
        return np.unwrap(np.angle(self.place(along + 0.2) - self.place(along - 0.15)))


def travel_keys(cue: Travel) -> Keys:
    path, seconds = _Path(cue.path), cue.seconds
    clock, distance = _progress(seconds, path.lengths[-1])
    speed = np.gradient(distance, clock)
    # Footfall 0 is the foot that she already stands on.
    first, last = min(0.42, 0.3 * seconds), max(seconds - MARGIN, 0.6 * seconds)
    pace = np.interp(speed.max(), [0.2, 0.5, 1.0, 1.4, 3.0], [0.66, 0.54, 0.43, 0.36, 0.31])
    falls = np.linspace(first, last, max(1, round((last - first) / pace)) + 1)
    step = falls[1] - falls[0]
    falls = np.concatenate([[first - step], falls])
    pushing = np.interp(falls + step / 2, clock, speed).clip(1e-3)
    running = pushing * step > _LONGEST_WALK
    running[[0, -2, -1]] = False
    stances = np.where(running, np.minimum(0.36 / pushing, 0.7 * step), 1.2 * step)
    lifts = falls + stances
    prints = np.interp(falls + np.minimum(stances, step) * 0.55, clock, distance)
    prints[[0, -1]] = 0, path.lengths[-1]

    middles = np.where(running, (lifts + falls + step) / 2, falls + 0.8 * step)
    times = np.unique(np.concatenate([falls, lifts, falls + 0.45 * stances, middles]).round(9))
    times = times[(times > first - 1e-6) & (times < last + 1e-6)]
    along = np.interp(times, clock, distance)
    run = np.interp(times, falls + step / 2, running)
    keys = _carriage(
        cue, np.cos(np.pi * (times - first) / step), run, np.interp(times, clock, speed)
    )
    keys[:, k.TIME], keys[:, k.FACING] = times, path.heading(along)
    pelvis = path.place(along) + 0.012j * np.sin(np.pi * (times - first) / step) * np.exp(
        1j * keys[:, k.FACING]
    )
    keys[:, k.X], keys[:, k.Z] = pelvis.imag, pelvis.real
    sides = np.where(np.arange(len(falls)) % 2, 1, -1)
    places = path.place(prints) + (0.045 + 1j * _TRACK * sides) * np.exp(1j * path.heading(prints))
    for side in (0, 1):
        own = slice(1 - side, None, 2)
        _tread(keys, side, falls[own], lifts[own], places[own], run)
    return keys


def _progress(seconds: float, total: float) -> tuple[Array, Array]:
    """Distance against time: gathering speed, holding it, and slowing to a stop."""
    clock = np.linspace(0, seconds, 200)
    ramp = min(0.75, seconds / 2)
    speed = np.sin(np.pi / 2 * (np.minimum(clock, seconds - clock) / ramp).clip(0, 1)) ** 1.3
    covered = np.concatenate([[0], (speed[1:] + speed[:-1]).cumsum()])
    return clock, covered * total / covered[-1]


def _carriage(cue: Travel, swing: Array, run: Array, speed: Array) -> Keys:
    """The upper body, between its pose with the left foot ahead and that with the right."""
    prefix = "machine-" if cue.manner == MACHINE else ""
    swing = swing * (0.45 + 0.7 * speed).clip(max=1)
    keys = k.blank(len(swing))
    columns = np.concatenate([k.UPPER, k.TURNOUT, k.POINT])
    for name, share in (("walk", 1 - run), ("run", run)):
        left, right = repertoire.piece("gestures", prefix + name).keys[:, columns]
        keys[:, columns] += share[:, None] * ((left + right) + swing[:, None] * (left - right)) / 2
    return keys


def _tread(
    keys: Keys, side: int, falls: Array, lifts: Array, places: np.ndarray, run: Array
) -> None:
    """One foot: rolling through each footprint, then swinging to the next."""
    times = keys[:, k.TIME]
    now = np.searchsorted(falls, times + 1e-6) - 1
    then = np.minimum(now + 1, len(falls) - 1)
    planted = (times < lifts[now] + 1e-6) | (then == now)
    stance = ((times - falls[now]) / (lifts - falls)[now]).clip(0, 1)
    swing = np.where(planted, 0, (times - lifts[now]) / (falls[then] - lifts[now]).clip(1e-6))
    gone = curves.ease(swing) + 0.5 * run * (curves.ease(curves.ease(swing)) - curves.ease(swing))
    ball = places[now] + gone * (places[then] - places[now])
    stride = (abs(places[then] - places[now]) / 0.7).clip(0.3, 1)

    def by_gait(phase: Array, walking: list[float], running: list[float]) -> Array:
        marks = np.linspace(0, 1, len(walking))
        return np.asarray(
            (1 - run) * np.interp(phase, marks, walking) + run * np.interp(phase, marks, running)
        )

    height = by_gait(swing, [0, 0.035, 0.024, 0.02, 0], [0, 0.2, 0.17, 0.08, 0])
    rolling = by_gait(stance, [10, 0, 0, 8, 26, 58], [30, 16, 12, 24, 42, 62])
    trailing = by_gait(swing, [58, 66, 48, 26, 10], [62, 125, 90, 45, 30])
    keys[:, k.BALL_X[side]], keys[:, k.BALL_Z[side]] = ball.imag, ball.real
    keys[:, k.BALL_Y[side]] = height
    keys[:, k.RISE[side]] = np.radians(np.where(planted, rolling, trailing)) * stride
    keys[:, k.KNEE[side]] = np.radians(
        by_gait(stance, [8, 16, 10, 6, 6, 14], [18, 36, 44, 38, 24, 12])
    )
    keys[:, k.HELD[side]], keys[:, k.PLANTED[side]] = 1, planted
