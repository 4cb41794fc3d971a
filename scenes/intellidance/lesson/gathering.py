"""Make one lesson from a user's inputs and options."""

import os
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Sequence
from dataclasses import fields
from itertools import starmap
from pathlib import Path
from typing import Any, TypeAlias

from intellidance.lesson import unused
from intellidance.lesson.file import read_lesson
from intellidance.lesson.options import Lesson
from intellidance.lesson.samples import find_sample, sample_names
from intellidance.lesson.values import checked
from perceptron_core.errors import InputError
from perceptron_core.learners.options import Learning
from perceptron_core.readers.columns.classes import class_key
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.table import Table
from perceptron_core.wording import listed, suggestion

_MAX_NESTING = 8
_HELD, _HELD_TEST = Path("<data>"), Path("<test data>")

Source: TypeAlias = Lesson | Path | str | Iterable[Any]


def gather(*inputs: Source, **options: Any) -> Lesson:
    """A lesson from data files, a sample's name, a stored trace, a lesson.toml or another lesson.

    The data, and `test`, may also be a data frame, `(X, y)`, or a list of `(example, label)`.
    The options given here override the lesson's own, and are refused if they can have no effect.

    >>> gather("dances", epochs=3).title
    'Ballet or modern?'
    """
    lesson = combine(*inputs, **options)
    unused.refuse(unused.asked_for(options), unused.beside_others(lesson))
    return lesson


def combine(*inputs: Source, **options: Any) -> Lesson:
    """As `gather`, but the caller decides which options have no effect, as a contrast must."""
    sources, held = _holding(inputs, options)
    given = dict(checked(key, value) for key, value in options.items())
    asked = unused.asked_for(given)
    named: list[Path | str] = []
    files: list[Path] = []
    for each in (*sources, *given.pop("data", ())):
        if isinstance(each, Lesson):
            given = _overriding(given, dict(starmap(checked, each.settings().items())))
            asked |= each.asked
            files += each.files
            held = each.held | held
        named += each.data if isinstance(each, Lesson) else [each]
    paths = [path if path in held else _located(path) for path in map(Path, named)]
    if not paths:
        samples = listed(sample_names())
        raise InputError(f"name data files, a lesson.toml, a trace or a sample: {samples}")
    for _ in range(_MAX_NESTING):
        if not any(path.suffix.lower() == ".toml" for path in paths):
            break
        _check_alone(paths, "a lesson or a sample")
        stored = read_lesson(paths[0])
        files.append(paths[0])
        paths = list(stored.pop("data"))
        given = _overriding(given, stored)
    else:
        raise InputError("this lesson names itself as its data", paths[0])
    if any(map(is_trace, paths)):
        _check_alone(paths, "a trace")
        _check_nothing_to_learn(given, paths[0])
    return Lesson(data=tuple(paths), asked=frozenset(asked), files=tuple(files), held=held, **given)


def _holding(
    inputs: Sequence[Any], options: dict[str, Any]
) -> tuple[list[Lesson | Path | str], dict[Path, Table]]:
    """Replace data in memory, in the inputs and `options`, by made-up paths, each with a table."""
    if not _names_files(options.get("data", ())):
        inputs = [*inputs, options.pop("data")]
    sources, given = list(inputs), {}
    if not all(isinstance(each, Lesson | str | os.PathLike) for each in inputs):
        if len(inputs) > 1:
            raise InputError("data in memory stands alone; give examples and labels as one: (X, y)")
        sources, given = [_HELD], {_HELD: inputs[0]}
    if not _names_files(options.get("test", ())):
        given[_HELD_TEST], options["test"] = options["test"], _HELD_TEST
    if not given:
        return sources, {}
    from perceptron_core.readers.memory import hold  # the command line need not wait for NumPy

    return sources, {at: hold(data, at, "test " * (at != _HELD)) for at, data in given.items()}


def _names_files(value: object) -> bool:
    """False for data in memory. True for a stray number, which `checked` then refuses."""
    several = value if isinstance(value, list | tuple) else [value]
    return all(isinstance(each, str) or not isinstance(each, Iterable) for each in several)


def _overriding(given: dict[str, Any], stored: dict[str, Any]) -> dict[str, Any]:
    for side, other in ("positive", "negative"), ("negative", "positive"):
        if side in given and class_key(given[side] or "") == class_key(stored.get(other, "")):
            stored.pop(other, None)  # the flag swaps the lesson's classes
    return stored | given


def is_trace(path: Path) -> bool:
    """Whether a file begins as a trace does. The rest of it may be damaged."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            is_json = file.peek(4).removeprefix(BOM_UTF8).startswith(b"{")
            opening = file.readline(100_000_000 if is_json else 1)
    except OSError:
        return False
    return all(
        re.search(key, opening) for key in (rb'"event": ?"(start|rerank)"', rb'"format": ?\d')
    )


def _located(path: Path) -> Path:
    if (path / "lesson.toml").is_file():
        return path / "lesson.toml"
    if not path.is_file() and (sample := find_sample(str(path))):
        return sample
    if path.exists():
        return path
    if str(path) == path.stem:
        raise InputError(
            f"there is no such file or sample; {suggestion(path.stem, sample_names())}", path
        )
    raise InputError("there is no such file", path)


def _check_alone(paths: Sequence[Path], what: str) -> None:
    if len(paths) > 1:
        raise InputError(f"{what} stands alone, but {len(paths)} inputs are named")


def _check_nothing_to_learn(given: dict[str, Any], trace: Path) -> None:
    settled = [field.name for stage in (Reading, Learning) for field in fields(stage)]
    if refused := [f"--{name}" for name in settled if name in given]:
        raise InputError(
            f"{listed(refused)} cannot apply to a stored trace, whose learning is done; "
            "start again from the data",
            trace,
        )
