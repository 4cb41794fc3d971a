"""Bend everyone's ways across the stage so that they pass each other, standing or moving."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from math import dist

import numpy as np
from numpy.typing import NDArray

from intellidance.motion.cues import Dance, Spot, Travel
from intellidance.motion.steps.gait import progress
from intellidance.plan.staging.performer import Performer
from intellidance.plan.staging.routes import CLEARANCE, route

Places = NDArray[np.complex128]  # x + iz

_TICK = 0.125  # seconds
_AWAY = 1000  # where those off stage are
_FASTEST, _FOOTLIGHTS = 2.1, 0.9
_BRUSH = 25.0  # what a second spent inside someone's room costs, in body heights of detour
_SWERVES = np.array(list(product((-0.8, -0.4, 0, 0.4, 0.8), repeat=2)))
_SWERVES = _SWERVES[np.ptp(_SWERVES, axis=1) < 1]  # no hairpins
_ROOMY = 2.4  # a shorter way has smaller swerves
_ROUNDS = 2  # the first to choose get to answer the others


def steer(performers: Sequence[Performer], end: float) -> None:
    """Only paths change, never times, so a rehearsal can do without this."""
    tracks = np.full((len(performers), round(end / _TICK) + 1), _AWAY, complex)
    travels = []
    for index, who in enumerate(performers):
        for start, cue in who.cues(end):
            if cue:
                ticks = slice(round(start / _TICK), round((start + cue.seconds) / _TICK))
                if isinstance(cue, Travel):
                    travels.append((start, index, ticks, cue))
                    along = _follow(cue.path, cue.seconds)
                    tracks[index, ticks] = along[: len(tracks[index, ticks])]
                elif isinstance(cue, Dance) and cue.to:
                    ends = complex(*cue.at), complex(*cue.to)
                    tracks[index, ticks] = np.linspace(*ends, len(tracks[index, ticks]))
                else:
                    tracks[index, ticks] = complex(*cue.at)
    for start, index, ticks, cue in sorted(travels, key=lambda travel: travel[:2]) * _ROUNDS:
        others = np.delete(tracks[:, ticks], index, axis=0)
        if others.size and _brushing(tracks[index, ticks], others) > 0.01:
            path, tracks[index, ticks] = _best_way(cue, others[(others != _AWAY).any(axis=1)])
            performers[index].reroute(start, path)


def _follow(path: tuple[Spot, ...], seconds: float) -> Places:
    """Where a traveller is at each tick."""
    corners = np.array([complex(*spot) for spot in path])
    lengths = np.concatenate([[0], abs(np.diff(corners)).cumsum()])
    return np.asarray(np.interp(_shares(seconds) * lengths[-1], lengths, corners))


@cache
def _shares(seconds: float) -> NDArray[np.float64]:
    return np.asarray(np.interp(np.arange(0, seconds, _TICK), *progress(seconds, 1.0)))


def _brushing(track: Places, others: Places) -> float:
    return _TICK * float(((1 - abs(others - track) / CLEARANCE).clip(0) ** 2).sum())


def _best_way(cue: Travel, others: Places) -> tuple[tuple[Spot, ...], Places]:
    """Round those who stand, or with a swerve to either side early and late on the way."""
    first, last = cue.path[0], cue.path[-1]
    standing = others[(others == others[:, :1]).all(axis=1), 0]
    ways = [route(first, last, [(place.real, place.imag) for place in standing])]
    start, line = complex(*first), complex(*last) - complex(*first)
    if abs(line) > CLEARANCE:
        for bends in start + line * (
            np.array([0.28, 0.72]) + 1j * _SWERVES / max(abs(line), _ROOMY)
        ):
            if bends.imag.max() <= max(_FOOTLIGHTS, first[1], last[1]):
                spots = ((round(bend.real, 3), round(bend.imag, 3)) for bend in bends.tolist())
                ways.append((first, *spots, last))
    tracks = {way: _follow(way, cue.seconds)[: others.shape[1]] for way in (cue.path, *ways)}

    def cost(way: tuple[Spot, ...]) -> float:
        length = sum(map(dist, way, way[1:]))
        haste = max(length / (cue.seconds - 0.3) - _FASTEST, 0)
        return length + _BRUSH * (_brushing(tracks[way], others) + haste)

    best = min(tracks, key=cost)
    return best, tracks[best]
