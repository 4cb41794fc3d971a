import json
import time
from itertools import count

import pytest

from intellidance.lesson import gather
from intellidance.lesson.samples import sample_names
from perceptron_core.trace.io import read_events
from perceptron_core.trace.record import Trace


@pytest.fixture
def noisy(tmp_path):
    path = tmp_path / "noisy.csv"
    rows = (f"{n * 37 % 127 / 10},{'aab'[n % 3]}\n" for n in range(120))
    path.write_text("x,label\n" + "".join(rows))
    return path


def test_a_quick_run_has_no_forecast_and_is_set_beside_simpler_models(cli, noisy):
    run = "trace", noisy, "--kernel", "polynomial()"
    out, told = cli(*run).out, json.loads(cli(*run, "--json").out)
    averaged = json.loads(cli(*run, "--learner", "averaged", "--json").out)
    assert "Chosen" not in out
    assert "Time" not in out
    assert f"always guessing 'a' gets {told['majority_correct']};" in out
    assert told["majority_correct"] == told["test"] * 2 // 3
    assert f"on all the features gets {told['linear']['test_correct']};" in out
    assert f"--learner averaged would get {averaged['test_correct']}\n" in out
    assert told["averaged_test_correct"] == averaged["test_correct"]
    errors = told["test_confusion"]
    assert errors["true_positive"] + errors["true_negative"] == told["test_correct"]
    assert f"{errors['false_negative']} of 'b' taken for 'a', and {errors['false_positive']}" in out


def test_the_choice_of_kernel_is_told_with_its_counts(cli, noisy, words):
    out = cli("trace", noisy).out
    trace = Trace(read_events("run.jsonl"))
    chosen = trace.choice.candidates[trace.choice.chosen]
    told = (
        f"from 6 kernels by cross-validation on the training examples: it got {chosen.right} of 90"
    )
    assert f"Kernel   {chosen.kernel};" in out and told in out
    assert told in cli("trace", "run.jsonl", "-o", "copy.jsonl").out
    assert "too few to judge" in cli("trace", words).out


def test_samples_and_comparisons_keep_their_kernels(cli):
    for sample in sample_names():
        assert gather(sample).kernel != "auto"
    assert "too few to judge" in cli("trace", "strings", "--kernel", "auto").out
    assert cli("compare", "ab", "ac", "--kernel", "auto") == cli("compare", "ab", "ac")


def test_without_tests_the_comparison_is_in_training(cli, tmp_path):
    (tmp_path / "xor.csv").write_text("x,y,label\n0,0,-\n0,1,+\n1,0,+\n1,1,-\n")
    out = cli("trace", tmp_path / "xor.csv", "--holdout", "0").out
    assert "of 4 in training, this gets 4; a linear model on all the features gets" in out
    assert "always guessing" not in out and "Errors" not in out and "averaged" not in out


@pytest.mark.parametrize("learner", ["perceptron", "svm"])
def test_slow_kernel_values_are_announced_with_a_remedy(cli, noisy, monkeypatch, learner):
    monkeypatch.setattr(time, "process_time", count(step=20).__next__)
    out = cli("trace", noisy, "--learner", learner, "-o", "run.jsonl").out
    line = next(line for line in out.splitlines() if line.startswith("Time"))
    assert " hours or more" in line
    subset = line.split("--subset ")[1].split()[0]
    assert f"a subset of {subset} of the 120" in cli("trace", noisy, "--subset", subset).out


def test_slow_training_is_announced_once(cli, noisy, monkeypatch):
    monkeypatch.setattr(time, "monotonic", count(step=30).__next__)
    out = cli("trace", noisy, "-o", "run.jsonl").out
    assert out.count("training takes about 7 hours more at most; --subset 10") == 1


def test_a_lessons_tables_are_held_against_the_data(cli, words, tmp_path):
    lesson = tmp_path / "lesson.toml"
    start = 'data = ["words.tsv"]\nclasses = { Yes = "Early" }\n'
    lesson.write_text(start + 'movements = { a = "plie", X = "plie" }')
    status, out, _ = cli("trace", lesson)
    assert status == 0 and out.count("has a movement") == 1
    assert "'X' has a movement but is in no example; did you mean 'x'?" in out
    lesson.write_text(start + 'recordings = { "crowd.welcome" = "hello.wav" }')
    status, out, err = cli("trace", lesson)
    assert (status, out) == (2, "") and "hello.wav: there is no such recording" in err


@pytest.mark.parametrize(
    ("tokens", "said"),
    [("exact", "words exactly as written,"), ("padded", "characters between a start and an end")],
)
def test_the_report_says_how_texts_were_cut(cli, words, tokens, said):
    assert f"sequences of {said}" in cli("trace", words, "--tokens", tokens).out
