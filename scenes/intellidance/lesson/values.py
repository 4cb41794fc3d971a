"""Check one option's value against its type, and convert it where the meaning is clear."""

from dataclasses import is_dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from intellidance.lesson.options import Lesson
from intellidance.plan.options import Said
from perceptron_core.errors import InputError
from perceptron_core.wording import quoted, shortened, suggestion

KEPT_BY_GATHER = "asked", "files", "held"  # fields of a lesson that are not options
_HINTS = {name: hint for name, hint in get_type_hints(Lesson).items() if name not in KEPT_BY_GATHER}
_NOUNS = {int: "a whole number", float: "a number", str: "a text", Path: "a path", dict: "a table"}


def checked(key: str, value: object) -> tuple[str, Any]:
    """The option's field and its value, in the field's type."""
    name = key.replace("-", "_")
    if name not in _HINTS:
        raise InputError(f"there is no option {quoted(key)}; {suggestion(key, _HINTS)}")
    typed = _converted(name, value, _HINTS[name])
    Lesson(**{name: typed})  # each stage checks its own ranges
    return name, typed


def _converted(name: str, value: object, hint: Any) -> Any:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        inner = next(argument for argument in arguments if argument is not NoneType)
        return None if value is None else _converted(name, value, inner)
    if origin is tuple:
        several = value if isinstance(value, list | tuple) else [value]
        return tuple(_converted(name, each, arguments[0]) for each in several)
    if is_dataclass(hint):
        return _table(
            name, {"user": value} if hint is Said and isinstance(value, str) else value, hint
        )
    if origin is dict and isinstance(value, dict):
        return {key: _converted(name, each, arguments[1]) for key, each in _flat(value).items()}
    if origin is Literal:
        word = ("no", "yes")[value] if isinstance(value, bool) else str(value).lower()
        if word not in arguments:
            raise InputError(
                f"{name} cannot be {quoted(str(value))}; {suggestion(word, arguments)}"
            )
        return word
    if hint in (str, Path) and isinstance(value, str | Path) and "\0" not in str(value):
        return hint(value)
    if hint is str and isinstance(value, int | float):  # as in `positive = 1`
        return str(value).lower()
    if (hint, type(value)) in ((int, int), (float, int), (float, float)):
        return value
    raise InputError(f"{name} takes {_NOUNS[origin or hint]}, not {shortened(repr(value))}")


def _table(name: str, value: object, kind: Any) -> Any:
    if isinstance(value, kind):
        return value
    if not isinstance(value, dict):
        raise InputError(f"{name} takes tables, not {shortened(repr(value))}")
    hints = get_type_hints(kind)
    if unknown := [str(key) for key in value if key not in hints]:
        raise InputError(f"{name} has no key {quoted(unknown[0])}; {suggestion(unknown[0], hints)}")
    return kind(**{key: _converted(key, each, hints[key]) for key, each in value.items()})


def _flat(table: dict[str, Any]) -> dict[str, Any]:
    """TOML reads the key `learning.begin` as a table within a table."""
    flat: dict[str, Any] = {}
    for key, value in table.items():
        if isinstance(value, dict):
            flat |= {f"{key}.{inner}": each for inner, each in _flat(value).items()}
        else:
            flat[key] = value
    return flat
