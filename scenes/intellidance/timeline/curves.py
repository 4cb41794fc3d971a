"""Values that change during a beat."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from math import inf
from typing import TypeAlias, TypeVar, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

Curve: TypeAlias = float | tuple[tuple[float, float], ...]  # a constant, or (time, value) keys
S = TypeVar("S", bound=Struct)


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


def rounded_at(curve: Curve, time: float) -> float:
    """The value as it is drawn, so that what has almost stopped changing is not drawn again."""
    return round(value_at(curve, time), 4) if isinstance(curve, tuple) else curve


def held_until(curves: Iterable[Curve], time: float) -> float:
    """Up to this time, all of them keep the values that they have now."""
    moves = (pair for curve in curves if isinstance(curve, tuple) for pair in pairwise(curve))
    starts = (
        since for (since, value), (until, target) in moves if until >= time and value != target
    )
    return max(min(starts, default=inf), time)


def curves_of(struct: Struct) -> list[Curve]:
    return [getattr(struct, name) for name in _curve_fields(type(struct))]


def without_curves(struct: S) -> S:
    """What stays the same through the beat."""
    return replace(struct, **dict.fromkeys(_curve_fields(type(struct))))


@cache
def _curve_fields(kind: type) -> list[str]:
    return [name for name, hint in get_type_hints(kind).items() if hint == Curve]
