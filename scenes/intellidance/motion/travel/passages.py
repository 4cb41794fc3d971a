"""The few strides that take a dancer from the end of one step to the start of the next."""

from math import cos, log, pi, remainder, sin
from typing import NamedTuple

import numpy as np

from intellidance.motion.keyframes import curves
from intellidance.motion.keyframes import keys as k
from intellidance.motion.keyframes.keys import Array, Keys
from intellidance.motion.travel import strides
from intellidance.motion.travel.strides import LEFT, LENGTHS, PLAIN, RIGHT, SECONDS, Track

_NEAR = 0.3
_CHASSE_BONUS = 0.35
_OPEN = 0.4  # radians by which a traveller in profile faces the audience
_CARRIAGE = 0.75  # how much of the strides' own arms and back shows between the steps'
_RUNNING = 1.2  # body heights a second


class Edge(NamedTuple):
    """The first or last key of some steps, with its pelvis placed."""

    key: Array
    speed: complex

    @property
    def place(self) -> complex:
        return complex(self.key[k.Z], self.key[k.X])

    @property
    def feet(self) -> list[int]:
        return [side for side in (LEFT, RIGHT) if self.key[k.PLANTED[side]]]

    @property
    def running(self) -> bool:
        return abs(self.speed) > _RUNNING

    @property
    def momentum(self) -> complex:
        """Its speed, most of which is absorbed if both feet are down."""
        return self.speed * (0.3 if len(self.feet) == 2 else 1)

    @property
    def prints(self) -> np.ndarray:
        return np.asarray(k.balls(self.key[None])[0])

    @property
    def unfolding(self) -> float:
        """Seconds to get from this pose to walking: more from a high leg or a deep bend."""
        key = self.key
        leg = np.hypot(key[k.LEG_OUT], key[k.LEG_AHEAD]).max()
        bend = 0 if self.running else key[k.KNEE[self.feet]].max()
        apart = (len(self.feet) - 1) * (0.12 + 0.35 * abs(np.diff(self.prints)[0]))
        return float(max(0.16 * leg, 0.12 * bend, apart))

    def leading(self, way: complex) -> list[int]:
        """The feet that are down and furthest this way."""
        along = (self.prints * abs(way) / way).real
        return [side for side in self.feet if along[side] > along[self.feet].max() - 0.16]


def _near(start: Edge, end: Edge) -> bool:
    """Whether the footwork can join the two with a step or so."""
    way = end.place - start.place
    if abs(way) < _NEAR:
        return True
    spans = end.prints[end.feet, None] - start.prints[start.feet]
    return bool((spans / way).real.min() * abs(way) < 0.5 * _NEAR)


def seconds_needed(start: Edge, end: Edge) -> float:
    way, unfolding = end.place - start.place, start.unfolding + end.unfolding
    if _near(start, end):
        return 0.2 + 0.75 * unfolding + abs(way) / 1.5
    turning = abs(remainder(end.key[k.FACING] - start.key[k.FACING], 2 * pi))
    run_up = end.running and (end.speed / way).real > 0
    striding = max(abs(way) / 1.6, 0.16 * turning) if run_up else 0.2 + abs(way) / 1.5
    _, names = _choose(start, end, striding)
    quickest = sum(SECONDS["run" if name == "walk" else name] for name in names)
    return 0.75 * unfolding + max(striding, 0.9 * quickest)


def passage(start: Edge, end: Edge) -> tuple[Keys, float]:
    """The keys between the two, and the whole turns, in radians, to add to the end's facing."""
    first, last = start.key[k.FACING], end.key[k.FACING]
    if _near(start, end):
        return k.blank(0), first + remainder(last - first, 2 * pi) - last
    leaving, arriving = start.key[k.TIME], end.key[k.TIME]
    spare = min(1.0, 0.45 * (arriving - leaving) / (start.unfolding + end.unfolding + 1e-6))
    leaving, arriving = leaving + spare * start.unfolding, arriving - spare * end.unfolding
    track = _track(start, end, leaving, arriving)
    foot, names = _choose(start, end, arriving - leaving)
    bounds = track.divide(leaving, arriving, [SECONDS[name] for name in names])
    keys = strides.lay(track, names, bounds, foot)
    keys = keys if len(end.feet) == 2 else keys[:-1]
    strides.plant(keys, start.key[None], end.key[None])
    share = (keys[:, [k.TIME]] - track.clock[0]) / np.ptp(track.clock)
    passing = start.key[k.UPPER] + curves.ease(share) * (end.key[k.UPPER] - start.key[k.UPPER])
    own = _CARRIAGE * np.sin(pi * share) ** 2 * min(1, np.ptp(track.clock) / 1.3) ** 2
    keys[:, k.UPPER] = passing + own * (keys[:, k.UPPER] - passing)
    return keys, track.facings[-1] - last


