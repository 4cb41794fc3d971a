"""Values that change during a beat."""

from collections.abc import Iterable
from itertools import pairwise
from math import inf
from typing import TypeAlias

Curve: TypeAlias = float | tuple[tuple[float, float], ...]  # a constant, or (time, value) keys


def value_at(curve: Curve, time: float) -> float:
    """The curve's value, eased from key to key and held before the first and after the last."""
    if not isinstance(curve, tuple):
        return curve
    since, value = curve[0]
    for until, target in curve[1:]:
        if time <= since:
            break
        if time < until:
            share = (time - since) / (until - since)
            return value + (target - value) * share * share * (3 - 2 * share)
        since, value = until, target
    return value


def held_until(curves: Iterable[Curve], time: float) -> float:
    """Up to this time, all of them keep the values that they have now."""
    moves = (pair for curve in curves if isinstance(curve, tuple) for pair in pairwise(curve))
    starts = (
        since for (since, value), (until, target) in moves if until >= time and value != target
    )
    return max(min(starts, default=inf), time)
