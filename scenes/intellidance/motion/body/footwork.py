"""Where the feet go: they stay put while they can, and step one at a time when they must."""

import cmath
from collections.abc import Sequence
from itertools import pairwise
from math import pi, remainder, sqrt

import numpy as np

from intellidance.motion.body import weight
from intellidance.motion.keyframes import keys as k
from intellidance.motion.keyframes.keys import Keys

_SNUG = 0.04  # a foot this near to where a pose wants it stays where it is
_ACROSS, _DEPTH = 0.2, 0.13  # a piece that would stray further from the spot steps home first
_OVERHANG = 0.14  # how far the pelvis may run ahead of the feet between steps
_UNHURRIED = 0.873  # seconds; an odd value, so that no gap between keys is within rounding of it
_TURNED_OUT = 0.9
_STILL = 1e-6

_Feet = list[complex | None]


def set_down(pieces: Sequence[Keys]) -> Keys:
    """Chain pieces around the origin, turning their stances into places on the floor."""
    placed: list[Keys] = []
    feet: _Feet = [None, None]
    origin, facing = 0j, 0.0
    for piece in pieces:
        keys, front = piece.copy(), piece[0, k.FACING]
        homes = ((keys[:, k.TRAVEL] + 1j * keys[:, k.ACROSS]) * cmath.exp(1j * front)).tolist()
        keys[:, k.FACING] += facing + remainder(front - facing, 2 * pi) - front
        landing = bool(placed) and feet == [None, None]
        if landing:
            keys[0, k.FACING] = (keys[0, k.FACING] + facing) / 2
        stances = _stances(keys)
        start = origin if landing else _origin(feet, stances[0], homes[0])
        fixed = not np.isnan(keys[0, k.X])  # a piece that places its own pelvis cannot be moved
        upright = not landing and np.isnan(keys[0, k.Y])  # only then can it step home
        if fixed or (upright and _strays(piece, start - homes[0])):
            start = homes[0]
        offset = start - homes[0]
        places: list[list[complex]] = []
        for home, stance in zip(homes, stances, strict=True):
            if stance == [None, None]:
                offset = 0j  # a jump comes down where it was meant to
            origin = _origin(feet, stance, home + offset) if places else start
            origin = home if fixed else origin
            feet = [_foot(now, wanted, origin) for now, wanted in zip(feet, stance, strict=True)]
            places.append([foot or 0j for foot in feet])
        keys[:, k.BALL_X], keys[:, k.BALL_Z] = np.imag(places), np.real(places)
        facing = keys[-1, k.FACING]
        placed.append(keys)
    return np.concatenate(placed)


def _stances(keys: Keys) -> list[_Feet]:
    """Each key's planted feet, from the body's origin."""
    turned = k.balls(keys) * np.exp(1j * keys[:, [k.FACING]])
    return list(np.where(keys[:, k.PLANTED] > 0, turned, np.array(None)).tolist())


def _origin(feet: _Feet, stance: _Feet, home: complex) -> complex:
    """Where the body is if it keeps one foot still: the one that leaves it nearest to home."""
    pairs = zip(feet, stance, strict=True)
    origins = [now - wanted for now, wanted in pairs if now is not None and wanted is not None]
    return min(origins, key=lambda place: round(abs(place - home), 6), default=home)


def _strays(piece: Keys, offset: complex) -> bool:
    ahead, left = piece[:, k.TRAVEL] + piece[:, k.SHIFT_AHEAD], piece[:, k.ACROSS]
    homes = ((ahead + 1j * left) * cmath.exp(1j * piece[0, k.FACING])).tolist()
    return any(
        abs((home + offset).imag) > max(_ACROSS, abs(home.imag) + _SNUG)
        or abs((home + offset).real) > max(_DEPTH, abs(home.real) + _SNUG)
        for home in homes
    )


def _foot(now: complex | None, wanted: complex | None, origin: complex) -> complex | None:
    if wanted is None:
        return None
    return now if now is not None and abs(origin + wanted - now) < _SNUG else origin + wanted


def stationary(keys: Keys) -> np.ndarray:
    """For each foot, whether it stays planted from each key to the next."""
    planted = keys[:, k.PLANTED] > 0
    return np.asarray(planted[:-1] & planted[1:] & (abs(np.diff(k.balls(keys), axis=0)) < _STILL))


def bridge(keys: Keys) -> Keys:
    """Add steps wherever settled keys leave no foot to stand on, short of a jump."""
    grounded = ~k.airborne(keys)
    gaps = np.flatnonzero(grounded[:-1] & grounded[1:] & ~stationary(keys).any(axis=1))
    if not len(gaps):
        return keys
    steps = [_steps(keys[gap], keys[gap + 1]) for gap in gaps]
    added = np.concatenate(steps)
    weight.settle(added)
    return np.insert(keys, np.repeat(gaps + 1, [len(step) for step in steps]), added, axis=0)


def _steps(start: np.ndarray, end: np.ndarray) -> Keys:
    """One or two keys with both feet down, each moving one foot."""
    old, new = k.balls(np.stack([start, end])).tolist()
    left = 1j * cmath.exp(1j * (start[k.FACING] + end[k.FACING]) / 2)
    options = [
        [new[0], old[1]] if mover == 0 else [old[0], new[1]]
        for mover in (0, 1)
        if end[k.PLANTED[mover]] and start[k.PLANTED[1 - mover]]
    ]
    if options:
        stances = [min(options, key=lambda feet: round(abs(feet[0] - feet[1] - 0.2 * left), 6))]
    elif start[k.PLANTED[0]]:
        stances = [[old[0], new[0] - 0.09 * left], [new[0], new[0] - 0.09 * left]]
    else:
        stances = [[new[1] + 0.09 * left, old[1]], [new[1] + 0.09 * left, new[1]]]
    # A foot that has far to go, as from high in the air, gets more of the time.
    route = [old, *stances, new]
    moves = [max(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in pairwise(route)]
    moves[0] += start[k.BALL_Y].max()
    moves[-1] += end[k.BALL_Y].max()
    spent = np.cumsum([sqrt(move + 0.02) for move in moves])
    added = start + (spent[:-1] / spent[-1])[:, None] * (end - start)
    added[:, k.BALL_X], added[:, k.BALL_Z] = np.imag(stances), np.real(stances)
    pelvis = _within_reach(added[:, k.Z] + 1j * added[:, k.X], k.balls(added))
    added[:, k.X], added[:, k.Z] = pelvis.imag, pelvis.real
    added[:, k.HELD] = added[:, k.PLANTED] = 1
    added[:, k.BALL_Y] = 0
    added[:, k.KNEE] = 0.3 * np.tanh(max(moves) / 0.1)
    added[:, k.RISE] = added[:, k.RISE].clip(max=0.5)
    if end[k.TIME] - start[k.TIME] > _UNHURRIED and added[:, k.TURNOUT].min() > _TURNED_OUT:
        # Ballet changes legs up and over the toes, not through a squat.
        added[:, k.Y], added[:, k.KNEE], added[:, k.RISE] = np.nan, 0.05, 1.0
    return np.asarray(added)


def _within_reach(pelvis: np.ndarray, feet: np.ndarray) -> np.ndarray:
    """The pelvis, moved to within `_OVERHANG` of the line between the feet."""
    line = feet[:, 1] - feet[:, 0]
    along = ((pelvis - feet[:, 0]) * line.conj()).real / (abs(line) ** 2).clip(1e-9)
    base = feet[:, 0] + along.clip(0, 1) * line
    return np.asarray(base + (pelvis - base) * _OVERHANG / abs(pelvis - base).clip(_OVERHANG))
