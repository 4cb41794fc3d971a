"""A seeded shuffle that gives the same order in every version of Python."""

from collections.abc import Iterable
from random import Random
from typing import TypeVar

T = TypeVar("T")


def shuffled(items: Iterable[T], chance: Random) -> list[T]:
    """Sorted by one draw each. Python promises that `random()` repeats, but not `shuffle()`."""
    return sorted(items, key=lambda _: chance.random())
