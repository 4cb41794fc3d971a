"""A user's own movement, read into a step that carries it along."""

import re
from pathlib import Path

from intellidance.motion.cues import Step
from intellidance.motion.steps import captures, repertoire
from intellidance.motion.steps.notation import read_piece
from perceptron_core.errors import InputError

_CAPTURE = re.compile(r"(.*\.bvh)(?:#(.*))?", re.IGNORECASE | re.DOTALL)
_RANGE = re.compile(r"(\d*\.?\d+)-(\d*\.?\d+)")


def bind(target: str) -> Step:
    """From `file.toml`, `file.bvh`, `file.bvh#from-to` in seconds, or a sub-movement's name."""
    if capture := _CAPTURE.fullmatch(target):
        return _captured(Path(capture[1]), capture[2])
    if step := repertoire.find(target):
        return step
    path = Path(target)
    try:
        text = path.read_text("utf-8-sig")
    except OSError as error:
        raise InputError(f"cannot read this movement: {error.strerror}", path) from error
    except UnicodeDecodeError as error:
        raise InputError("a movement file must be UTF-8 text", path) from error
    return Step(read_piece(text, target).name or path.stem, source=text)


def _captured(path: Path, span: str | None) -> Step:
    from intellidance.motion import bvh  # it loads SciPy, which few lessons need

    start = end = None
    if span is not None:
        seconds = _RANGE.fullmatch(span)
        if not seconds:
            raise InputError(f"write the range in seconds, as #1.5-3, not as {'#' + span!r}", path)
        start, end = float(seconds[1]), float(seconds[2])
    return Step(path.stem, capture=captures.pack(bvh.load(path, start, end)))
