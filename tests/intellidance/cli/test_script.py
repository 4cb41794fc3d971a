"""`intellidance script`, and what a lecturer is told of lines and examples."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from intellidance.lesson import gather
from intellidance.narration.lines import wordings
from intellidance.planning import plan
from intellidance.study import study

LESSON = 'data = ["strings"]\nminutes = 1\n'


def film(text):
    Path("pasted.toml").write_text(text, "utf-8")
    lesson = gather("pasted.toml")
    return plan(lesson, study(lesson, say=lambda _: None))


def test_the_script_is_this_films_lines_in_order_and_pastes_back_as_the_same_film(cli):
    status, out, err = cli("script", "strings", "--minutes", "1")
    (table, lines), *others = tomllib.loads(out).items()
    assert (status, table, others) == (0, "lines", []) and "Verified" in err
    timeline = film(LESSON)
    spoken = [each.line for beat in timeline.beats for each in beat.speech]
    keys = list(dict.fromkeys(line.key for line in spoken))
    assert [key for key in lines if key in keys] == keys
    assert "{positive}" in lines["crowd.welcome"] and "cost.gram" not in lines
    assert f'# User: {spoken[0].text}\n"crowd.welcome" = ' in out
    assert film(LESSON + out) == timeline


def test_translating_the_script_leaves_none_of_our_words(cli):
    lines = tomllib.loads(cli("script", "strings", "--minutes", "1").out)["lines"]
    timeline = film(LESSON + "[lines]\n" + "".join(f'"{key}" = "ж"\n' for key in lines))
    assert {each.text for beat in timeline.beats for each in beat.wordings} == {"ж"}
    assert {*timeline.speakers.values(), *timeline.acts.values()} == {"ж"}


@pytest.mark.parametrize("inputs", [(), ("strings", "--minutes", "1")])
def test_all_gives_every_line_and_none_is_then_called_unused(cli, inputs):
    out = cli("script", *inputs, "--all").out
    assert tomllib.loads(out)["lines"] == wordings()
    Path("lesson.toml").write_text(LESSON + out, "utf-8")
    status, _, err = cli("script", "lesson.toml")
    assert (status, "does not use" in err) == (0, False)


def test_a_lessons_own_lines_are_kept_and_the_unused_are_named(cli):
    Path("take.wav").touch()
    Path("lesson.toml").write_text(
        LESSON + "[lines]\n"
        '"crowd.welcome" = "Say \\"{positive}\\"\\\\\\n\\u007f"\n"cost.gram" = "A table."\n'
        '"film.machine" = "Robot"\n"learning.no" = "Nein."\n"learning.no.3" = "Non."\n'
        '[recordings]\n"crowd.welcome" = "take.wav"\n"cost.ask" = "take.wav"\n'
    )
    _, out, err = cli("script", "lesson.toml")
    lines = tomllib.loads(out)["lines"]
    assert lines["crowd.welcome"] == 'Say "{positive}"\\\n\x7f'
    assert [lines[f"learning.no.{n}"] for n in (1, 2, 3)] == ["Nein.", "Nein.", "Non."]
    assert lines["cost.gram"] == "A table."
    assert "does not use your wording for cost.gram, learning.no.3\n" in err
    assert "does not use your recording for cost.ask\n" in err


def test_each_shown_example_is_named_as_a_lesson_names_it(cli):
    err = cli("script", "strings", "--minutes", "1").err
    shown = dict(row.strip().split(": ") for row in err.partition("Shown")[2].splitlines()[1:])
    examples = study(gather("strings"), say=lambda _: None).examples
    cast = [examples[example] for example in film(LESSON).cast]
    assert shown == {each.name: "".join(each.tokens) for each in cast} != {}


def test_a_mistake_in_a_long_table_gets_its_own_line(cli):
    rows = [*LESSON.splitlines(), *cli("script", "--all").out.splitlines()]
    at = next(n for n, row in enumerate(rows) if row.startswith('"testing.no.2"'))
    rows[at] = '"testing.no.2" = "Falsch: {wahrheit}."'
    Path("lesson.toml").write_text("\n".join(rows), "utf-8")
    assert f"lesson.toml, line {at + 1}: " in cli("script", "lesson.toml").err


@pytest.mark.parametrize("arguments", [("strings", "--voice", "none"), ("--all", "--seed", "1")])
def test_what_cannot_change_the_script_is_refused(cli, arguments):
    status, out, err = cli("script", *arguments)
    assert (status, out, "has no effect" in err) == (2, "", True)


def test_the_script_is_utf_8_whatever_the_terminal():
    command = [sys.executable, "-m", "intellidance", "script", "--all"]
    out = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert tomllib.loads(out.decode())["lines"] == wordings()
