"""Read a lesson.toml."""

import os
import re
import tomllib
from pathlib import Path
from typing import Any

from intellidance.lesson.samples import find_sample
from intellidance.lesson.values import checked
from intellidance.narration import script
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
    for key, value in document.items():
        try:
            name, typed = checked(key, value)
            options[name] = _anchored(name, typed, path.parent)
            _check_content(name, typed)
        except InputError as error:
            raise InputError(error.cause, path, _line_of(key, text)) from None
    if not options.get("data"):
        raise InputError('it names no data; add a line such as data = ["examples.csv"]', path)
    return options


def _check_content(name: str, value: Any) -> None:
    """Later stages would refuse these too, but without the line."""
    if name == "kernel":
        parse_kernel(value)
    elif name == "lines":
        script.check(value, {})
    elif name == "recordings":
        script.check({}, value)


def _anchored(name: str, value: Any, folder: Path) -> Any:
    def beside(path: Path | str) -> Path:
        return folder / os.path.expanduser(path)

    match name:
        case "data" | "test":
            return tuple(_existing(beside(path), path) for path in value)
        case "cache_dir":
            return beside(value)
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


def _line_of(key: str, text: str) -> int | None:
    found = re.search(rf"""^[ \t\[]*["']?{re.escape(key)}["']?[ \t]*[=.\]]""", text, re.MULTILINE)
    return text.count("\n", 0, found.start()) + 1 if found else None
