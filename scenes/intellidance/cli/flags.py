"""A lesson's options as a command's flags."""

import inspect
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from typing import Annotated, Any, TypeAlias, TypeVar, get_args, get_origin, get_type_hints

from cyclopts import Group, Parameter, Token
from docstring_parser.attrdoc import AttributeDocstrings

from intellidance.lesson import Casting
from intellidance.plan.options import Direction
from intellidance.render.options import Rendering
from perceptron_core.errors import InputError
from perceptron_core.learners.options import Learning
from perceptron_core.readers.options import Reading
from perceptron_core.wording import quoted

F = TypeVar("F", bound=Callable[..., Any])
Output: TypeAlias = Annotated[Path, Parameter(name=["--output", "-o"])]

_FILM = Group("Film", sort_key=3)
_GROUPS: dict[type, Group] = {
    Reading: Group("Data", sort_key=1),
    Learning: Group("Learning", sort_key=2),
    Casting: _FILM,
    Direction: _FILM,
    Rendering: Group("Rendering", sort_key=4),
}


def with_flags(*stages: type, unlisted: Container[str] = ()) -> Callable[[F], F]:
    """Give a command's `**options` a flag for each field. It receives only those that are typed.

    The `unlisted` are left out of the help, and reach the command so that it can refuse them.
    """

    def decorate(command: F) -> F:
        signature = inspect.signature(command)
        *own, _ = signature.parameters.values()
        flags = [flag for stage in stages for flag in _flags(stage, unlisted)]
        vars(command)["__signature__"] = signature.replace(parameters=[*own, *flags])
        command.__annotations__ |= {flag.name: flag.annotation for flag in flags}
        return command

    return decorate


def _flags(stage: type, unlisted: Container[str]) -> Iterator[inspect.Parameter]:
    hints = get_type_hints(stage)
    described = AttributeDocstrings().get_attr_docs(stage)
    for field in fields(stage):
        hint = tuple[str, ...] if field.name == "classes" else hints[field.name]
        if get_origin(hint) is dict or any(map(is_dataclass, get_args(hint))):  # a lesson's tables
            continue
        listing = get_origin(hint) is tuple and hint != tuple[Path, ...]
        parameter = Parameter(
            help=described[field.name][0],
            group=_GROUPS[stage],
            converter=_names if field.name == "classes" else split if listing else None,
            allow_leading_hyphen=field.name == "classes",
            show=field.name not in unlisted,
            show_default=field.default not in (None, (), MISSING),
        )
        yield inspect.Parameter(
            field.name,
            inspect.Parameter.KEYWORD_ONLY,
            default=() if field.default is MISSING else field.default,
            annotation=Annotated[hint, parameter],
        )


def split(_: type, tokens: Sequence[Token]) -> tuple[str, ...]:
    """A list is typed as `A,B`, or by repeating its flag."""
    return tuple(piece.strip() for token in tokens for piece in token.value.split(",") if piece)


def _names(hint: type, tokens: Sequence[Token]) -> dict[str, str]:
    """`LABEL=NAME,LABEL=NAME`. A label may have an equals sign of its own, as in `<=50K`."""
    names = {}
    for piece in split(hint, tokens):
        label, _, name = map(str.strip, piece.rpartition("="))
        if not (label and name):
            raise InputError(f"write LABEL=NAME,LABEL=NAME, not {quoted(piece)}")
        names[label] = name
    return names
