import json
import re
import time
from types import SimpleNamespace

import pytest

from intellidance.lesson import gather
from intellidance.lesson.samples import sample_names
from intellidance.study import study
from perceptron_core.compiling import HotLoop
from perceptron_core.kernels.index import Corpus
from perceptron_core.trace.io import read_events
from perceptron_core.trace.record import Trace
from perceptron_core.verify.algebra import Gram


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


@pytest.fixture
def slow_values(monkeypatch):
    """A clock that only kernel values move, by a second each, in the learner and the verifier."""
    clock = SimpleNamespace(now=0.0)

    def charge(owner, name, size):
        work = getattr(owner, name)

        def slowly(*arguments):
            clock.now += size(values := work(*arguments))
            return values

        monkeypatch.setattr(owner, name, slowly)

    charge(Corpus, "rows", lambda values: values.size)
    charge(Gram, "row", lambda row: row.value.size)
    monkeypatch.setattr(time, "monotonic", lambda: clock.now)
    monkeypatch.setattr("intellidance.console.forecast._WORTH_TIMING", 0)
    monkeypatch.setattr("intellidance.console.timing._PILOT_SECONDS", 3000)
    monkeypatch.setattr(HotLoop, "is_patient", True)
    return clock


def waits(out):
    return [line for line in out.splitlines() if line.startswith("Time")]


def test_a_slow_run_is_foretold_with_its_cause_its_remedy_and_its_progress(cli, noisy, slow_values):
    said = {}
    study(
        gather(noisy, kernel="rbf(gamma=1)"), say=lambda line: said.update({line: slow_values.now})
    )
    forecast, rest = waits(out := "\n".join(said))
    hours = int(re.search(r"about (\d+) hours to learn and verify", forecast)[1])
    assert 0.5 < hours * 3600 / (slow_values.now - said[forecast]) < 2
    assert "each mistake is compared with all 120 examples of about 1 feature;" in forecast
    assert "more, to explain and verify" in rest
    shares = [int(share) for share in re.findall(r"Learning: (\d+)%, about", out)]
    assert len(set(shares)) > 3 and shares == sorted(shares)
    subset = forecast.split("--subset ")[1].split()[0]
    assert f"a subset of {subset} of the 120" in cli("trace", noisy, "--subset", subset).out


@pytest.mark.parametrize(
    ("learner", "said"),
    [("svm", "the SVM compares every pair of 90"), ("voted", "--learner averaged can be")],
)
def test_the_forecast_knows_the_learner(cli, noisy, slow_values, learner, said):
    assert said in waits(cli("trace", noisy, "--kernel", "linear()", "--learner", learner).out)[0]


def test_a_forecast_changes_no_event(cli, noisy, monkeypatch, tmp_path):
    run = "trace", noisy, "--kernel", "polynomial()", "-o"
    cli(*run, tmp_path / "quiet.jsonl")
    monkeypatch.setattr(HotLoop, "is_patient", True)
    for limit in "_WORTH_TIMING", "_NOTICEABLE":
        monkeypatch.setattr(f"intellidance.console.forecast.{limit}", 0)
    assert waits(cli(*run, tmp_path / "told.jsonl").out)
    assert (tmp_path / "told.jsonl").read_bytes() == (tmp_path / "quiet.jsonl").read_bytes()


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
