"""A dance laid out in time: its steps round and round, and the unlabelled links between them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import cycle
from typing import NamedTuple

import numpy as np

from intellidance.motion import footwork, repertoire
from intellidance.motion import keys as k
from intellidance.motion.cues import Step
from intellidance.motion.keys import Keys
from intellidance.motion.notation import Piece
from intellidance.motion.variations import piece_of

MARGIN = 0.2  # seconds that a cue leaves after its last key, for getting to the next cue's first

_FROM = {"air": "alight", "floor": "get-up"}
_TO = {"air": "hop", "floor": "get-down"}
_ABSORBING = 0.25  # a landing takes this long, however much time is left


class Slot(NamedTuple):
    step: int | None  # None for a link
    piece: Piece
    start: float
    end: float


def phrase_seconds(steps: Sequence[Step]) -> float:
    """One time through at full tempo, from standing to standing."""
    seconds, support = 0.0, "feet"
    for piece in map(piece_of, steps):
        seconds += piece.seconds + sum(link.seconds for link in _links(support, piece.starts))
        support = piece.ends
    return seconds + sum(link.seconds for link in _links(support, "feet"))


@lru_cache(maxsize=512)
def schedule(steps: tuple[Step, ...], seconds: float) -> tuple[Slot, ...]:
    """As many steps as leave time to finish on the feet; the last lingers to fill the time."""
    slots: list[Slot] = []

    def add(step: int | None, piece: Piece) -> None:
        start = slots[-1].end if slots else 0.0
        slots.append(Slot(step, piece, start, start + piece.seconds))

    support = "feet"
    for index, step in cycle(enumerate(steps)):
        piece = piece_of(step)
        before = list(_links(support, piece.starts))
        needed = sum(p.seconds for p in (*before, piece, *_links(piece.ends, "feet")))
        if slots and slots[-1].end + needed > seconds + 1e-6:
            break
        for link in before:
            add(None, link)
        add(index, piece)
        support = piece.ends
    for link in _links(support, "feet"):
        add(None, link)
    begun = [slot for slot in slots if slot.start < seconds]
    return (*begun[:-1], begun[-1]._replace(end=seconds)) if begun else ()


def dance_keys(steps: tuple[Step, ...], seconds: float, tempo: float) -> Keys:
    """Around the origin. A first step that is too long for the time is broken off."""
    pieces = []
    slots = schedule(steps, seconds * tempo)
    for slot in slots:
        keys = slot.piece.keys.copy()
        if slot is slots[-1] and not (slot.step is not None and steps[slot.step].capture):
            _fit(keys, slot.end - slot.start - MARGIN * tempo)
        keys[:, k.TIME] = (keys[:, k.TIME] + slot.start) / tempo
        pieces.append(keys)
    if not pieces:
        return k.blank(0)
    keys = footwork.set_down(pieces)
    keys[:, k.GRAVITY] *= tempo**2
    k.fill_passing(keys)
    standing = ~k.airborne(keys) & (keys[:, k.TIME] <= seconds - MARGIN + 1e-6)
    return keys[: np.flatnonzero(standing).max(initial=-1) + 1]


def _fit(keys: Keys, last: float) -> None:
    """Stretch or slightly hurry what follows the last landing, to put the last key at this time."""
    times = keys[:, k.TIME]
    landed = np.flatnonzero(k.airborne(keys)).max(initial=-1) + 1
    if landed < len(keys):
        fixed = _ABSORBING + (times[landed] if landed else 0)
        if times[-1] > fixed:
            scale = max((last - fixed) / (times[-1] - fixed), 0.65)
            times += (times - fixed).clip(0) * (scale - 1)


def _links(support: str, wanted: str) -> Iterator[Piece]:
    if support != wanted:
        for name in (_FROM.get(support), _TO.get(wanted)):
            if name:
                yield repertoire.piece("links", name)
