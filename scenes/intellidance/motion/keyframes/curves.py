"""Cubic curves through keys. Each slope depends on the two neighbouring keys and no others."""

import numpy as np

from intellidance.motion.keyframes.keys import Array


def flowing(times: Array, values: Array) -> Array:
    """Catmull-Rom slopes, which carry momentum through a key and a little past it."""
    slopes = np.zeros_like(values)
    slopes[1:-1] = (values[2:] - values[:-2]) / (times[2:] - times[:-2])[:, None]
    return slopes


def bounded(times: Array, values: Array) -> Array:
    """The same slopes, cut back so that the curve never overshoots (Fritsch and Carlson)."""
    rates = np.diff(values, axis=0) / np.diff(times)[:, None]
    limit = np.zeros_like(values)
    limit[1:-1] = 2.5 * np.minimum(abs(rates[1:]), abs(rates[:-1])) * (rates[1:] * rates[:-1] > 0)
    return np.clip(flowing(times, values), -limit, limit)


def locate(times: Array, at: Array) -> tuple[np.ndarray, Array]:
    """The key before each moment, and how far it is from there to the next, from 0 to 1."""
    before = np.clip(np.searchsorted(times, at, side="right") - 1, 0, len(times) - 2)
    return before, np.clip((at - times[before]) / (times[before + 1] - times[before]), 0, 1)


def hermite(times: Array, values: Array, slopes: Array, at: Array) -> Array:
    before, share = locate(times, at)
    u, span = share[:, None], (times[before + 1] - times[before])[:, None]
    start, end = values[before], values[before + 1]
    bow = slopes[before] * (1 - u) - slopes[before + 1] * u
    return np.asarray(start + (end - start) * ease(u) + span * u * (1 - u) * bow)


def ease(share: Array) -> Array:
    u = np.clip(share, 0, 1)
    return u * u * (3 - 2 * u)
