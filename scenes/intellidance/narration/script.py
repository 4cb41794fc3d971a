"""The film's words as they are used: ours or a lesson's, with the facts filled in."""

import re
from collections import Counter
from collections.abc import Mapping

from intellidance.narration.lines import ALWAYS, FACT, check, narration
from intellidance.timeline.beats import Line, Wording
from intellidance.typeset.writing import fenced, runs_leftwards

Fact = str | int
Facts = dict[str, Fact]


class Script:
    """A line with several wordings takes them in turn."""

    def __init__(
        self, classes: Mapping[int, str], lines: Mapping[str, str], recordings: Mapping[str, str]
    ) -> None:
        check(lines, recordings)
        self._always = dict(zip(ALWAYS, classes.values(), strict=False))
        self._lines, self._recordings = lines, recordings
        self._said: Counter[str] = Counter()
        self.used: list[Wording] = []

    def text(self, key: str, /, **facts: Fact) -> str:
        return self._word(key, facts)[1]

    def title(self) -> str:
        """A lesson's own wording of `film.title` always stands."""
        positive, negative = (self._always.get(side) for side in ALWAYS)
        is_denial = negative == f"not {positive}" and "film.title" not in self._lines
        return capitalised(self.text("film.title_or_not" if is_denial else "film.title"))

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
                blends_in = shown.lower() == "other" or (" " in shown and shown.isascii())
                shown = f"“{shown}”" if blends_in else shown
            shown = shown if runs_leftwards(FACT.sub("", template)) else fenced(shown)
            return shown if match[2] is None else f"{shown} {match[2 if fact == 1 else 3]}"

        text = FACT.sub(fill, template)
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
