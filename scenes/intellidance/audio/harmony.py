"""Keys, chords and the leading of four voices from one chord to the next."""

import re
from functools import cache
from itertools import combinations
from typing import NamedTuple

MODES = {
    "major": (0, 2, 4, 5, 7, 9, 11),
    "minor": (0, 2, 3, 5, 7, 8, 10),
    "lydian": (0, 2, 4, 6, 7, 9, 11),
}
_BASS, _UPPER = range(38, 51), range(52, 68)  # MIDI pitches


class Chord(NamedTuple):
    """Pitch classes."""

    bass: int
    tones: frozenset[int]
    fifth: int  # the one tone that can be spared


class Key(NamedTuple):
    tonic: int
    mode: str

    def pitch(self, degree: int) -> int:
        octave, step = divmod(degree - 1, 7)
        return self.tonic + 12 * octave + MODES[self.mode][step]

    def chord(self, symbol: str) -> Chord:
        """The chord that a symbol such as "4", "1/3", "2+" or "5s" names in this key."""
        root, *bass = map(int, re.findall(r"\d", symbol))
        steps = (0, 3, 4) if "s" in symbol else (0, 2, 4, 6) if "+" in symbol else (0, 2, 4)
        tones = frozenset(self.pitch(root + step) % 12 for step in steps)
        return Chord(self.pitch(bass[0] if bass else root) % 12, tones, self.pitch(root + 4) % 12)


@cache
def lead(before: tuple[int, ...], chord: Chord) -> tuple[int, ...]:
    """The bass and three upper voices: the fullest voicing that moves them least."""
    bass = min((p for p in _BASS if p % 12 == chord.bass), key=lambda p: abs(p - before[0]))
    voicings = (
        (bass, *upper)
        for upper in combinations([p for p in _UPPER if p % 12 in chord.tones], 3)
        if chord.tones <= {p % 12 for p in (bass, chord.fifth, *upper)}
    )
    return min(voicings, key=lambda after: _roughness(before, after, chord))


def _roughness(before: tuple[int, ...], after: tuple[int, ...], chord: Chord) -> int:
    motion = sum(abs(a - b) for a, b in zip(before, after, strict=True))
    pairs = list(combinations(range(4), 2))
    crowded = sum(after[j] - after[i] < (7 if i == 0 else 2) for i, j in pairs)
    parallels = sum(
        after[i] != before[i]
        and after[i] - before[i] == after[j] - before[j]
        and (after[j] - after[i]) % 12 in (0, 7)  # octaves and fifths
        for i, j in pairs
    )
    thin = all(pitch % 12 != chord.fifth for pitch in after)
    return motion + 6 * crowded + 12 * thin + 40 * parallels
