"""Check a timeline for text that is clipped, small or overlapping, and for dancers out of frame."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from msgspec.structs import replace

from intellidance.motion.cues import Travel
from intellidance.motion.skeleton import Joint
from intellidance.plan import boxes
from intellidance.plan.blocking import Blocking, block
from intellidance.plan.boxes import Box
from intellidance.plan.props import HEIGHT, WIDTH, Text, value_at
from intellidance.plan.timeline import FPS, Figure, Picture, Timeline

_EVERY = 0.25  # seconds between the moments that are checked
_HEAD = 0.055  # its radius, in body heights


def faults(timeline: Timeline) -> list[str]:
    """Each fault once, with its beat."""
    return [
        f"beat {number} ({beat.act}): {fault}"
        for number, beat in enumerate(timeline.beats, 1)
        for fault in dict.fromkeys(_faults(beat.picture))
    ]


def _faults(picture: Picture) -> Iterator[str]:
    times = np.arange(0, picture.frames / FPS, _EVERY)
    blockings = [block(figure, picture.shot, times) for figure in picture.figures]
    for figure, blocking in zip(picture.figures, blockings, strict=True):
        yield from _out_of_frame(figure, blocking, times)
    for index, time in enumerate(times):
        texts = [
            (text.text, _box(text, time), text.size)
            for text in picture.props
            if isinstance(text, Text) and value_at(text.opacity, time) > 0.5
        ]
        faces = [_face(blocking, index) for blocking in blockings if blocking.present[index]]
        for words, box, size in texts:
            lowest = HEIGHT - boxes.TOP if box.top > boxes.BOTTOM else boxes.BOTTOM
            if size < boxes.SMALLEST:
                yield f"{words!r} is too small"
            across = box.left < boxes.LEFT - 1 or box.right > boxes.RIGHT + 1
            if across or box.top < boxes.TOP or box.bottom > lowest:
                yield f"{words!r} is outside the margins"
            if any(map(box.meets, faces)):
                yield f"{words!r} is over a face"
        for (words, box, _), (other, other_box, _) in combinations(texts, 2):
            # A word is lit by setting it again on the same spot.
            if box.meets(other_box) and (words, box) != (other, other_box):
                yield f"{words!r} overlaps {other!r}"


def _box(text: Text, time: float) -> Box:
    x, y = text.at
    return boxes.box(replace(text, at=(x + value_at(text.dx, time), y + value_at(text.dy, time))))


def _face(blocking: Blocking, index: int) -> Box:
    (x, y), radius = blocking.screen[index, Joint.HEAD], _HEAD * blocking.size[index]
    return Box(x - radius, y - radius, x + radius, y + radius)


def _out_of_frame(figure: Figure, blocking: Blocking, times: np.ndarray) -> Iterator[str]:
    """Only those on their way may be cut by the frame, and they come and go unseen."""
    x, y = blocking.screen[..., 0], blocking.screen[..., 1]
    whole = (x.min(axis=1) > 0) & (x.max(axis=1) < WIDTH) & (y.min(axis=1) > 0)
    whole &= y.max(axis=1) < boxes.BOTTOM
    seen = (x.max(axis=1) > 0) & (x.min(axis=1) < WIDTH)
    clock = times + figure.lead
    ends = np.cumsum([cue.seconds for cue in figure.cues])
    for index in np.flatnonzero(blocking.present):
        cue = figure.cues[np.searchsorted(ends, clock[index], side="right")]
        if not (whole[index] or isinstance(cue, Travel)):
            yield f"the dancer in costume {figure.costume} is out of frame"
        if clock[index] == 0 and seen[index] and value_at(figure.solid, times[index]):
            yield f"the dancer in costume {figure.costume} pops in"
