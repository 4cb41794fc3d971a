"""Cut what a lecturer names, by its times or its acts, out of a finished film and into a file."""

import re
from pathlib import Path
from typing import NamedTuple

import av

from intellidance.export import animation, excerpt
from intellidance.export.transcript import clock
from intellidance.timeline.frame import FPS
from perceptron_core.atomic import check_writable, write_whole
from perceptron_core.errors import InputError
from perceptron_core.wording import listed, quoted, suggestion

_FILMS = "lecture.mp4", "compare.mp4", "contrast.mp4"
_SUFFIXES = ".mp4", ".gif", ".webp", ".png"
_OURS = "A clip by IntelliDance"  # a comment in each clip; -o replaces only files that have it
_LOOP_WIDTH, _NARROWEST = 960, 64
_TIME = re.compile(r"(?:(\d{1,3}):(?=[0-5]\d(?!\d)))?(\d{1,5}(?:\.\d+)?)")


class Film(NamedTuple):
    path: Path
    frames: int
    width: int
    acts: dict[str, range]
    chapters: dict[str, range]  # the same by title, for films of 0.1.0, which name no acts


def write_clip(source: Path, when: str, path: Path, width: int | None = None) -> range:
    """The suffix of `path` chooses the format. Returns the frames that were cut."""
    if (suffix := path.suffix.lower()) not in _SUFFIXES:
        raise InputError(f"give -o a file's name that ends in one of {listed(_SUFFIXES)}", path)
    film = _opened(_found(source))
    if width is not None and not _NARROWEST <= width <= film.width:
        raise InputError(f"--width is from {_NARROWEST} to the film's {film.width}, not {width}")
    span = _moment(film, when) if suffix == ".png" else _span(film, when)
    _check_target(path, film)
    try:
        if suffix == ".png":
            data = animation.png(film.path, span.start, width, _OURS)
        elif suffix == ".mp4":
            data = excerpt.clip(film.path, span.start, span.stop, width, _OURS)
        else:
            loop = animation.gif if suffix == ".gif" else animation.webp
            width = width or min(_LOOP_WIDTH, film.width)
            data = loop(film.path, span.start, span.stop, width, _OURS)
    except av.InvalidDataError:
        raise InputError("the film is damaged; render it again", film.path) from None
    write_whole(path, [data])
    return span


def _found(source: Path) -> Path:
    if not source.is_dir():
        if not source.exists():
            raise InputError("there is no such folder or film", source)
        return source
    if films := [source / name for name in _FILMS if (source / name).is_file()]:
        return films[0]
    raise InputError("there is no film in this folder; `intellidance render` makes one", source)


def _opened(path: Path) -> Film:
    try:
        with av.open(str(path.absolute()), format="mp4") as film:
            video, _ = film.streams.video[0], film.streams.audio[0]
            frames = round((video.duration or 0) * (video.time_base or 0) * FPS)
            chapters, names = film.chapters(), film.metadata.get("keywords", "").split(",")
            width = video.width
            if any(
                entry.pos + entry.size > path.stat().st_size for entry in video.index_entries[-1:]
            ):
                raise InputError("the film is cut short; render it again", path)
    except (av.FFmpegError, IndexError):
        raise InputError("this is not a film of IntelliDance's", path) from None
    titles = [each["metadata"].get("title", "").casefold() for each in chapters]
    starts = [round(each["start"] * (each["time_base"] or 0) * FPS) for each in chapters]
    spans = list(map(range, starts, [*starts[1:], frames]))
    acts = dict(zip(names, spans, strict=True)) if len(names) == len(spans) and names[0] else {}
    return Film(path, frames, width, acts, dict(zip(titles, spans, strict=True)))


def _moment(film: Film, when: str) -> range:
    if (frame := _frame(film, when.strip())) is None:
        raise InputError(f"a still takes one time, such as 1:20, and not {quoted(when)}")
    frame = min(frame, film.frames - 1)
    return range(frame, frame + 1)


def _span(film: Film, when: str) -> range:
    """The frames of an act, or of `A-B`, where each is a time or an act. `A-` runs to the end."""
    named, when = film.chapters | film.acts, when.strip().casefold()
    if when in named:
        return named[when]
    if _frame(film, when) is not None:
        raise InputError(f"give a range such as {when}-{clock(film.frames / FPS)}, or a .png to -o")

    def end(text: str) -> range:
        if (frame := _frame(film, text)) is not None:
            return range(frame, frame)
        if text not in named:
            hint = f"; {suggestion(text, film.acts or film.chapters)}" if named else ""
            cause = f"{quoted(text)} is no time such as 1:20, and no act of this film{hint}"
            raise InputError(cause)
        return named[text]

    first, _, last = map(str.strip, when.replace("–", "-").partition("-"))
    span = range(end(first).start, end(last).stop if last else film.frames)
    if not span:
        raise InputError(f"the range {quoted(when)} must end after it starts")
    return span


def _frame(film: Film, text: str) -> int | None:
    """The frame at `M:SS` or at so many seconds; None if the text is no time."""
    if not (time := _TIME.fullmatch(text)):
        return None
    frame = round((60 * int(time[1] or 0) + float(time[2])) * FPS)
    if frame > film.frames:
        raise InputError(f"the film ends at {clock(film.frames / FPS)}, before {text}")
    return frame


def _check_target(path: Path, film: Film) -> None:
    if path.exists() or path.is_symlink():
        is_file = path.is_file() and not path.is_symlink()
        if not is_file or path.samefile(film.path) or not _is_ours(path.read_bytes()):
            raise InputError(
                "this is no clip, and is never overwritten; give -o another name", path
            )
    check_writable(path.parent)


def _is_ours(data: bytes) -> bool:
    return not data or _OURS.encode() in data
