"""An option that can have no effect is refused; a lesson's keys never are."""

from pathlib import Path

import pytest
from openpyxl import Workbook

from intellidance import contrast, pipeline
from intellidance.lesson import gather
from intellidance.study import study
from perceptron_core.errors import InputError


class Begun(Exception):
    """The options were accepted."""


@pytest.fixture
def no_work(monkeypatch):
    def begin(*_, **__):
        raise Begun

    monkeypatch.setattr(pipeline, "examine", begin)
    monkeypatch.setattr(contrast, "study", begin)
    monkeypatch.setattr("intellidance.render.jobs.workers.Workers.warm_up", begin)


@pytest.mark.parametrize(
    ("arguments", "flag"),
    [
        ("trace words.tsv --cost 10", "--cost"),
        ("trace words.tsv --learner svm --epochs 3", "--epochs"),
        ("trace words.tsv --learner svm --order file", "--order"),
        ("render words.tsv --learner svm --ties mistake", "--ties"),
        ("trace words.tsv --test words.tsv --holdout 0.5", "--holdout"),
        ("trace dances --holdout 0.5", "--holdout"),
        ("trace words.tsv --scale standard", "--scale"),
        ("render words.tsv --decimal comma", "--decimal"),
        ("trace words.tsv --sheet 2", "--sheet"),
        ("trace dna --header yes", "--header"),
        ("trace xor --tokens chars", "--tokens"),
        ("contrast trees --epochs 1 --epochs 2 --tokens words", "--tokens"),
        ("demo --scheduler tcp://127.0.0.1:1 --jobs 2", "--jobs"),
        ("storyboard xor --quality 4k", "--quality"),
        ("storyboard xor --music words.tsv", "--music"),
        ("storyboard xor --voice en_GB-cori-high", "--voice"),
        ("storyboard xor --export trace", "--export"),
        ("storyboard xor --scheduler tcp://127.0.0.1:1", "--scheduler"),
        ("storyboard xor --cache-dir here", "--cache-dir"),
        ("contrast xor --cost 1 --cost 100", "--cost"),
        ("contrast xor --epochs 1 --epochs 2 --cost 1", "--cost"),
        ("contrast xor --learner svm --epochs 1 --epochs 2", "--epochs"),
        ("contrast xor --learner voted --learner svm --cost 1 --cost 100", "--cost"),
        ("contrast xor --epochs 1 --epochs 2 --holdout 0.5", "--holdout"),
        ("contrast xor --epochs 1 --epochs 2 --export trace,slides", "--export"),
    ],
)
def test_an_option_without_effect_is_refused_and_nothing_is_written(cli, words, arguments, flag):
    status, _, err = cli(*arguments.split())
    assert (status, f"{flag} has no effect" in err) == (2, True), err
    assert list(words.parent.iterdir()) == [words]


@pytest.mark.parametrize(
    "arguments",
    [
        "contrast xor --learner voted --learner svm --cost 1 --epochs 3",
        "contrast xor --learner svm --cost 1 --cost 100 --export trace",
        "contrast dances --epochs 1 --epochs 2 --positive modern",
        "storyboard xor --voice none --theme light --jobs 1",
        "storyboard lesson.toml --voice en_GB-cori-high",
        "contrast lesson.toml --learner svm --learner voted",
        "render lesson.toml --learner svm",
    ],
)
def test_an_option_with_an_effect_is_taken(cli, words, no_work, arguments):
    Path("lesson.toml").write_text(
        'data = "words.tsv"\nepochs = 3\nvoice = "none"\nquality = "4k"\nexport = ["slides"]\n'
    )
    with pytest.raises(Begun):
        cli(*arguments.split())


@pytest.mark.parametrize(
    "flags", ["--scale none", "--holdout 0", "--header no", "--decimal auto", "--tokens auto"]
)
def test_asking_for_what_happens_anyway_changes_nothing(cli, flags):
    assert cli("trace", "trees", "-o", "plain.jsonl").status == 0
    assert cli("trace", "trees", *flags.split()).status == 0
    assert Path("run.jsonl").read_bytes() == Path("plain.jsonl").read_bytes()


def test_a_lessons_own_keys_are_never_refused(cli, words):
    Path("lesson.toml").write_text(
        'data = "words.tsv"\ntest = "words.tsv"\nholdout = 0.5\ncost = 3\nties = "mistake"\n'
        'scale = "none"\n'
    )
    assert cli("trace", "lesson.toml").status == 0
    assert cli("trace", "lesson.toml", "--learner", "svm").status == 0
    assert study(gather(gather(words, epochs=3), learner="svm")).start.learner == "svm"


def test_a_workbook_takes_a_sheet_and_a_header_but_no_encoding(cli, words):
    book = Workbook()
    for line in words.read_text().splitlines():
        book.active.append(line.split("\t"))
    book.save("words.xlsx")
    assert cli("trace", "words.xlsx", "--sheet", "1", "--header", "no").status == 0
    assert cli("trace", words, "--test", "words.xlsx", "--sheet", "1").status == 0
    assert "--encoding has no effect" in cli("trace", "words.xlsx", "--encoding", "gbk").err


def test_calls_are_held_to_the_same_rules(cli, words):
    with pytest.raises(InputError, match="--minutes has no effect"):
        contrast.contrast("xor", epochs=(1, 2), minutes=3)
    with pytest.raises(InputError, match="--scale has no effect"):
        study(gather(words, scale="standard"))
    assert gather("xor", scheduler="somewhere", jobs=None).jobs is None


def test_a_stored_trace_takes_no_cast_when_it_is_copied(cli, words):
    cli("trace", words)
    assert "--cast has no effect" in cli("trace", "run.jsonl", "--cast", "abc", "-o", "b").err


def test_the_storyboards_help_lists_only_what_it_uses(cli):
    shown = cli("storyboard", "--help").out
    assert "--theme" in shown and "--quality" not in shown


@pytest.mark.parametrize("command", ["render xor", "contrast xor --epochs 1 --epochs 2"])
def test_a_cache_that_cannot_be_written_is_found_before_any_work(cli, words, no_work, command):
    status, _, err = cli(*command.split(), "--cache-dir", words)
    assert (status, "--cache-dir" in err) == (2, True)
    assert list(words.parent.iterdir()) == [words]
