"""Compose a film's music as notes, from the phrases in `music.toml`, to fit its acts."""

import random
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import accumulate, cycle, groupby
from typing import NamedTuple

import msgspec

from intellidance.audio.harmony import Chord, Key, lead
from intellidance.motion.skeleton import BAR, COUNT

_FULL, _DOUBLING = 1.45, 0.14  # of the usual level
_OPENING: tuple[int, ...] = (38, 57, 62, 66)  # the four voices before the first chord


class Note(NamedTuple):
    start: float  # seconds
    seconds: float
    instrument: str
    pitch: int  # MIDI
    level: float


class Phrase(msgspec.Struct, frozen=True):
    chords: str
    melody: str = ""
    reply: str = ""


class Style(msgspec.Struct, frozen=True):
    tonic: int
    mode: str
    form: tuple[str, ...]
    figure: str
    players: tuple[str, str, str]
    strings: float

    @property
    def key(self) -> Key:
        return Key(self.tonic, self.mode)


class Material(msgspec.Struct, frozen=True):
    phrases: dict[str, Phrase]
    acts: dict[str, Style]
    cues: dict[str, tuple[str, str]]

    def style(self, act: str) -> Style:
        """An act without music of its own takes the crowd's; the closing, the finale's."""
        return self.acts.get(act, self.acts["finale" if act == "closing" else "crowd"])


class Bar(NamedTuple):
    style: Style
    chord: Chord
    swell: float  # a phrase grows towards its middle


@cache
def material() -> Material:
    text = (files("intellidance_assets") / "music.toml").read_bytes()
    return msgspec.toml.decode(text, type=Material)


def compose(acts: Sequence[tuple[str, int]], moods: Mapping[int, str] = {}) -> list[Note]:
    """The notes, in order, for acts of so many bars each. Some bars, by number, have a mood."""
    styles = [material().style(act) for act, _ in acts]
    bars: list[Bar] = []
    notes: list[Note] = []
    for style, following, (_, length) in zip(styles, [*styles[1:], None], acts, strict=True):
        for phrase, span in _form(style, length, last=following is None):
            notes += _tunes(style, phrase, span, len(bars) * BAR)
            symbols = phrase.chords.split()
            bars += [Bar(style, style.key.chord(symbols[i]), _swell(i)) for i in span]
        if following:  # the next key's dominant leads into it
            bars.append(Bar(style, following.key.chord("5s"), 0.9))
    chords = (bar.chord for bar in bars)
    voicings = list(accumulate(chords, lead, initial=_OPENING))[1:]
    every = [*notes, *_figures(bars, voicings), *_strings(bars, voicings)]
    return sorted(each for note in every for each in _in_mood(note, moods))


def _in_mood(note: Note, moods: Mapping[int, str]) -> Iterator[Note]:
    """A hush leaves only the strings. A full bar is doubled, and the one before it builds."""
    bar, through = divmod(note.start / BAR + 1e-6, 1)
    mood, coming = moods.get(int(bar)), moods.get(int(bar) + 1)
    if mood == "full":
        yield note._replace(level=_FULL * note.level)
        octave = note.pitch + (12 if note.pitch > 55 else -12)
        yield Note(
            note.start, min(note.seconds, BAR), "strings", octave, _DOUBLING * min(note.level, 0.5)
        )
    elif mood != "hushed" or note.instrument == "strings":
        yield note._replace(level=note.level * (1 + (_FULL - 1) * through * (coming == "full")))


def cue(name: str, act: str) -> list[Note]:
    """The few notes that mark an event, in the act's key."""
    instrument, tune = material().cues[name]
    key = material().style(act).key
    return [
        Note(at * COUNT / 4, 1.0, instrument, key.pitch(degree), 1.0)
        for at, _, degree in _read(tune)
    ]


def _form(style: Style, length: int, last: bool) -> Iterator[tuple[Phrase, range]]:
    """Whole and half phrases, then spare bars, then the film's ending or room for a pivot."""
    phrases = material().phrases
    closing = min(length, 4) if last else 1
    left = length - closing
    for name in cycle(style.form):
        if left < 4:
            break
        taken = 8 if left >= 8 else 4
        yield phrases[name], range(taken)
        left -= taken
    yield phrases["link"], range(3 - left, 3)
    if last:
        yield phrases["ending"], range(4 - closing, 4)


def _swell(bar: int) -> float:
    return 1 - 0.05 * abs(bar - 4)


def _read(tune: str) -> Iterator[tuple[int, int, int]]:
    """Each note's start, length and degree."""
    at = 0
    for symbol in tune.replace("|", " ").split():
        degree, _, counts = symbol.partition(":")
        if degree != "-":
            yield at, int(counts or 1), int(degree)
        at += int(counts or 1)


def _tunes(style: Style, phrase: Phrase, span: range, start: float) -> Iterator[Note]:
    parts = (phrase.melody, style.players[0], 1.0), (phrase.reply, style.players[1], 0.6)
    for tune, player, level in parts:
        octave = 12 if player == "bell" else 0
        for at, counts, degree in _read(tune):
            if at // 4 in span:
                stress = level * _swell(at // 4) * (0.85 if at % 2 else 1)
                when = start + at * COUNT - span.start * BAR
                yield Note(when, counts * COUNT, player, style.key.pitch(degree) + octave, stress)


def _figures(bars: list[Bar], voicings: list[tuple[int, ...]]) -> Iterator[Note]:
    """Broken chords, pedalled to the bar line, and one spread chord to finish."""
    touch = random.Random(0)
    final = max(len(bars) - 2, 0)
    for index, (bar, voicing) in enumerate(zip(bars[: final + 1], voicings, strict=False)):
        pitches, player = (*voicing, voicing[1] + 12), bar.style.players[2]
        if index == final:
            for i, pitch in enumerate(pitches):
                yield Note(index * BAR + 0.06 * i, 2 * BAR, player, pitch, 0.5)
            return
        for slot, symbol in enumerate(bar.style.figure.split()):
            if symbol != ".":
                at = slot * COUNT / 2
                level = (0.42 if slot == 0 else 0.3 if slot % 2 else 0.36) * bar.swell
                late = touch.uniform(0, 0.012) if slot else 0
                level *= touch.uniform(0.88, 1.08)
                yield Note(index * BAR + at + late, BAR - at, player, pitches[int(symbol)], level)


def _strings(bars: list[Bar], voicings: list[tuple[int, ...]]) -> Iterator[Note]:
    """Each voice holds a pitch for as long as the chords share it, up to a bow of four bars."""
    for voice in range(4):
        pitches = [(voicing[voice], index // 4) for index, voicing in enumerate(voicings)]
        for (pitch, _), run in groupby(range(len(bars)), pitches.__getitem__):
            held = list(run)
            level = 0.075 * bars[held[0]].style.strings * bars[held[0]].swell
            yield Note(held[0] * BAR, len(held) * BAR, "strings", pitch, level)
