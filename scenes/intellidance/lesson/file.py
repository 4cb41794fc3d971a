"""Read a lesson.toml."""

import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from intellidance.lesson.options import Lesson
from intellidance.lesson.samples import find_sample
from intellidance.lesson.values import checked
from intellidance.narration import lines
from perceptron_core.errors import InputError
from perceptron_core.kernels import parse_kernel
from perceptron_core.readers.files.source import Source
from perceptron_core.wording import quoted


def read_lesson(path: Path) -> dict[str, Any]:
    """The options that it sets, with their paths taken from its folder."""
    text = Source(path).text
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause, _, place = str(error).partition(" (at ")
        line = (
            int(at[1]) if (at := re.match(r"line (\d+)", place)) else text.rstrip().count("\n") + 1
        )
        raise InputError(f"this is not valid TOML: {cause}", path, line) from None
    options = {}
    _check_interludes(document.get("interludes"), path, text)
    for key, value in document.items():
        try:
            name, typed = checked(key, value)
            options[name] = _anchored(name, typed, path.parent)
            if name == "kernel":
                parse_kernel(typed)  # a later stage would refuse it too, but without the line
        except InputError as error:
            raise InputError(error.cause, path, _line_of(key, text)) from None
    _check_lines(options, path, text)
    if not options.get("data"):
        raise InputError('it names no data; add a line such as data = ["examples.csv"]', path)
    return options


@contextmanager
def located(lesson: Lesson, key: str) -> Iterator[None]:
    """Give an error raised within this block the line of `key` in the lesson file."""
    try:
        yield
    except InputError as error:
        for path in () if error.file or key in lesson.asked else lesson.files:
            if line := _line_of(key, Source(path).text):
                raise InputError(error.cause, path, line) from None
        raise


def _check_interludes(tables: object, path: Path, text: str) -> None:
    """Check each on its own, so that an error names the line at which that one starts."""
    line = 0
    for table in tables if isinstance(tables, list) else ():
        line = _line_of("interludes", text, line + 1) or line
        try:
            checked("interludes", table)
        except InputError as error:
            raise InputError(error.cause, path, line) from None


def _check_lines(options: dict[str, Any], path: Path, text: str) -> None:
    """Check each on its own, so that an error names its line among a translation's hundreds."""
    for table in "lines", "recordings":
        for key, value in options.get(table, {}).items():
            try:
                lines.check(**{"lines": {}, "recordings": {}, table: {key: value}})
            except InputError as error:
                start = _line_of(table, text) or 1
                raise InputError(error.cause, path, _line_of(key, text, start) or start) from None


def _anchored(name: str, value: Any, folder: Path) -> Any:
    """The value, with any paths in it taken from the lesson's folder."""

    def beside(path: Path | str) -> Path:
        return folder / os.path.expanduser(path)

    match name:
        case "data" | "test":
            return tuple(_existing(beside(path), path) for path in value)
        case "cache_dir" | "logo" | "image" | "recording":
            return value and beside(value)
        case "interludes" | "say":
            return tuple(
                replace(each, **{key: _anchored(key, v, folder) for key, v in vars(each).items()})
                for each in value
            )
        case "music" if value != "none":
            return str(beside(value))
        case "voice":
            voices = (voice.strip() for voice in value.split(","))
            return ",".join(str(beside(v)) if v.endswith(".onnx") else v for v in voices)
        case "recordings" | "movements":
            return {key: str(beside(to)) if Path(to).suffix else to for key, to in value.items()}
    return value


def _existing(path: Path, written: Path) -> Path:
    if path.exists():
        return path
    if sample := find_sample(str(written)):
        return sample
    raise InputError(f"there is no file {quoted(str(written))} beside the lesson")


def _line_of(key: str, text: str, start: int = 1) -> int | None:
    sets_it = re.compile(rf"""[ \t\[]*["']?{re.escape(key)}["']?[ \t]*[=.\]]""").match
    numbered = enumerate(text.split("\n")[start - 1 :], start)
    return next((number for number, line in numbered if sets_it(line)), None)
