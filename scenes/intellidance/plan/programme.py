"""What a film has room for, from the teaser's essentials to the full evening."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeAlias

Programme: TypeAlias = Counter[str]  # how many of each item the film holds

ESSENTIAL = ("crowd", "learning", "step", "step", "fragments", "duet", "finale")

# Most wanted first. An act's name admits it in brief; `act.detail` adds to it.
_WISHES = """
    crowd.machine step testing test fragments.levels step learning.lessons crowd.point
    fragments.total learning.passes fragments.working cost memory learning.formula dimensions
    test step fragments.table crowd.unison step step finale.sides step test step step test
    step step step testing.pause step duet step step step test duet step step step test
"""
_MORE = ("step", "step", "step", "duet", "test")


def wishes(steps: int, tests: int, duets: int) -> list[str]:
    """All that this run could show beyond the essentials, most wanted first."""
    left = Counter(step=steps, test=tests, duet=duets)
    left.subtract(item for item in ESSENTIAL if item in left)
    granted = []
    for item in (*_WISHES.split(), *_MORE * max(steps, tests, duets)):
        if item in left:
            left[item] -= 1
        if left[item] >= 0:
            granted.append(item)
    return granted


def programme_of(items: Iterable[str]) -> Programme:
    return Counter((*ESSENTIAL, *items))
