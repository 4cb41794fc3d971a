"""The film's captions as WebVTT, as SubRip and as samples for the MP4's own track."""

import html
import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from intellidance.timeline.beats import Timeline
from intellidance.timeline.captions import of_film

_JOINER = "\u2060"  # invisible
# MP4 names a language as ISO 639-2/T does, and a Piper voice's name begins with ISO 639-1.
_CODES = """ar:ara bg:bul ca:cat cs:ces cy:cym da:dan de:deu el:ell en:eng es:spa fa:fas fi:fin
fr:fra he:heb hi:hin hu:hun id:ind is:isl it:ita ka:kat kk:kaz lb:ltz lv:lav ml:mal ne:nep nl:nld
no:nor pl:pol pt:por ro:ron ru:rus sk:slk sl:slv sr:srp sv:swe sw:swa te:tel tr:tur uk:ukr vi:vie
zh:zho"""
_LANGUAGES = dict(pair.split(":") for pair in _CODES.split())


class Track(NamedTuple):
    """How the MP4 offers its captions."""

    language: str = "eng"
    is_on: bool = True


def track_for(timeline: Timeline, voice: str | None, reworded: Collection[str]) -> Track:
    """English, unless most lines are reworded: then the voice's name gives the language."""
    keys = [spoken.line.key for beat in timeline.beats for spoken in beat.speech]
    changed = sum(key in reworded or key.rpartition(".")[0] in reworded for key in keys)
    spoken = Path((voice or "en").split(",")[0]).name.partition("_")[0]
    language = _LANGUAGES.get(spoken, "und") if 2 * changed > len(keys) else "eng"
    return Track(language, is_on=voice != "none")


def write_captions(timeline: Timeline, folder: Path) -> list[Path]:
    """Write lecture.vtt and lecture.srt."""
    vtt, srt = ["WEBVTT\n"], []
    for number, (start, end, text) in enumerate(_cues(timeline), 1):
        span = f"{_clock(start)} --> {_clock(end)}"
        vtt.append(f"{span}\n{html.escape(text, quote=False)}\n")
        srt.append(f"{number}\n{span.replace('.', ',')}\n{_without_markup(text)}\n")
    paths = [folder / "lecture.vtt", folder / "lecture.srt"]
    for path, blocks in zip(paths, (vtt, srt), strict=True):
        path.write_text("\n".join(blocks), "utf-8")
    return paths


def track_cues(timeline: Timeline) -> list[tuple[int, int, bytes]]:
    """Each caption's start and end in milliseconds, and its `mov_text` sample."""
    encoded = [(start, end, text.encode()) for start, end, text in _cues(timeline)]
    return [(start, end, len(text).to_bytes(2, "big") + text) for start, end, text in encoded]


def _cues(timeline: Timeline) -> list[tuple[int, int, str]]:
    return [
        (round(caption.start * 1000), round(caption.end * 1000), "\n".join(caption.lines))
        for caption in of_film(timeline)
    ]


def _clock(milliseconds: int) -> str:
    minutes, rest = divmod(milliseconds, 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{rest / 1000:06.3f}"


def _without_markup(text: str) -> str:
    """SubRip has no escapes, and players obey tags, braces and `\\N`: break each one up."""
    text = text.translate(str.maketrans("<{}", "‹｛｝"))
    return re.sub(r"\\|&(?=\S)|--(?=>)", lambda match: match[0] + _JOINER, text)
