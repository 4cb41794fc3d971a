"""Going along a path: strides as long and as quick as the time demands, plain or danced."""

from itertools import pairwise
from math import ceil, floor

import numpy as np

from intellidance.motion.cues import MACHINE, Spot, Style, Travel
from intellidance.motion.keyframes import curves
from intellidance.motion.keyframes import keys as k
from intellidance.motion.keyframes.keys import Array, Keys
from intellidance.motion.skeleton import COUNT
from intellidance.motion.steps import repertoire
from intellidance.motion.steps.phrases import last_key_time
from intellidance.motion.travel import strides
from intellidance.motion.travel.strides import LEFT, PLAIN, RIGHT, SECONDS, Track

SHORTEST = 0.22  # anything nearer is reached by a step or two, without turning away

_QUICKEST = 0.27  # seconds a stride
_LEAN = 0.17  # into a start, and back against a stop
_OPEN = 0.2  # radians by which a traveller in profile faces the audience
_TRAILING = np.radians([-17, 30])
_FLIGHT = 0.54  # seconds that a leap is in the air
_GATHERING = 0.95  # seconds, at least, for the strides into a danced style and out of it
# The least length and seconds for each style, and the slowest and fastest that it can go.
_ROOM = {
    "leap": (1.9, 1.95, 1.1, 2.9),
    "turns": (1.9, 1.6, 0.3, 1.9),
    "chasse": (1.9, 1.85, 0.4, 1.9),
}

_Strides = tuple[list[str], Array]  # their names, and the times between them


def length(path: tuple[Spot, ...]) -> float:
    return float(_Path(path).lengths[-1])


def travel_seconds(length: float, style: Style = "plain") -> float:
    """The natural time for a way of this length, in whole counts."""
    running = 0.35 + length / 1.65
    counts = ceil(running / COUNT - 1e-6)
    if style in ("turns", "chasse") and length >= _ROOM[style][0]:
        counts = max(counts, floor(1.33 * running / COUNT))
    return counts * COUNT


def progress(seconds: float, total: float) -> tuple[Array, Array]:
    """Distance against time: gathering speed, holding it, and slowing to a stop."""
    clock = np.linspace(0, seconds, 200)
    ramp = min(0.75, 0.45 * seconds)
    speed = np.sin(np.pi / 2 * (np.minimum(clock, seconds - clock) / ramp).clip(0, 1)) ** 1.3
    covered = np.concatenate([[0], (speed[1:] + speed[:-1]).cumsum()])
    return clock, covered * total / covered[-1]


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
    headings, speed = path.heading(distance), np.gradient(distance, clock)
    track = Track(clock, path.place(distance), headings, headings - _OPEN * np.sin(headings))
    names, bounds = _strides(track, cue.style, speed.max())
    # The upstage leg leads the first danced stride, which keeps the body open to the audience.
    lead_in = next((at for at, name in enumerate(names) if name not in PLAIN), 0)
    foot = strides.foot_after(names[:lead_in], RIGHT if np.sin(headings).mean() > 0 else LEFT)
    prefix = "machine-" if cue.manner == MACHINE else ""
    keys = strides.lay(track, names, bounds, foot, prefix)
    strides.plant(keys, keys[:0], keys[:0])
    # Early keys are dropped, so that the cue before places the first foot until it lifts.
    leaving = keys[keys[:, k.PLANTED[foot]].argmin() - 1, k.TIME]
    keys = keys[keys[:, k.TIME] >= min(leaving, 0.3)]

    # The last foot is left pointing behind, for the next cue to close.
    free = keys[-1, k.PLANTED].argmin()
    keys[-1, [k.LEG_AHEAD[free], k.KNEE[free]]] = _TRAILING

    times = keys[:, k.TIME]
    walk = repertoire.piece("strides", prefix + "walk").keys[-1:]
    easy = (walk + k.mirrored(walk))[:, k.UPPER] / 2
    vigour = curves.ease(np.minimum(times, cue.seconds - times) / 0.9)
    vigour *= min(1, 0.45 + 0.7 * speed.max()) if cue.style == "plain" else 1
    keys[:, k.UPPER] = easy + vigour[:, None] * (keys[:, k.UPPER] - easy)
    keys[:, k.TILT] += _LEAN * np.tanh(np.interp(times, clock, np.gradient(speed, clock)) / 4)
    keys[:, [k.TWIST, k.TURN]] -= np.sin(keys[:, [k.FACING]]) * [0.14, 0.05]
    return keys


def _strides(track: Track, style: Style, speed: float) -> _Strides:
    seconds = track.clock[-1]
    last = last_key_time(seconds)
    if style == "plain" or not _has_room(style, track.distance()[-1] + 0.01, seconds, speed):
        return _plain(track, 0, last, speed)
    count, each = max(1, int((last - _GATHERING) / SECONDS[style])), SECONDS[style]
    if style == "leap":
        count, each = 1, min(each, _FLIGHT + (strides.PUSH + strides.REACH) / speed)
    start, end = (last + 0.14 + np.array([-1, 1]) * count * each) / 2
    (before, early), (after, late) = _plain(track, 0, start, speed), _plain(track, end, last, speed)
    bounds = np.concatenate([early, np.linspace(start, end, count + 1)[1:-1], late])
    return [*before, *[style] * count, *after], bounds


def _has_room(style: Style, length: float, seconds: float, speed: float) -> bool:
    shortest, briefest, slowest, fastest = _ROOM[style]
    return length >= shortest and seconds >= briefest and slowest <= speed <= fastest


def _plain(track: Track, start: float, end: float, speed: float) -> _Strides:
    """Even strides at the pace that suits the speed. Those that come out long will be run."""
    pace = np.interp(speed, [0.2, 0.5, 1.0, 1.4, 3.0], [0.66, 0.55, 0.42, 0.38, 0.32])
    effort = track.effort()
    rate = np.gradient(effort, track.clock).max()
    cruising = np.ptp(np.interp([start, end], track.clock, effort)) / rate  # seconds at full speed
    count = max(1, min(int(cruising / pace + 0.7), int(cruising / _QUICKEST)))
    return ["walk"] * count, track.divide(start, end, [1] * count)
