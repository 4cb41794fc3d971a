"""Walking and running: footfalls along a path, as long and as quick as the time demands."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from intellidance.motion.cues import MACHINE, Spot, Travel
from intellidance.motion.keyframes import curves
from intellidance.motion.keyframes import keys as k
from intellidance.motion.keyframes.keys import Array, Keys
from intellidance.motion.steps import repertoire
from intellidance.motion.steps.phrases import MARGIN

SHORTEST = 0.22  # anything nearer is reached by a step or two, without turning away

_WALKED_OVER, _RUN_OVER = 0.51, 0.36  # the furthest that the body passes over a planted foot
_LAST_STRIDE = 0.55
_QUICKEST = 0.23  # seconds a step
_FOOTPRINT = 0.04 + 0.03j  # from the path to the ball of the left foot
_FURTHEST_AHEAD = 0.21  # of the pelvis, that a foot lands
_LEAN = 0.17  # into a start, and back against a stop
_SWAY = 0.012

# Walking, then running, at even intervals through a foot's time on the floor or off it.
_HEEL = np.radians([[10, 0, 0, 8, 26, 58], [30, 14, 10, 24, 44, 64]])
_KNEE = np.radians([[8, 16, 10, 6, 6, 14], [20, 38, 46, 38, 24, 12]])
_TRAIL = np.radians([[58, 66, 48, 26, 10], [64, 125, 85, 36, 30]])
_CLEARANCE = np.array([[0, 0.032, 0.02, 0.018, 0], [0, 0.17, 0.11, 0.05, 0]])


class _Footfalls(NamedTuple):
    """Right and left in turn. The first is the foot that the dancer already stands on."""

    falls: Array
    lifts: Array
    running: Array
    step: float  # seconds between falls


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
        ahead = self.place(along + 0.35) - self.place(along - 0.3)
        return np.asarray(np.unwrap(np.angle(ahead)))


def travel_keys(cue: Travel) -> Keys:
    path = _Path(cue.path)
    clock, distance = progress(cue.seconds, path.lengths[-1])
    falls, lifts, running, step = _footfalls(clock, distance)
    passing = np.where(running, (lifts + falls + step) / 2, falls + 0.8 * step)
    moments = [falls, lifts, falls + 0.45 * (lifts - falls), passing]
    times = np.unique(np.concatenate(moments).round(9))
    times = times[(times > falls[1] - 1e-6) & (times < falls[-1] + 1e-6)]
    along, run = np.interp(times, clock, distance), np.interp(times, falls + step / 2, running)

    phase = np.pi * (times - falls[1]) / step
    speed = np.gradient(distance, clock)
    vigour = (0.45 + 0.7 * np.interp(times, clock, speed)).clip(max=1)
    # The arms take a few steps to join a run, and lead the legs by as much as they will lag.
    pumping = running.any() * curves.ease(np.minimum(times, cue.seconds - times) / 1.1)
    keys = _carriage(cue, vigour * np.cos(phase + 0.5 + 0.4 * running.any()), pumping)
    keys[:, k.TIME], keys[:, k.FACING] = times, path.heading(along)
    keys[:, k.TILT] += _LEAN * np.tanh(np.interp(times, clock, np.gradient(speed, clock)) / 4)
    # In profile, the chest and face open a little to the audience.
    keys[:, [k.TWIST, k.TURN]] -= np.sin(keys[:, [k.FACING]]) * [0.2, 0.05]
    pelvis = path.place(along) + 1j * _SWAY * np.sin(phase) * np.exp(1j * keys[:, k.FACING])
    keys[:, k.X], keys[:, k.Z] = pelvis.imag, pelvis.real

    reached, left = np.interp([falls, lifts], clock, distance)
    prints = reached + (0.42 * (left - reached)).clip(max=_FURTHEST_AHEAD)
    prints[[0, -1]] = 0, path.lengths[-1]
    for side, offset in enumerate((_FOOTPRINT, _FOOTPRINT.conjugate())):
        own = slice(1 - side, None, 2)
        places = path.place(prints[own]) + offset * np.exp(1j * path.heading(prints[own]))
        # A foot still in the air at the end is on its way to close beside the other.
        closing = path.places[-1] + offset * np.exp(1j * keys[-1, k.FACING])
        arrivals = np.append(falls[own], falls[own][-1] + 2 * step)
        _tread(keys, side, arrivals, lifts[own], np.append(places, closing), run)
    return keys


def progress(seconds: float, total: float) -> tuple[Array, Array]:
    """Distance against time: gathering speed, holding it, and slowing to a stop."""
    clock = np.linspace(0, seconds, 200)
    ramp = min(0.75, 0.45 * seconds)
    speed = np.sin(np.pi / 2 * (np.minimum(clock, seconds - clock) / ramp).clip(0, 1)) ** 1.3
    covered = np.concatenate([[0], (speed[1:] + speed[:-1]).cumsum()])
    return clock, covered * total / covered[-1]


def _footfalls(clock: Array, distance: Array) -> _Footfalls:
    seconds, speed = clock[-1], np.gradient(distance, clock)
    first = min(0.45, 0.35 * seconds, float(np.interp(0.16, distance, clock)))
    last = max(seconds - MARGIN, 0.6 * seconds)
    pace = np.interp(speed.max(), [0.2, 0.5, 1.0, 1.4, 3.0], [0.66, 0.53, 0.39, 0.35, 0.29])
    fewest = max(1, int((last - first) / pace + 0.65))
    # There must be enough steps for the last, which stops the body, to be short.
    for steps in range(fewest, max(fewest, int((last - first) / _QUICKEST)) + 1):
        step = (last - first) / steps
        falls = first + step * np.arange(-1, steps + 1)
        passed = np.interp(falls, clock, distance)
        if distance[-1] - passed[-2] < _LAST_STRIDE:
            break
    running = np.interp(falls + 1.2 * step, clock, distance) - passed > _WALKED_OVER
    running[[0, -1]] = False
    springing = np.minimum(np.interp(passed + _RUN_OVER, distance, clock), falls + 0.7 * step)
    return _Footfalls(falls, np.where(running, springing, falls + 1.2 * step), running, step)


def _carriage(cue: Travel, swing: Array, run: Array) -> Keys:
    """The upper body, from its pose with the right foot ahead (-1) to that with the left (1)."""
    prefix = "machine-" if cue.manner == MACHINE else ""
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

    def by_gait(phase: Array, table: Array) -> Array:
        walking, running = (np.interp(phase, np.linspace(0, 1, len(row)), row) for row in table)
        return np.asarray(walking + run * (running - walking))

    times = keys[:, k.TIME]
    now = np.searchsorted(falls, times + 1e-6) - 1
    then = now + 1
    planted = times < lifts[now] + 1e-6
    stance = ((times - falls[now]) / (lifts[now] - falls[now])).clip(0, 1)
    swing = np.where(planted, 0, (times - lifts[now]) / (falls[then] - lifts[now]).clip(1e-6))
    ball = places[now] + curves.ease(swing ** (1 + 0.15 * run)) * (places[then] - places[now])
    stride = np.clip(abs(np.diff(places)).max(initial=0) / 0.6, 0.4, 1)
    heel = np.where(planted, by_gait(stance, _HEEL), by_gait(swing, _TRAIL))
    keys[:, k.BALL_X[side]], keys[:, k.BALL_Z[side]] = ball.imag, ball.real
    keys[:, k.BALL_Y[side]] = by_gait(swing, _CLEARANCE)
    keys[:, k.RISE[side]], keys[:, k.KNEE[side]] = heel * stride, by_gait(stance, _KNEE)
    keys[:, k.HELD[side]], keys[:, k.PLANTED[side]] = 1, planted
