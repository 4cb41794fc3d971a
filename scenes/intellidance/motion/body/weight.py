"""Where the pelvis goes: over the feet on the floor, along a parabola in the air."""

import numpy as np

from intellidance.motion.body import legs, rig
from intellidance.motion.body.geometry import UP
from intellidance.motion.keyframes import keys as k
from intellidance.motion.keyframes.keys import Array, Keys
from intellidance.motion.skeleton import Joint

_LUNGE_HEIGHT = 0.32
_WIDE = 0.24  # feet further apart than this make a lunge, which the knees alone decide


def settle(keys: Keys) -> None:
    """Place every pelvis that a key leaves open, and give each leg both angles and a place."""
    centred = keys.copy()
    centred[:, [k.X, k.Y, k.Z]] = 0
    body, _ = rig.trunk(centred)
    hips, ankles, free = body[:, legs.HIP_JOINTS], legs.held_ankles(keys), legs.free_legs(keys)
    planted = keys[:, k.PLANTED] > 0
    over = _balanced(keys, body, ankles, free)
    for column, value in ((k.X, over.imag), (k.Z, over.real)):
        keys[:, column] = np.where(np.isnan(keys[:, column]), value, keys[:, column])
    hips[..., ::2] += keys[:, None, [k.X, k.Z]]
    heights = legs.headroom(hips, ankles, legs.leg_length(keys[:, k.KNEE]))
    keys[:, k.Y] = np.fmin(keys[:, k.Y], np.where(planted, heights, np.inf).min(axis=1))
    for flight in flights(keys):
        place, _ = _parabola(keys[flight])
        hips[flight, :, ::2] += (place[:, ::2] - keys[flight][:, [k.X, k.Z]])[:, None]
        keys[flight, k.X : k.Z + 1] = place
    hips[..., 1] += keys[:, [k.Y]]
    _describe_legs(keys, ankles - hips, free)


def launch(keys: Keys, slopes: Keys) -> None:
    """Set the pelvis's slopes from take-off to landing, so that its curve is the parabola."""
    for flight in flights(keys):
        slopes[flight, k.X : k.Z + 1] = _parabola(keys[flight])[1]


def _balanced(keys: Keys, body: Array, ankles: Array, free: Array) -> np.ndarray:
    """The pelvis, seen from above, that puts the centre of mass over the support."""
    planted = keys[:, k.PLANTED] > 0
    both = planted.all(axis=1)
    roots = _flat(ankles - body[:, legs.HIP_JOINTS])
    apart = abs(roots[:, 0] - roots[:, 1])
    wide = both & (apart > _WIDE)
    reach = legs.leg_length(keys[:, k.KNEE]) ** 2
    reach += 2 * _LUNGE_HEIGHT * ankles[..., 1]  # a raised heel lengthens its leg
    lunge = (0.5 + (reach[:, 1] - reach[:, 0]) / (2 * apart**2).clip(1e-9)).clip(0.05, 0.95)
    left = np.where(wide, lunge, np.where(both, (1 + keys[:, k.WEIGHT]) / 2, planted[:, 0]))
    feet = np.where(wide[:, None], roots, (_flat(ankles) + k.balls(keys)) / 2)
    overhang = 0.45 * _flat(body[:, Joint.CHEST]) + 0.1 * _flat(body[:, Joint.HEAD])
    overhang += 0.09 * (_flat(free) * ~planted).sum(axis=1)
    overhang *= ~wide & np.isnan(keys[:, k.Y])
    shift = (keys[:, k.SHIFT_AHEAD] + 1j * keys[:, k.SHIFT_LEFT]) * np.exp(1j * keys[:, k.FACING])
    return np.asarray(left * feet[:, 0] + (1 - left) * feet[:, 1] - overhang + shift)


def _describe_legs(keys: Keys, held_legs: Array, free_legs: Array) -> None:
    """Give held feet their legs' angles and free feet their places, to pass between the two."""
    held = keys[:, k.HELD] > 0
    flat = _flat(held_legs) * np.exp(-1j * keys[:, [k.FACING]])
    swing = flat / abs(flat).clip(1e-9) * np.arctan2(abs(flat), -held_legs[..., 1])
    knee = legs.knee_angle(np.linalg.norm(held_legs, axis=-1))
    for pair, value in (
        (k.LEG_OUT, swing.imag * k.SIDES),
        (k.LEG_AHEAD, swing.real),
        (k.KNEE, knee),
    ):
        keys[:, pair] = np.where(held, value, keys[:, pair])
    for axis, pair in enumerate((k.BALL_X, k.BALL_Y, k.BALL_Z)):
        keys[:, pair] += np.where(held, 0, (free_legs - held_legs)[..., axis])
    keys[:, k.BALL_Y] = keys[:, k.BALL_Y].clip(0)


def flights(keys: Keys) -> list[slice]:
    """The keys of each jump, from take-off to landing."""
    edges = np.flatnonzero(np.diff(k.airborne(keys)))
    return [slice(off, down + 2) for off, down in edges.reshape(-1, 2)]


def _parabola(flight: Keys) -> tuple[Array, Array]:
    time = flight[:, [k.TIME]] - flight[0, k.TIME]
    start, end = flight[[0, -1], k.X : k.Z + 1]
    gravity = -flight[0, k.GRAVITY] * UP
    speed = (end - start) / time[-1] - gravity * time[-1] / 2
    return start + speed * time + gravity * time**2 / 2, speed + gravity * time


def _flat(vectors: Array) -> np.ndarray:
    return vectors[..., 2] + 1j * vectors[..., 0]
