"""Cut speech into captions that name the speaker and break where the sense does."""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from intellidance.timeline.beats import Spoken, Timeline
from intellidance.timeline.frame import FPS

WIDTH = 42  # characters in each of two lines
SHORTEST, LONGEST = 1.0, 7.0  # seconds

_SENTENCE_END = re.compile(r"[.!?…。！？][\"'”’)]*$")
_CLAUSE_END = re.compile(r"[,;:—–，、；][\"'”’)]*$")
# Words that open a clause, and words after which a break reads badly.
_OPENERS = {"and", "but", "or", "so", "if", "when", "that", "which", "who", "because", "with"}
_CLINGING = {"a", "an", "the", "of", "to", "in", "on", "my", "your", "its", "each", "every"}


class Caption(NamedTuple):
    start: float
    end: float
    lines: tuple[str, ...]


def plain(text: str) -> str:
    """The text on one line, without control characters."""
    kept = (" " if unicodedata.category(c) in ("Cc", "Cs", "Cn") else c for c in text)
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


@lru_cache(maxsize=1024)  # the film, its caption files and the page all ask
def cut(spoken: Spoken, name: str) -> list[Caption]:
    """The captions of one line, on the clock of `spoken.start`.

    They end with the speech, unless it is so short that a caption would not last a second.
    """
    label = f"{plain(name)[: WIDTH // 2]}:"
    room = WIDTH - len(label) - 1
    words = [
        word[i : i + room]
        for word in plain(spoken.line.text).split()
        for i in range(0, len(word), room)
    ]
    if not words:
        return []
    effort = list(accumulate(map(_effort, words), initial=0.0))
    times = [spoken.seconds * so_far / effort[-1] for so_far in effort]
    spans = list(pairwise(_breaks(label, words, times)))
    captions, start = [], 0.0
    for index, (i, j) in enumerate(spans):
        latest = spoken.seconds - SHORTEST * (len(spans) - 1 - index)
        end = max(min(times[j], latest), start + SHORTEST)
        shown = spoken.start + start, spoken.start + min(end, start + LONGEST)
        captions.append(Caption(*shown, _wrap(label, words[i:j])[1]))
        start = end
    return captions


def of_film(timeline: Timeline) -> list[Caption]:
    """Every caption, on the film's clock. One that would overlap the next is cut short."""
    captions = sorted(
        Caption(start + caption.start, start + caption.end, caption.lines)
        for start, beat in timeline.timed()
        for spoken in beat.speech
        for caption in cut(spoken, timeline.speakers[spoken.line.speaker])
    )
    limits = [caption.start for caption in captions[1:]] + [timeline.frames / FPS]
    trimmed = (c._replace(end=min(c.end, end)) for c, end in zip(captions, limits, strict=False))
    return [caption for caption in trimmed if caption.end > caption.start]


def _effort(word: str) -> float:
    """Roughly how long a word and the pause after it take to say, in letters."""
    pause = 7 if _SENTENCE_END.search(word) else 3 if _CLAUSE_END.search(word) else 0
    return 1 + len(word) + 4 * sum(c.isdigit() or c in "+−×=%" for c in word) + pause


def _awkwardness(before: str, after: str) -> float:
    """The cost of a break between two words."""
    if _SENTENCE_END.search(before):
        return 0
    if _CLAUSE_END.search(before):
        return 3
    return 16 if before.lower() in _CLINGING else 6 if after.lower() in _OPENERS else 10


def _wrap(label: str, words: list[str]) -> tuple[float, tuple[str, ...]]:
    """The best one or two lines, with their cost; no lines if the words do not fit."""
    whole = " ".join([label, *words])
    if len(whole) <= WIDTH:
        return 0, (whole,)
    best: tuple[float, tuple[str, ...]] = (float("inf"), ())
    for i in range(1, len(words)):
        top, bottom = " ".join([label, *words[:i]]), " ".join(words[i:])
        if max(len(top), len(bottom)) <= WIDTH:
            cost = _awkwardness(words[i - 1], words[i]) / 3 + abs(len(top) - len(bottom)) / 15
            best = min(best, (cost, (top, bottom)))
    return best


def _breaks(label: str, words: list[str], times: list[float]) -> list[int]:
    """Where captions start and end, as indices of words: the breaks of least total cost."""
    best: list[tuple[float, int]] = [(0, 0)]
    for j in range(1, len(words) + 1):
        ending = _awkwardness(words[j - 1], words[j]) if j < len(words) else 0
        choices = []
        for i in reversed(range(j)):
            wrapping, lines = _wrap(label, words[i:j])
            if not lines:
                break
            seconds = times[j] - times[i]
            mistimed = 100 * (seconds < SHORTEST) + 100 * max(seconds - LONGEST, 0)
            choices.append((best[i][0] + 2 + ending + wrapping + mistimed, i))
        best.append(min(choices))
    breaks = [len(words)]
    while breaks[0]:
        breaks.insert(0, best[breaks[0]][1])
    return breaks
