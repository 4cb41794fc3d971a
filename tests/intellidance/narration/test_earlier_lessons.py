"""Lessons and traces made with an earlier release still open."""

import json
import tomllib
from pathlib import Path

import pytest

from intellidance.cli import main
from intellidance.lesson import gather
from intellidance.narration.lines import narration, retired
from intellidance.planning import plan
from intellidance.study import study

_ROWS = Path(__file__).with_name("lines-0.1.0.txt").read_text().splitlines()[1:]
RELEASED = {key: (voice, int(n), facts) for key, voice, n, *facts in map(str.split, _ROWS)}


def filmed(source, **options):
    """Its timeline, and the lines that the lecturer is told are gone."""
    said, lesson = [], gather(source, **options)
    timeline = plan(lesson, study(lesson, say=said.append))
    notes = [line.partition(": ")[2] for line in said if "no longer has these lines" in line]
    return timeline, {key for note in notes for key in note.split(", ")}


def test_each_released_line_is_still_there_or_is_retired():
    assert set(retired(RELEASED)) == RELEASED.keys() - narration().keys()
    assert retired(narration()) == []


@pytest.mark.parametrize("numbered", [False, True], ids=["whole lines", "single wordings"])
def test_a_lesson_that_replaces_every_released_line_opens_and_names_the_retired(tmp_path, numbered):
    (tmp_path / "take.wav").touch()
    lines, recordings = {}, {}
    for key, (voice, count, facts) in RELEASED.items():
        for each in [f"{key}.{n + 1}" for n in range(count) if count > 1] if numbered else [key]:
            lines[each] = " ".join(["Mine", *(f"{{{fact}}}" for fact in facts)])
            recordings |= {each: "take.wav"} if voice != "text" else {}
    document = 'data = ["strings"]\nminutes = 2\n' + "".join(
        f"[{name}]\n" + "".join(f'"{key}" = {json.dumps(text)}\n' for key, text in table.items())
        for name, table in (("lines", lines), ("recordings", recordings))
    )
    (tmp_path / "lesson.toml").write_text(document)
    timeline, named = filmed(tmp_path / "lesson.toml")
    assert named == {key for key in lines if ".".join(key.split(".")[:2]) not in narration()}
    used = [each for beat in timeline.beats for each in beat.wordings if each.key in lines]
    assert used and all(each.text.startswith("Mine") for each in used)


@pytest.fixture(scope="module")
def released(shared_data):
    if not (folder := shared_data.with_name("released")).is_dir():
        pytest.skip("the released files are not beside the checkout")
    return folder


def test_the_released_translation_plans(released):
    lines = tomllib.loads((released / "every-line.toml").read_text("utf-8"))["lines"]
    timeline, named = filmed(released / "every-line.toml")
    assert named == {key for key in lines if ".".join(key.split(".")[:2]) not in narration()}
    assert timeline.beats


@pytest.mark.slow
def test_the_released_traces_verify_and_plan(released):
    traces = sorted(released.glob("*.jsonl"))
    assert traces
    for path in traces:
        assert main(["verify", str(path), "--full"]) == 0
        assert {"crowd", "learning", "fragments", "finale"} <= filmed(path)[0].acts.keys()
