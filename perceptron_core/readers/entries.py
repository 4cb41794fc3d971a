"""The names, texts and lines by which a lesson can refer to examples, before any are drawn."""

import re
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

_WORD = re.compile(r"(?<!\S)(?:\\[()]|[^\s()])+")  # a label follows its bracket with no space


class Entry(NamedTuple):
    name: str  # its rank, as in "example 12"
    text: str  # a tree's is its words, and a row of numbers has none
    place: tuple[Path, int] | None = None  # the file and line on which it starts
    identifiers: tuple[str, ...] = ()


class Needed(NamedTuple):
    """Examples, by their names, that a subset or the holdout must not take away."""

    kept: Collection[str] = ()  # in a subset
    trained: Collection[str] = ()  # of those, the ones not to hold out


Needs: TypeAlias = Callable[[Sequence[Entry]], Needed]


def words_of(brackets: str) -> str:
    """A bracketed tree's words, without parsing it.

    >>> words_of("(NP (D a) (N cat))")
    'a cat'
    """
    return " ".join(_WORD.findall(re.sub(r"\(\s+", "(", brackets)))
