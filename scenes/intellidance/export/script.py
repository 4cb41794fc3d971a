"""A film's lines as the `[lines]` table of a lesson, to edit or translate."""

import json
from collections.abc import Iterator, Mapping

from intellidance.narration.lines import line_of, narration, replacing, wordings
from intellidance.timeline.beats import Timeline, Wording
from intellidance.timeline.captions import plain

_OPENING = """\
# Paste this at the end of a lesson.toml, in place of any [lines] there, and change what you like.
# {name} is a fact of the run, and {count:one|many} a count with its noun. "" leaves a line unsaid.
# Above each line: who says it and, where it has facts, how it first reads in this film.

[lines]"""
_VOICES = {"machine": "Machine", "user": "User", "text": "Written"}
_ISOLATES = dict.fromkeys(range(0x2066, 0x206A))  # direction marks that the film puts round facts


def script_of(timeline: Timeline | None, lines: Mapping[str, str], everything: bool) -> str:
    """List each line under the beat that first uses it. A lesson's own `lines` are all kept."""
    ours, rows, listed = wordings(), [_OPENING], set[str]()

    def section(heading: str, uses: Mapping[str, Wording | None]) -> None:
        new = [key for key in uses if key not in listed]
        rows.extend([f"\n## {plain(heading)}"] if new else [])
        for key in new:
            own = replacing(key, lines)
            rows.append(_entry(key, lines[own] if own else ours[key], uses[key]))
        listed.update(new)

    for heading, used in _in_order(timeline) if timeline else ():
        section(heading, _first_uses(used))
    others = (key for key in ours if everything or replacing(key, lines))
    section("Not in this film" if timeline else "Every line", dict.fromkeys(others))
    return "\n".join(rows) + "\n"


def _in_order(timeline: Timeline) -> Iterator[tuple[str, tuple[Wording, ...]]]:
    for number, beat in enumerate(timeline.beats, 1):
        yield f"Beat {number}: {beat.act}", beat.wordings
    yield "Throughout", timeline.wordings


def _first_uses(used: tuple[Wording, ...]) -> dict[str, Wording]:
    first: dict[str, Wording] = {}
    for wording in used:
        first.setdefault(wording.key, wording)
    return first


def _entry(key: str, words: str, use: Wording | None) -> str:
    voice = _VOICES[narration()[line_of(key)].voice]
    reads = f": {plain(use.text.translate(_ISOLATES))}" if use and use.text != words else ""
    # A JSON string is a TOML string, but for the one control character that JSON leaves bare.
    quoted = json.dumps(words, ensure_ascii=False).replace("\x7f", r"\u007f")
    return f'# {voice}{reads}\n"{key}" = {quoted}'
