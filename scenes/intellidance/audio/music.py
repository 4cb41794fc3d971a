"""What plays under the film: composed music, the user's own file, or nothing."""

from collections.abc import Iterator
from functools import cache
from itertools import chain, groupby, islice, pairwise
from math import ceil
from pathlib import Path

import numpy as np

from intellidance.audio import signal
from intellidance.audio.compose import compose, cue
from intellidance.audio.instruments import play
from intellidance.audio.signal import RATE, Samples
from intellidance.motion.skeleton import BAR
from intellidance.timeline.beats import Beat, Timeline
from intellidance.timeline.events import Marked, Mood, Shared, Told
from intellidance.timeline.frame import FPS
from perceptron_core.errors import InputError

_CUE_LEVEL = -29.0  # LUFS
_AFTER_THE_WORD = 0.4  # seconds
_SEAM = RATE // 50  # samples of fade where a file starts again


class Music:
    def __init__(self, choice: str | None = None) -> None:
        """None composes; "none" is silence, with no cues either; anything else is a sound file."""
        self.silent = choice == "none"
        self.file = None if choice is None or self.silent else Path(choice).expanduser()
        self.identity = signal.identity(self.file) if self.file else choice
        if self.file and sum(b.size for b in islice(signal.read(self.file, "mono"), 2)) < RATE:
            raise InputError("music must last at least a second", self.file)

    def blocks(self, timeline: Timeline) -> Iterator[Samples]:
        """Stereo, one second at a time, until the film's last second is filled."""
        seconds = ceil(timeline.frames / FPS)
        if self.silent:
            return signal.lay((), seconds * RATE, RATE)
        if self.file:
            return islice(signal.resample(_looped(self.file), RATE), seconds)
        return play(compose(bars(timeline), moods(timeline)), seconds)


def bars(timeline: Timeline) -> list[tuple[str, int]]:
    """Each act with its length in bars."""
    acts = groupby(timeline.beats, lambda beat: beat.act)
    frames = [(act, sum(beat.picture.frames for beat in beats)) for act, beats in acts]
    return [(act, ceil(count / FPS / BAR)) for act, count in frames]


def moods(timeline: Timeline) -> dict[int, str]:
    """The bars, by number, that lie mostly in a hushed or a full stretch of the staging."""
    return {
        bar: event.mood
        for start, beat in timeline.timed()
        for event in beat.events
        if isinstance(event, Mood)
        for bar in range(
            round((start + event.at) / BAR), round((start + beat.picture.frames / FPS) / BAR)
        )
    }


def cues(beat: Beat) -> list[tuple[float, str]]:
    """The beat's events that are heard: when, and as which of the music's cues."""
    heard = []
    for event in beat.events:
        match event:
            case Told():
                heard.append((event.at + _AFTER_THE_WORD, "mistake" if event.mistake else "right"))
            case Marked(pinned=True):
                heard.append((event.at, "round" if event.label > 0 else "diamond"))
            case Shared():
                heard.append((event.at, "shared"))
    return heard


@cache
def cue_sound(name: str, act: str) -> Samples:
    sound: Samples = np.concatenate(list(play(cue(name, act), 3)), axis=1)
    sound[:, -RATE:] *= signal.rise(RATE)[::-1]
    return sound * np.float32(signal.gain(_CUE_LEVEL - signal.loudness(signal.power(sound))))


def _looped(path: Path) -> Iterator[Samples]:
    while True:
        for index, (block, following) in enumerate(
            pairwise(chain(signal.read(path, "stereo"), [None]))
        ):
            assert block is not None
            fade = signal.rise(min(_SEAM, block.shape[1]))
            if index == 0:
                block[:, : len(fade)] *= fade
            if following is None:
                block[:, -len(fade) :] *= fade[::-1]
            yield block
