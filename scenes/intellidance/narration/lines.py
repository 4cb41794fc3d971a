"""The script's lines by their keys, and the check of a lesson's replacements for them."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from perceptron_core.errors import InputError
from perceptron_core.wording import suggestion

FACT = re.compile(r"\{(\w+)(?::([^{}|]*)\|([^{}]*))?\}")  # {name}, or {count:one|many}
ALWAYS = "positive", "negative"


class Entry(NamedTuple):
    voice: str  # "machine", "user", or "text" for what is written and not spoken
    wordings: tuple[str, ...]


@cache
def narration() -> dict[str, Entry]:
    """Every line by its key, such as `crowd.welcome`."""
    sections: dict[str, Any] = {
        file.name.removesuffix(".toml"): tomllib.loads(file.read_text("utf-8"))
        for file in sorted((files("intellidance_assets") / "narration").iterdir(), key=str)
    }
    return {
        f"{section}.{name}": Entry(voice, (words,) if isinstance(words, str) else tuple(words))
        for section, entries in sections.items()
        for name, entry in entries.items()
        for voice, words in entry.items()
    }


@cache
def _retired() -> frozenset[str]:
    return frozenset((files("intellidance_assets") / "retired_lines.txt").read_text().split())


def retired(keys: Iterable[str]) -> list[str]:
    """Those of a lesson's keys that an earlier release had, and this one has not."""
    return [key for key in keys if {key, key.rpartition(".")[0]} & _retired()]


def _entry(key: str) -> Entry:
    """The entry for a key, or for one of its wordings: `learning.right.2`."""
    base, _, number = key.rpartition(".")
    entry = narration().get(key)
    if not entry and number.isdecimal() and (entry := narration().get(base)):
        entry = entry if 1 <= int(number) <= len(entry.wordings) else None
    if not entry:
        raise InputError(f"the script has no line {key!r}; {suggestion(key, narration())}")
    return entry


def _facts(text: str) -> set[str]:
    return {match[1] for match in FACT.finditer(text)}


def check(lines: Mapping[str, str], recordings: Mapping[str, str]) -> None:
    """Refuse replacements for lines that the script lacks, or with facts that a line lacks."""
    gone = retired([*lines, *recordings])
    for key, text in ((key, text) for key, text in lines.items() if key not in gone):
        known = set(ALWAYS).union(*map(_facts, _entry(key).wordings))
        if unknown := _facts(text) - known:
            offered = ", ".join(f"{{{name}}}" for name in sorted(known))
            raise InputError(f"the line {key!r} has no fact {{{min(unknown)}}}; it has {offered}")
    for key in recordings:
        if key not in gone and _entry(key).voice == "text":
            raise InputError(f"the line {key!r} is written and not spoken: it takes no recording")


def wordings() -> dict[str, str]:
    """Each wording by its own key, which has a number where its line has several."""
    return {
        f"{key}.{number}" if entry.wordings[1:] else key: words
        for key, entry in narration().items()
        for number, words in enumerate(entry.wordings, 1)
    }


def line_of(key: str) -> str:
    """A wording's key without its number."""
    return key if key in narration() else key.rpartition(".")[0]


def replacing(key: str, replacements: Mapping[str, str]) -> str | None:
    """Which of a lesson's keys stands for this wording: its own, or else its line's."""
    return next((each for each in (key, line_of(key)) if each in replacements), None)


def reworded(lines: Mapping[str, str]) -> list[str]:
    """The keys of those that differ from our own words, which a pasted script repeats."""
    ours = wordings()
    return [key for key, words in lines.items() if words != ours.get(key)]