def _track(start: Edge, end: Edge, leaving: float, arriving: float) -> Track:
    """A straight line, nearly all of it covered between `leaving` and `arriving`."""
    way, clock = end.place - start.place, np.linspace(start.key[k.TIME], end.key[k.TIME], 60)
    ends = np.array([clock[0] + leaving, arriving + clock[-1]]) / 2
    rates = np.array([[(edge.momentum / way).real] for edge in (start, end)])
    # In a wide stance the body must also get over the foot that it leaves from or arrives on.
    ahead = max(((start.prints[start.feet] - start.place) / way).real) / (leaving - clock[0] + 0.1)
    behind = max(((end.place - end.prints[end.feet]) / way).real) / (clock[-1] - arriving + 0.1)
    rates = np.maximum(rates, [[1.5 * ahead], [1.5 * behind]]).clip(0, 2 / np.ptp(clock))
    # Until it gathers speed the body drifts on as it was going, and likewise as it arrives.
    drift = rates * (ends - clock[[0, -1]])[:, None]
    knots = np.array([clock[0] - 1e-9, *ends, clock[-1] + 1e-9])
    shares = np.array([[0], drift[0], 1 + drift[1], [1]])
    along = curves.hermite(knots, shares, rates.repeat(2, axis=0), clock)[:, 0]
    heading = float(np.angle(way))
    facings = _facings(start.key[k.FACING], end.key[k.FACING], heading, abs(way), clock)
    return Track(clock, start.place + along * way, np.full(len(clock), heading), facings)


def _facings(first: float, last: float, heading: float, gap: float, clock: Array) -> Array:
    """Turn towards the path, then to the next step; a whole turn if both steps face backwards."""
    seconds = np.ptp(clock)
    share = (clock - clock[0]) / seconds
    ahead = first + remainder(heading - _OPEN * sin(heading) - first, 2 * pi)
    last = first + remainder(last - first, 2 * pi)
    if seconds > 1.2 and max(cos(first - heading), cos(last - heading)) < -0.6:
        return np.asarray(first + (last + 2 * pi * np.sign(ahead - first) - first) * _glide(share))
    passing = first + (last - first) * curves.ease(share)
    turning = min(1.0, gap / 0.7, 3 * seconds / (abs(ahead - first) + abs(ahead - last) + 1e-6))
    return np.asarray(passing + turning * np.sin(pi * share) ** 1.5 * (ahead - passing))


def _glide(share: Array) -> Array:
    return (share + curves.ease(share)) / 2


def _choose(start: Edge, end: Edge, seconds: float) -> tuple[int, list[str]]:
    """The foot to leave from, and the strides that best suit the way and end on the proper foot."""
    way = end.place - start.place
    most = int(abs(way) / LENGTHS["walk"]) + 2
    menu = [[name] * count for name in PLAIN for count in range(1, most + 1)]
    menu += [["chasse"], ["chasse", "walk"]]

    def misfit(option: tuple[int, list[str]]) -> float:
        foot, names = option
        span = abs(end.prints[strides.foot_after(names, foot)] - start.prints[foot])
        longer = log(max(span, 0.05) / sum(LENGTHS[name] for name in names))
        slower = log(seconds / sum(SECONDS[name] for name in names))
        # Short or slow strides are only dull, but long or quick ones cannot be done.
        strain = max(3 * longer, -longer) + max(-3 * slower, 0.7 * slower)
        if "chasse" in names:  # the prettiest, but only with room to travel
            strain += max(-2 * longer, 0) - _CHASSE_BONUS
        return round(strain, 6)

    options = [(foot, names) for foot in start.leading(way) for names in menu]
    onto = end.leading(-way)
    return min((o for o in options if strides.foot_after(o[1], o[0]) in onto), key=misfit)
