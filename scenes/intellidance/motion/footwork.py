"""Where the feet go: they stay put while they can, and step one at a time when they must."""

import cmath
from collections.abc import Sequence
from math import pi, remainder, sqrt

import numpy as np

from intellidance.motion import keys as k
from intellidance.motion import weight
from intellidance.motion.keys import Keys

_SNUG = 0.04  # a foot this near to where a pose wants it stays where it is
_ROAMING = {True: 0.26, False: 0.13}  # from its place before stepping back: on one leg, on two
_STILL = 1e-6

_Feet = list[complex | None]


def set_down(pieces: Sequence[Keys], facing: float = 0.0) -> Keys:
    """Chain pieces around the origin, turning their stances into places on the floor."""
    feet: _Feet = [None, None]
    origin, placed = 0j, []
    for piece in pieces:
        keys = piece.copy()
        landing = bool(placed) and feet == [None, None]
        front = cmath.exp(1j * keys[0, k.FACING])
        keys[:, k.FACING] += (
            facing + remainder(keys[0, k.FACING] - facing, 2 * pi) - keys[0, k.FACING]
        )
        if landing:
            keys[0, k.FACING] = (keys[0, k.FACING] + facing) / 2
        homes = ((keys[:, k.TRAVEL] + 1j * keys[:, k.ACROSS]) * front).tolist()
        stances = (k.balls(keys) * np.exp(1j * keys[:, [k.FACING]])).tolist()
        planted = (keys[:, k.PLANTED] > 0).tolist()
        offset = origin - homes[0] if landing else 0j
        places = []
        for index, home in enumerate(homes):
            stance = [
                s if down else None for s, down in zip(stances[index], planted[index], strict=True)
            ]
            if stance == [None, None]:
                offset = 0j  # a jump comes down where it was meant to
            origin, feet = _stand(feet, stance, home + offset, may_return=index == 0)
            if index == 0:
                offset = origin - home
            places.append([foot or 0j for foot in feet])
        keys[:, k.BALL_X], keys[:, k.BALL_Z] = np.imag(places), np.real(places)
        facing = keys[-1, k.FACING]
        placed.append(keys)
    return np.concatenate(placed)


def _stand(feet: _Feet, stance: _Feet, home: complex, may_return: bool) -> tuple[complex, _Feet]:
    """Take the stance without moving the foot that leaves the body nearest to home."""
    pairs = list(zip(feet, stance, strict=True))
    origins = [now - wanted for now, wanted in pairs if now is not None and wanted is not None]
    origin = min(origins, key=lambda place: round(abs(place - home), 6), default=home)
    if may_return and abs(origin - home) > _ROAMING[None in feet and None in stance]:
        origin = home
    after: _Feet = []
    for now, wanted in pairs:
        place = None if wanted is None else origin + wanted
        stays = now is not None and place is not None and abs(place - now) < _SNUG
        after.append(now if stays else place)
    return origin, after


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
    moves = [
        max(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in zip(route, route[1:], strict=False)
    ]
    moves[0] += start[k.BALL_Y].max()
    moves[-1] += end[k.BALL_Y].max()
    spent = np.cumsum([sqrt(move + 0.02) for move in moves])
    added = start + (spent[:-1] / spent[-1])[:, None] * (end - start)
    added[:, k.BALL_X], added[:, k.BALL_Z] = np.imag(stances), np.real(stances)
    added[:, k.HELD] = added[:, k.PLANTED] = 1
    added[:, k.BALL_Y] = 0
    added[:, k.KNEE] = 0.3
    added[:, k.RISE] = added[:, k.RISE].clip(max=0.5)
    return np.asarray(added)
