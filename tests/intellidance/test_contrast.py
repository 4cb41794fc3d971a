"""Two settings side by side: the film and the table say what the two traces say."""

import random
import re
from functools import cache

import av
import pytest

from intellidance.cli import main
from intellidance.contrast import TRACES, learn_both
from intellidance.explain.numbers import number
from intellidance.lesson import gather
from intellidance.motion.cues import Dance
from intellidance.plan.contrast.film import direct_contrast
from intellidance.plan.layout import faults
from intellidance.timeline.frame import FPS
from intellidance.timeline.screen import WIDTH, Text, value_at
from perceptron_core.verify import verify

_random = random.Random(0)
_POINTS = [(_random.gauss(0, 1), _random.gauss(0, 1)) for _ in range(160)]
NOISY = "x,y,class\n" + "".join(
    f"{x:.2f},{y:.2f},{'yes' if x + _random.gauss(0, 0.7) > 0 else 'no'}\n" for x, y in _POINTS
)
LONG = " + ".join(f"0.{n} * normalized(subsequence(length={n}, decay=0.25))" for n in (1, 2, 3))

# A sample's name or a file's text; what both sides share; and the option in which they differ.
RUNS = {
    "kernels": ("dances", {}, "kernel", "normalized(tree(decay=0.4))", "ngram(length=1)"),
    "voted": (NOISY, {"epochs": 12}, "learner", "perceptron", "voted"),
    "svm": (NOISY, {"holdout": 0}, "learner", "svm", "perceptron"),
    "two svms": (NOISY, {"learner": "svm"}, "cost", 0.01, 100.0),
    "ties": ("no\taa\nyes\tbb\n", {"holdout": 0, "order": "file"}, "ties", "negative", "mistake"),
    "long names": ("strings", {}, "kernel", LONG, "linear()"),
}


@pytest.fixture(scope="module")
def staged(tmp_path_factory):
    @cache
    def stage(name):
        folder, (source, shared, option, *values) = tmp_path_factory.mktemp("run"), RUNS[name]
        if "\n" in source:
            (folder / "data").write_text(source)
            source = folder / "data"
        lesson = gather(source, **shared)
        sides, pair = learn_both(lesson, [{option: value} for value in values], folder)
        return [side.story.trace for side in sides], direct_contrast(sides, pair, lesson)

    return stage


def seen(beat, side):
    """The texts on one half of the stage, at the beat's telling moment."""
    return [
        prop.text
        for prop in beat.picture.props
        if isinstance(prop, Text) and value_at(prop.opacity, beat.still / FPS) > 0.9
        if prop.align == "centre" and (prop.at[0] - WIDTH / 2) * (2 * side - 1) > 0
    ]


def said(beat):
    return " ".join(spoken.line.text for spoken in beat.speech)


@pytest.mark.parametrize("name", RUNS)
def test_the_film_is_short_and_clean(staged, name):
    _, timeline = staged(name)
    assert 45 <= timeline.frames / FPS <= 80
    assert faults(timeline) == []


@pytest.mark.parametrize("name", RUNS)
def test_each_half_shows_its_own_run(staged, name):
    traces, timeline = staged(name)
    _, training, pair, _, table = timeline.beats
    assert traces[0].examples == traces[1].examples
    for side, trace in enumerate(traces):
        end, is_svm = trace.end, trace.start.learner == "svm"
        counts = [text for text in seen(training, side) if text.isdigit()]
        assert counts == [str(end.mistakes), str(end.marked)][is_svm:]
        assert f"K = {number(trace.value(*timeline.pair))}" in seen(pair, side)
        assert f"{end.train_correct} of {end.train}" in seen(table, side)
        assert (f"{end.test_correct} of {end.test}" if end.test else "no test") in seen(table, side)


@pytest.mark.parametrize("name", RUNS)
def test_dancers_wear_their_own_sides_marks(staged, name):
    traces, timeline = staged(name)
    training, cast = timeline.beats[1], list(timeline.cast)
    dancers = [figure for figure in training.picture.figures if figure.costume is not None]
    assert len(dancers) >= 4
    for figure in dancers:
        x, _ = next(cue.at for cue in figure.cues if isinstance(cue, Dance))
        trace, example = traces[x > 0], cast[figure.costume]
        earned = sum(mark.example == example for mark in trace.marks.values())
        earned = example in trace.weights if trace.start.learner == "svm" else earned
        assert value_at(figure.count, training.still / FPS) == earned


@pytest.mark.parametrize(("name", "split"), [("voted", "test"), ("svm", "train")])
def test_the_dispute_is_counted_over_all_examples(staged, name, split):
    (a, b), timeline = staged(name)
    examples = [e for e in a.examples if e.split == split]
    differing = [e for e in examples if a.scores[e.id].guess != b.scores[e.id].guess]
    wins = sum(a.scores[e.id].guess == e.label for e in differing)
    beat = timeline.beats[3]
    figures = list(map(int, re.findall(r"\d+", said(beat))))
    assert figures == [len(differing), len(examples), wins, len(differing) - wins]
    left, right = ([t for t in seen(beat, side) if t in ("right", "wrong")] for side in (0, 1))
    assert len(left) == min(len(differing), 3)
    assert all(one != other for one, other in zip(left, right, strict=True))


@pytest.mark.parametrize(
    ("name", "beat", "words"),
    [
        ("voted", 1, "the very same marks"),
        ("voted", 2, "The kernel is the same"),
        ("svm", 1, "With “A”, I make no guesses"),
        ("svm", 4, "With no test examples"),
        ("ties", 1, "after 1 mistake. With “B”, I settle after 2 mistakes"),
        ("ties", 3, "the same answer for all 2 examples"),
    ],
)
def test_the_script_follows_the_outcome(staged, name, beat, words):
    assert words in said(staged(name)[1].beats[beat])


def test_the_better_side_is_named(staged):
    (a, b), timeline = staged("two svms")
    assert a.end.test_correct != b.end.test_correct
    winner = "A" if a.end.test_correct > b.end.test_correct else "B"
    assert f"“{winner}” does better" in said(timeline.beats[-1])


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "give a learning option twice"),
        ("--kernel ngram() --kernel ngram(length=2)", "with different values"),
        ("--epochs 1 --epochs 2 --epochs 3", "3 times"),
        ("--seed 1 --seed 2", "seed"),
        ("--kernel linear() --kernel linaer()", "linear"),
        ("--epochs 1 --epochs 0", "at least 1"),
        ("--epochs 1 --epochs 2 --export slides", "--export"),
    ],
)
def test_bad_requests_are_refused_before_any_work(tmp_path, capsys, flags, cause):
    flags += " --quality draft --voice none"
    assert main(["contrast", "dances", "-o", str(tmp_path / "out"), *flags.split()]) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_the_command_writes_a_film_a_table_and_two_traces(tmp_path, capsys):
    (tmp_path / "lecture.mp4").write_text("another film")
    flags = "--learner perceptron --learner svm --quality draft --voice none --music none"
    assert main(["contrast", "dances", "-o", str(tmp_path), *flags.split()]) == 0
    assert all(verify(tmp_path / name).ok for name in TRACES)
    assert "| Mistakes in training | 6 | – |" in (tmp_path / "contrast.md").read_text("utf-8")
    assert re.search(r"Mistakes in training +6 +–", capsys.readouterr().out)
    with av.open(str(tmp_path / "contrast.mp4")) as film:
        assert 45 <= film.duration / av.time_base <= 80
    assert (tmp_path / "contrast.vtt").exists()
    assert (tmp_path / "lecture.mp4").read_text() == "another film"
