"""Cues to joints. The pose during a cue depends on that cue and its two neighbours alone."""

from collections.abc import Sequence
from functools import lru_cache
from math import pi

import numpy as np
from msgspec.structs import replace

from intellidance.motion.body import weight
from intellidance.motion.cues import Cue, Dance, Gesture, Spot, Step, Travel
from intellidance.motion.keyframes import keys as k
from intellidance.motion.keyframes.keys import Array, Keys
from intellidance.motion.keyframes.playback import play
from intellidance.motion.skeleton import COUNT, Poses
from intellidance.motion.steps import captures, gait, hesitation, phrases
from intellidance.motion.steps.gait import travel_seconds
from intellidance.motion.steps.gestures import gesture_keys
from intellidance.motion.steps.phrases import Danced
from intellidance.motion.travel.crossings import Crossing, crossing

__all__ = ["perform", "phrase_seconds", "step_peaks", "step_times", "travel_seconds"]

_ORIGIN = (0.0, 0.0)


def perform(cues: Sequence[Cue], times: Array) -> Poses:
    """The joints on stage at these seconds from the first cue's start.

    Before the first cue and after the last, the performer waits.
    """
    times = np.asarray(times, dtype=float)
    padded = [Gesture(1.0, _spots(cues[0])[0]), *cues, Gesture(1.0, _spots(cues[-1])[-1])]
    starts = np.concatenate([[-1, 0], np.cumsum([cue.seconds for cue in cues])])
    within = np.searchsorted(starts[1:], times, side="right") if len(times) else np.zeros(1, int)
    needed = range(max(within.min() - 1, 0), min(within.max() + 2, len(padded)))
    timed = [(starts[index], padded[index]) for index in needed]
    dances = [(times - start, cue) for start, cue in timed if isinstance(cue, Dance)]
    delays = (hesitation.delays(*dance) for dance in dances if dance[1].hesitancy)
    poses = play(_chain(timed), times, sum(delays, np.zeros((len(times), 3))))
    for own_times, dance in dances:
        if any(step.capture for step in dance.steps):
            _overlay_captures(poses, dance, own_times)
    return poses


def phrase_seconds(steps: Sequence[Step], distance: float = 0.0) -> float:
    """One time through at full tempo, from standing to standing, while covering this distance."""
    if steps and abs(distance) >= gait.SHORTEST:
        return crossing(tuple(steps), 1j * round(abs(distance), 6)).seconds
    return phrases.natural_seconds(steps)


def step_times(dance: Dance) -> list[tuple[int, float, float]]:
    """Each step as it is danced: its index in `dance.steps`, its start and its end."""
    tempo = _tempo(dance)
    return [(step.step, step.start / tempo, step.end / tempo) for step in _danced(dance)]


def step_peaks(dance: Dance) -> list[tuple[int, float]]:
    """Each step as it is danced: its index, and when it is in its most telling pose."""
    danced = _danced(dance)
    peaks = hesitation.late(np.array([step.peak for step in danced]) / _tempo(dance), dance)
    return [(step.step, peak) for step, peak in zip(danced, peaks.tolist(), strict=True)]


def _crossing(dance: Dance) -> Crossing | None:
    """None for a dance that ends too near its start to travel."""
    (x, z), (to_x, to_z) = dance.at, dance.to or dance.at
    way = complex(round(to_z - z, 6), round(to_x - x, 6))
    return crossing(dance.steps, way) if dance.steps and abs(way) >= gait.SHORTEST else None


def _tempo(dance: Dance) -> float:
    across = _crossing(dance)
    return max(dance.tempo, across.seconds / dance.seconds) if across else dance.tempo


def _danced(dance: Dance) -> tuple[Danced, ...]:
    if across := _crossing(dance):
        return across.danced
    return phrases.danced(dance.steps, dance.seconds, dance.tempo)


def _chain(timed: list[tuple[float, Cue]]) -> Keys:
    """One table for all the cues, each turning the shorter way from the one before."""
    tables, turns, facing = [], 0, 0.0
    for start, cue in timed:
        keys = _keys(cue).copy()
        turns += round((facing - keys[0, k.FACING]) / (2 * pi))
        facing = keys[-1, k.FACING]
        keys[:, k.FACING] += 2 * pi * turns
        keys[:, k.TIME] += start
        tables.append(keys)
    return np.concatenate(tables)


@lru_cache(maxsize=512)
def _keys(cue: Cue) -> Keys:
    """At least two settled keys within the cue's time, so that no curve reaches past a cue."""
    if isinstance(cue, Travel):
        if gait.length(cue.path) < gait.SHORTEST:
            return _keys(Gesture(cue.seconds, cue.path[-1], manner=cue.manner))
        return _settled(gait.travel_keys(cue))
    if isinstance(cue, Gesture):
        keys = _settled(gesture_keys(cue))
    elif across := _crossing(cue):
        return _across(cue, across)
    elif cue.to and not cue.steps:
        return _keys(Travel(cue.seconds, (cue.at, cue.to)))
    else:
        keys = _on_the_spot(replace(cue, at=_ORIGIN, to=None)).copy()
        if len(keys) < 2:
            return _keys(Gesture(cue.seconds, cue.at))
    k.move(keys, complex(*cue.at[::-1]))
    return keys


@lru_cache(maxsize=256)
def _on_the_spot(dance: Dance) -> Keys:
    keys = phrases.dance_keys(dance.steps, dance.seconds, dance.tempo)
    hesitation.apply(keys, dance)
    return _settled(keys)


def _across(dance: Dance, across: Crossing) -> Keys:
    keys, tempo = across.keys.copy(), _tempo(dance)
    keys[:, k.TIME] /= tempo
    keys[:, k.GRAVITY] *= tempo**2
    hesitation.apply(keys, dance)
    k.move(_settled(keys), complex(*dance.at[::-1]))
    if (spare := dance.seconds - across.seconds / tempo) < 2 * COUNT:
        return keys
    waiting = _keys(Gesture(spare, _spots(dance)[-1])).copy()
    waiting[:, k.TIME] += dance.seconds - spare
    waiting[:, k.FACING] += 2 * pi * round(keys[-1, k.FACING] / (2 * pi))
    return np.concatenate([keys, waiting])


def _settled(keys: Keys) -> Keys:
    weight.settle(keys)
    return keys


def _overlay_captures(poses: Poses, dance: Dance, times: Array) -> None:
    for index, start, end, _, moved in _danced(dance):
        if (step := dance.steps[index]).capture:
            at = dance.at[0] + moved.imag, dance.at[1] + moved.real
            captures.overlay(poses, step, at, times * _tempo(dance) - start, end - start)


def _spots(cue: Cue) -> tuple[Spot, ...]:
    if isinstance(cue, Travel):
        return cue.path
    return (cue.at, cue.to) if isinstance(cue, Dance) and cue.to else (cue.at,)
