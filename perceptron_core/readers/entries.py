"""The examples as their owner can point at them, before any is drawn for a subset or a test."""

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
    """Examples, by their names, that the draws must spare."""

    kept: Collection[str] = ()  # in a subset
    trained: Collection[str] = ()  # of those, the ones not to hold out


Needs: TypeAlias = Callable[[Sequence[Entry]], Needed]


def words_of(brackets: str) -> str:
    """
    >>> words_of("(NP (D a) (N cat))")
    'a cat'
    """
    return " ".join(_WORD.findall(re.sub(r"\(\s+", "(", brackets)))
