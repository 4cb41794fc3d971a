"""Strides laid along the pelvis's track, with each foot set down where the body passes over it.

A stride is written from passing over the right foot to passing over the next, so any stride can
follow any other. Its counts only give its proportions.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from intellidance.motion.keyframes import keys as k
from intellidance.motion.keyframes.keys import Array, Keys
from intellidance.motion.steps import repertoire

LEFT, RIGHT = 0, 1
PLAIN = ("walk", "run")
# What each stride is written for: body heights, and seconds.
LENGTHS = {"walk": 0.36, "run": 0.56, "chasse": 1.1, "turns": 0.7, "leap": 1.5}
SECONDS = {"walk": 0.42, "run": 0.32, "chasse": 0.78, "turns": 0.56, "leap": 0.84}

_OPEN = ("run", "chasse")  # on either leg the upstage arm leads, so as not to hide the face
_WALKED, _BRISK = 0.45, 1.25  # a longer stride is run, and so is a faster one
_EARLY = 0.45  # where along its contact a foot is put; early, as a raised heel lengthens the leg
PUSH, REACH = 0.24, 0.21  # the furthest from over a foot that the body leaves it and lands on it


class Track(NamedTuple):
    """The pelvis seen from above, at close moments."""

    clock: Array
    places: np.ndarray
    headings: Array  # the way it is going
    facings: Array

    def distance(self) -> Array:
        return np.concatenate([[0], abs(np.diff(self.places)).cumsum()])

    def effort(self) -> Array:
        """From 0 to 1, by time and by distance: a slow stride is both later and shorter."""
        distance, elapsed = self.distance(), self.clock - self.clock[0]
        return np.asarray(0.4 * distance / distance[-1] + 0.6 * elapsed / elapsed[-1])

    def divide(self, start: float, end: float, shares: Sequence[float]) -> Array:
        """The times between strides that take these shares of the effort."""
        effort = self.effort()
        first, last = np.interp([start, end], self.clock, effort)
        bounds = first + (last - first) * np.cumsum([0, *shares]) / sum(shares)
        return np.asarray(np.interp(bounds, effort, self.clock))


def foot_after(names: Sequence[str], foot: int) -> int:
    return (foot + sum(name != "turns" for name in names)) % 2


def lay(track: Track, names: Sequence[str], bounds: Array, foot: int, prefix: str = "") -> Keys:
    """The strides' keys, starting from over `foot`. `plant` then gives the feet their places."""
    distance, effort = track.distance(), track.effort()
    lengths = np.diff(np.interp(bounds, track.clock, distance))
    names = [
        "run" if name == "walk" and length > min(_WALKED, _BRISK * seconds) else name
        for name, length, seconds in zip(names, lengths, np.diff(bounds), strict=True)
    ]
    strides, turned = [], 0.0
    for index, (name, (start, end)) in enumerate(zip(names, pairwise(bounds), strict=True)):
        written = repertoire.piece("strides", prefix + name).keys
        keys = k.mirrored(written) if foot == LEFT else written.copy()
        if prefix + name in _OPEN:
            upstage_left = np.sin(np.interp((start + end) / 2, track.clock, track.headings)) > -0.2
            keys[:, k.UPPER] = (written if upstage_left else k.mirrored(written))[:, k.UPPER]
        spent = np.interp([start, end], track.clock, effort)
        shares = keys[:, k.TIME] / keys[-1, k.TIME]
        keys[:, k.TIME] = np.interp(spent[0] + shares * np.ptp(spent), effort, track.clock)
        _shorten_contacts(keys, start, track.clock, distance)
        if name in PLAIN:
            keys[:, [*k.LEG_AHEAD, *k.RISE]] *= np.clip(lengths[index] / LENGTHS[name], 0.35, 1.1)
            if set(names[max(index - 1, 0) : index + 2]) - {"walk", name}:
                keys[:, k.UPPER] = np.nan  # the arms are on their way to a bigger stride, or back
        keys[:, k.FACING] += turned
        turned, foot = keys[-1, k.FACING], foot_after([name], foot)
        strides.append(keys)
    keys = np.concatenate(strides)
    k.fill_passing(keys)
    places, headings, facings = (np.interp(keys[:, k.TIME], track.clock, of) for of in track[1:])
    keys[:, k.X], keys[:, k.Z] = places.imag, places.real
    keys[:, k.FACING] += facings
    # The legs swing the way that the body goes, whichever way it faces.
    swing = keys[:, k.LEG_AHEAD] * np.exp(1j * (headings - facings))[:, None]
    keys[:, k.LEG_AHEAD] = swing.real
    keys[:, k.LEG_OUT] += swing.imag * k.SIDES
    return keys


def plant(keys: Keys, before: Keys, after: Keys) -> None:
    """Turn stances into footprints. A foot that is down in a neighbouring key stays there."""
    pelvis = keys[:, [k.Z]] + 1j * keys[:, [k.X]]
    wanted = pelvis + k.balls(keys) * np.exp(1j * keys[:, [k.FACING]])
    prints = np.concatenate([k.balls(before), wanted, k.balls(after)])
    planted = np.concatenate([before, keys, after])[:, k.PLANTED] > 0
    for side in (LEFT, RIGHT):
        for down, up in np.flatnonzero(np.diff(np.r_[0, planted[:, side], 0])).reshape(-1, 2):
            first, last = prints[[down, up - 1], side]
            kept = first if down < len(before) else last
            anchored = down < len(before) or up > len(before) + len(keys)
            prints[down:up, side] = kept if anchored else first + _EARLY * (last - first)
    prints = prints[len(before) :][: len(keys)] * (keys[:, k.PLANTED] > 0)
    keys[:, k.BALL_X], keys[:, k.BALL_Z] = prints.imag, prints.real


def _shorten_contacts(keys: Keys, start: float, clock: Array, distance: Array) -> None:
    """At speed a stride spends more of its time in the air, since legs are only so long."""
    times, flying = keys[:, k.TIME], np.flatnonzero(k.airborne(keys))
    if len(flying) and keys[:, k.PLANTED].sum(axis=1).max() == 1:
        off, down, end = times[[flying[0] - 1, flying[-1] + 1, -1]]
        over = np.interp([start, end], clock, distance)
        latest, earliest = np.interp(over + np.array([PUSH, -REACH]), distance, clock)
        moved = [start, min(off, latest), max(down, earliest), end]
        keys[:, k.TIME] = np.interp(times, [start, off, down, end], moved)
