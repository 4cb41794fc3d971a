"""Cues to joints. The pose during a cue depends on that cue and its two neighbours alone."""

from collections.abc import Sequence
from functools import lru_cache
from math import pi

import numpy as np

from intellidance.motion.body import weight
from intellidance.motion.cues import Cue, Dance, Gesture, Spot, Step, Travel
from intellidance.motion.keyframes import keys as k
from intellidance.motion.keyframes.keys import Array, Keys
from intellidance.motion.keyframes.playback import play
from intellidance.motion.skeleton import Poses
from intellidance.motion.steps import captures, gait
from intellidance.motion.steps.gestures import gesture_keys
from intellidance.motion.steps.phrases import dance_keys, phrase_seconds, schedule

__all__ = ["perform", "phrase_seconds", "step_times"]


def perform(cues: Sequence[Cue], times: Array) -> Poses:
    """The joints on stage at these seconds from the first cue's start.

    Before the first cue and after the last, the performer waits.
    """
    times = np.asarray(times, dtype=float)
    padded = [Gesture(1.0, _spots(cues[0])[0]), *cues, Gesture(1.0, _spots(cues[-1])[-1])]
    starts = np.concatenate([[-1, 0], np.cumsum([cue.seconds for cue in cues])])
    within = np.searchsorted(starts[1:], times, side="right") if len(times) else np.zeros(1, int)
    needed = range(max(within.min() - 1, 0), min(within.max() + 2, len(padded)))
    poses = play(_chain([(starts[index], padded[index]) for index in needed]), times)
    for index in needed:
        if isinstance(cue := padded[index], Dance) and any(step.capture for step in cue.steps):
            _overlay_captures(poses, cue, times - starts[index])
    return poses


def step_times(dance: Dance) -> list[tuple[int, float, float]]:
    """Each step as it is danced: its index in `dance.steps`, its start and its end."""
    return [
        (slot.step, slot.start / dance.tempo, slot.end / dance.tempo)
        for slot in schedule(dance.steps, dance.seconds * dance.tempo)
        if slot.step is not None
    ]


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
        keys = gait.travel_keys(cue)
        weight.settle(keys)
        return keys
    if isinstance(cue, Gesture):
        keys = gesture_keys(cue)
        weight.settle(keys)
    else:
        keys = _dance(cue.steps, cue.seconds, cue.tempo).copy()
        if len(keys) < 2:
            return _keys(Gesture(cue.seconds, cue.at))
    keys[:, [k.X, *k.BALL_X]] += cue.at[0]
    keys[:, [k.Z, *k.BALL_Z]] += cue.at[1]
    return keys


@lru_cache(maxsize=256)
def _dance(steps: tuple[Step, ...], seconds: float, tempo: float) -> Keys:
    keys = dance_keys(steps, seconds, tempo)
    weight.settle(keys)
    return keys


def _overlay_captures(poses: Poses, dance: Dance, times: Array) -> None:
    for index, start, end in step_times(dance):
        if (step := dance.steps[index]).capture:
            seconds = (end - start) * dance.tempo
            captures.overlay(poses, step, dance.at, (times - start) * dance.tempo, seconds)


def _spots(cue: Cue) -> tuple[Spot, ...]:
    return cue.path if isinstance(cue, Travel) else (cue.at,)
