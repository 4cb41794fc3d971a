"""The film's words: the narration file, a lesson's replacements, and the facts filled in."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from intellidance.timeline.beats import Line, Wording
from intellidance.typeset.writing import fenced, runs_leftwards
from perceptron_core.errors import InputError
from perceptron_core.wording import suggestion

Fact = str | int
Facts = dict[str, Fact]

_FACT = re.compile(r"\{(\w+)(?::([^{}|]*)\|([^{}]*))?\}")  # {name}, or {count:one|many}
_ALWAYS = "positive", "negative"


class Entry(NamedTuple):
    voice: str  # "machine", "user", or "text" for what is written and not spoken
    wordings: tuple[str, ...]


@cache
def narration() -> dict[str, Entry]:
    """Every line by its key, such as `crowd.welcome`."""
    sections: dict[str, Any] = {
        file.name.removesuffix(".toml"): tomllib.loads(file.read_text("utf-8"))
        for file in (files("intellidance_assets") / "narration").iterdir()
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
    return {match[1] for match in _FACT.finditer(text)}


def check(lines: Mapping[str, str], recordings: Mapping[str, str]) -> None:
    """Refuse replacements for lines that the script lacks, or with facts that a line lacks."""
    gone = retired([*lines, *recordings])
    for key, text in ((key, text) for key, text in lines.items() if key not in gone):
        known = set(_ALWAYS).union(*map(_facts, _entry(key).wordings))
        if unknown := _facts(text) - known:
            offered = ", ".join(f"{{{name}}}" for name in sorted(known))
            raise InputError(f"the line {key!r} has no fact {{{min(unknown)}}}; it has {offered}")
    for key in recordings:
        if key not in gone and _entry(key).voice == "text":
            raise InputError(f"the line {key!r} is written and not spoken: it takes no recording")


class Script:
    """A line with several wordings takes them in turn."""

    def __init__(
        self, classes: Mapping[int, str], lines: Mapping[str, str], recordings: Mapping[str, str]
    ) -> None:
        self._always = dict(zip(_ALWAYS, classes.values(), strict=False))
        self._lines, self._recordings = lines, recordings
        self._said: Counter[str] = Counter()
        self.used: list[Wording] = []

    def text(self, key: str, /, **facts: Fact) -> str:
        return self._word(key, facts)[1]

    def title(self) -> str:
        return capitalised(self.text("film.title"))

    def line(self, key: str, /, **facts: Fact) -> Line:
        numbered, text = self._word(key, facts)
        recording = self._recordings.get(numbered, self._recordings.get(key))
        speaker = narration()[key].voice
        classes = tuple(self._always.values())
        return Line(
            numbered, "machine" if speaker == "machine" else "user", text, recording, classes
        )

    def _word(self, key: str, facts: Mapping[str, Fact]) -> tuple[str, str]:
        wordings = narration()[key].wordings
        turn = self._said[key] % len(wordings)
        self._said[key] += 1
        numbered = f"{key}.{turn + 1}" if len(wordings) > 1 else key
        template = self._lines.get(numbered, self._lines.get(key, wordings[turn]))
        known, spoken = {**self._always, **facts}, narration()[key].voice != "text"

        def fill(match: re.Match[str]) -> str:
            fact = known[match[1]]
            shown = f"{fact:,}" if isinstance(fact, int) else str(fact)
            if spoken and fact in self._always.values():
                opens = re.search(r"(^|[.?!] )$", template[: match.start()])
                shown = capitalised(shown) if opens else shown
                shown = f"“{shown}”" if " " in shown and shown.isascii() else shown
            shown = shown if runs_leftwards(_FACT.sub("", template)) else fenced(shown)
            return shown if match[2] is None else f"{shown} {match[2 if fact == 1 else 3]}"

        text = _FACT.sub(fill, template)
        self.used.append(Wording(numbered, dict(facts), text))
        return numbered, text


def capitalised(text: str) -> str:
    """For a class's name at the start of a line. One such as `iPhone` is left alone."""
    first = text.split(" ", 1)[0]
    return text[:1].upper() + text[1:] if first.islower() else text


def estimate_seconds(line: Line) -> float:
    """About how long the voices take over a line; digits are slow to say."""
    text = line.text
    digits, stops = sum(map(str.isdigit, text)), len(re.findall(r"[.?!:] ", text))
    seconds = 0.38 + 0.195 * len(text.split()) + 0.029 * len(text) + 0.23 * digits + 0.3 * stops
    return round(max(1.0, seconds), 2)
