"""Traces as JSON Lines, written and read one event at a time."""

from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import get_args

import msgspec

from perceptron_core.atomic import check_writable, write_whole
from perceptron_core.errors import InputError
from perceptron_core.trace.events import FORMAT, Event

_DECODER: msgspec.json.Decoder[Event] = msgspec.json.Decoder(Event)
_NAMES = {kind.__struct_config__.tag for kind in get_args(Event)}


class DamagedLine(InputError):
    """A file that begins as a trace has a line that is no event."""


class _Opening(msgspec.Struct):
    """The fields that the first line has in every format, later ones included."""

    event: str
    format: int = FORMAT


def write_trace(events: Iterable[Event], path: Path | str) -> None:
    """Write all the events or none: a run that fails leaves an earlier file as it was."""
    path = Path(path)
    encode = msgspec.json.Encoder().encode
    if path.exists() and not path.is_file():
        raise InputError("the trace needs the name of an ordinary file", path)
    check_writable(path.parent)
    write_whole(path, (encode(event) + b"\n" for event in events))


def read_events(path: Path | str) -> Iterator[Event]:
    """The events in order: the nth is on line n. Blank lines at the end are ignored."""
    try:
        with Path(path).open("rb") as file:
            opening = file.readline().removeprefix(BOM_UTF8)
            _check_opening(opening, path)
            for number, line in enumerate(chain([opening], file), 1):
                if line.isspace() and all(map(bytes.isspace, file)):
                    break
                try:
                    yield _DECODER.decode(line)
                except ValueError as error:
                    raise DamagedLine(f"this is no event: {error}", path, number) from error
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", path) from error


def _check_opening(line: bytes, path: Path | str) -> None:
    """Refuse a file of another kind, or of a later format. A damaged trace gets past here."""
    try:
        opening = msgspec.json.decode(line, type=_Opening)
    except ValueError:
        cut = line.startswith((b'{"event":"start"', b'{"event":"rerank"'))
        opening = _Opening("start" if cut else "")
    if opening.event not in _NAMES:
        raise InputError("this is not a trace: it does not begin with a start event", path)
    if opening.format > FORMAT:
        raise InputError(
            f"the trace has format {opening.format} and this version reads format {FORMAT}: "
            "upgrade IntelliDance",
            path,
        )
    if opening.event not in ("start", "pair", "rerank"):
        raise DamagedLine("a trace begins with a start event", path, 1)
