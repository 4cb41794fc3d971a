"""The room that dancers take, standing or in the steps that they are about to do."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from intellidance.motion.cues import Dance, Spot, Step
from intellidance.motion.perform import perform, phrase_seconds
from intellidance.motion.skeleton import Joint
from intellidance.timeline.world import Point3

_MOMENTS = 16  # of a step, at which it is measured
_HAIR, _GROUNDED, _RAISED, _AIRBORNE = 0.05, 1.17, 1.27, 0.035


class Reach(NamedTuple):
    """In body heights. In a jump the hands may pass behind a card, but the face may not."""

    wide: float = 0.42  # to either side
    tall: float = 1.12
    jumps: bool = False
    hands: float = 0.0


def reach_of(steps: Iterable[Step]) -> Reach:
    wides, talls, jumps, highs = zip(Reach(), *map(_measured, set(steps)), strict=True)
    return Reach(max(wides), max(talls), any(jumps), max(highs))


def sustained(steps: Iterable[Step]) -> tuple[Step, ...]:
    """Those that can be done slowly, which no jump can."""
    return tuple(step for step in steps if not _measured(step).jumps)


def on_the_floor(phrase: Sequence[Step]) -> list[Step]:
    """The longest stretch of a phrase with no jump in it, which a close shot can hold."""
    runs = groupby(phrase, lambda step: _measured(step).tall <= _GROUNDED)
    return max((list(run) for low, run in runs if low), key=len, default=list(phrase))


def bodies(
    spots: Iterable[Spot], steps: Iterable[Step] = (), height: float = 0.0, close: bool = False
) -> list[Point3]:
    """The corners of the room that dancers on these spots take.

    The frame's margins hold some of it, but next to nothing in a `close` shot.
    """
    wide, tall, *_ = reach_of(steps)
    wide = max(Reach().wide, wide * (1 if close else 0.75))
    # Under a high camera a body leans back, which takes more of the frame.
    corners = [(dx, up, 0.0) for dx in (-wide, wide) for up in (0, tall)] + [(0, 0.92 * tall, -0.4)]
    return [(x + dx, height + up, z + dz) for x, z in spots for dx, up, dz in corners]


def hands(spots: Iterable[Spot]) -> list[Point3]:
    """As high as they can be raised, for a shot under text that has no card behind it."""
    return [(x, _RAISED, z) for x, z in spots]


@lru_cache(maxsize=1024)
def _measured(step: Step) -> Reach:
    seconds = phrase_seconds([step])
    poses = perform([Dance(seconds, (0, 0), (step,))], np.linspace(0, seconds, _MOMENTS))
    wide, tall = np.abs(poses[..., 0]).max(), poses[:, Joint.CROWN, 1].max() + _HAIR
    jumps = bool(poses[..., 1].min(axis=1).max() > _AIRBORNE)
    highest = min(float(poses[..., 1].max()), _RAISED)
    return Reach(round(float(wide), 2), round(float(tall), 2), jumps, round(highest, 2))
