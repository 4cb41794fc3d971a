"""A dance laid out in time: its steps round and round, and the unlabelled links between them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, cycle, pairwise
from math import cos, pi
from typing import NamedTuple

import numpy as np

from intellidance.motion.body import footwork
from intellidance.motion.cues import Step
from intellidance.motion.keyframes import keys as k
from intellidance.motion.keyframes.keys import Keys
from intellidance.motion.skeleton import COUNT
from intellidance.motion.steps import repertoire
from intellidance.motion.steps.notation import SubMovement
from intellidance.motion.steps.variations import piece_of

MARGIN = 0.2  # seconds that a cue leaves after its last key, for getting to the next cue's first

_FROM = {"air": "alight", "floor": "get-up"}
_TO = {"air": "hop", "floor": "get-down"}
_CHANGE_OF_LEG = SubMovement("", COUNT, k.blank(0))  # only time: the footwork supplies the step
_ALONE = 0.4  # of its usual travel, when a leap loops alone among other fragments
_HASTE = 0.75  # a step is broken off rather than squeezed into less of its time than this


class Slot(NamedTuple):
    step: int | None  # None for a link
    piece: SubMovement
    start: float
    end: float


class Danced(NamedTuple):
    """A step as it comes in a dance."""

    step: int
    start: float
    end: float
    peak: float
    at: complex = 0j  # how far it was moved from the dance's spot


def last_key_time(seconds: float) -> float:
    """The latest time for a key in a gesture or a walk of this length."""
    return max(seconds - MARGIN, 0.6 * seconds)


def natural_seconds(steps: Sequence[Step]) -> float:
    """One time through at full tempo, from standing to standing."""
    pieces = [piece_of(step) for step in steps]
    ways = [links(before, after) for before, after in pairwise([None, *pieces, None])]
    return sum(piece.seconds for piece in chain(pieces, *ways))


@lru_cache(maxsize=512)
def schedule(steps: tuple[Step, ...], seconds: float) -> tuple[Slot, ...]:
    """As many steps as leave time to finish on the feet; the last lingers to fill the time."""
    slots: list[Slot] = []

    def add(step: int | None, pieces: list[SubMovement]) -> None:
        for piece in pieces:
            start = slots[-1].end if slots else 0.0
            slots.append(Slot(step, piece, start, start + piece.seconds))

    previous = None
    for index, step in cycle(enumerate(steps)):
        piece = piece_of(step)
        joins = links(previous, piece)
        needed = sum(part.seconds for part in (*joins, piece, *links(piece, None)))
        if slots and slots[-1].end + needed > seconds + 1e-6:
            break
        add(None, joins)
        add(index, [piece])
        previous = piece
    add(None, links(previous, None))
    begun = [slot for slot in slots if slot.start < seconds]
    return (*begun[:-1], begun[-1]._replace(end=seconds)) if begun else ()


@lru_cache(maxsize=512)
def danced(steps: tuple[Step, ...], seconds: float, tempo: float) -> tuple[Danced, ...]:
    """The steps of a dance on the spot, timed as if at full tempo."""
    return tuple(
        Danced(slot.step, slot.start, slot.end, min(slot.piece.peak_time(keys), slot.end))
        for slot, keys in _timed(steps, seconds * tempo, MARGIN * tempo)
        if slot.step is not None
    )


def _timed(steps: tuple[Step, ...], seconds: float, margin: float) -> Iterator[tuple[Slot, Keys]]:
    slots = schedule(steps, seconds)
    for slot in slots:
        keys = slot.piece.keys.copy()
        if slot is slots[-1] and not (slot.step is not None and steps[slot.step].capture):
            _fit(keys, slot.end - slot.start - margin, slot.piece.starts == "air")
        keys[:, k.TIME] += slot.start
        yield slot, keys


def dance_keys(steps: tuple[Step, ...], seconds: float, tempo: float) -> Keys:
    """Around the origin. A first step that is too long for the time is broken off."""
    pieces = []
    for slot, keys in _timed(steps, seconds * tempo, MARGIN * tempo):
        if len(steps) == 1 and slot.piece.ends == "air":
            keys[:, [k.ACROSS, k.TRAVEL]] *= _ALONE
        keys[:, k.TIME] /= tempo
        if len(keys):
            pieces.append(keys)
    if not pieces:
        return k.blank(0)
    keys = footwork.set_down(pieces)
    keys[:, k.GRAVITY] *= tempo**2
    k.fill_passing(keys)
    standing = ~k.airborne(keys) & np.isnan(keys[:, k.Y])
    whole = keys[-1, k.TIME] <= seconds - MARGIN + 1e-6
    standing &= whole | (keys[:, k.TIME] <= seconds - 2 * MARGIN)
    return keys[: np.flatnonzero(standing).max(initial=-1) + 1]


def _fit(keys: Keys, last: float, landing: bool) -> None:
    """Stretch or slightly hurry the keys to end at this time. Jumps keep their own timing."""
    times = keys[:, k.TIME]
    flying = np.flatnonzero(k.airborne(keys))
    absorbed = flying[-1] + 2 if len(flying) else int(landing)
    if absorbed < len(keys) - 1:
        fixed = times[absorbed]
        scale = (last - fixed) / (times[-1] - fixed)
        times += (times - fixed).clip(0) * (scale - 1 if scale > _HASTE else 0)


def links(before: SubMovement | None, after: SubMovement | None) -> list[SubMovement]:
    """What it takes to get from one piece to the next. None is a dancer standing."""
    if before and after and before.ends == after.starts:
        leaving, entering = before.keys[-1], after.keys[0]
        if before.ends == "feet" and _changes_leg(leaving, entering):
            return [_CHANGE_OF_LEG]
        if before.ends != "floor" or cos(leaving[k.FACING] - entering[k.FACING]) > 0.9:
            return []
    joins = []
    if before and before.ends in _FROM:
        leaving = before.keys[-1]
        split = leaving[k.LEG_AHEAD] @ k.SIDES  # how far the left leg is ahead of the right
        leaping = before.ends == "air" and abs(split) > pi / 2
        name = "stride-down" if leaping else _FROM[before.ends]
        joins.append(_link(name, leaving[k.FACING], mirrored=leaping and split < 0))
    if after and after.starts in _TO:
        joins.append(_link(_TO[after.starts], after.keys[0, k.FACING]))
    return joins


def _changes_leg(leaving: np.ndarray, entering: np.ndarray) -> bool:
    """From a balance to one on the other leg, or from a high leg to another place."""
    if leaving[k.PLANTED].all() or entering[k.PLANTED].all():
        return False
    high = np.hypot(leaving[k.LEG_OUT], leaving[k.LEG_AHEAD]).max() > pi / 2
    elsewhere = high and np.hypot(entering[k.ACROSS], entering[k.TRAVEL]) > 0.1
    return bool(elsewhere or leaving[k.PLANTED[0]] != entering[k.PLANTED[0]])


def _link(name: str, facing: float, mirrored: bool = False) -> SubMovement:
    link = repertoire.piece("links", name)
    keys = k.mirrored(link.keys) if mirrored else link.keys.copy()
    keys[:, k.FACING] += facing
    return replace(link, keys=keys)
