"""Two settings side by side: the command, and the shape of its film."""

import re

import av
import pytest

from intellidance.cli import main
from intellidance.contrast import TRACES, learn_both
from intellidance.lesson import gather
from intellidance.timeline.frame import FPS
from perceptron_core.errors import InputError
from perceptron_core.verify import verify
from tests.support.films import each_of, film
from tests.support.runs import CONTRASTS


@pytest.mark.parametrize("name", each_of(CONTRASTS, ["two kernels", "svm or plain"]))
def test_the_film_is_short_and_both_sides_learn_the_same_examples(name):
    timeline, (a, b), _ = film(name)
    assert 45 <= timeline.frames / FPS <= 80
    assert a.examples == b.examples


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("plain or voted", "the very same marks"),
        ("plain or voted", "The kernel is the same"),
        ("svm or plain", "With “A”, I make no guesses"),
        ("svm or plain", "With no test examples"),
        ("two rules for ties", "after 1 mistake. With “B”, I settle after 2 mistakes"),
        ("two rules for ties", "the same answer for all 2 examples"),
        ("two svms", "“B” does better"),
    ],
)
def test_the_script_follows_the_outcome(name, words):
    assert words in " ".join(line.text for line in film(name).lines)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "give a learning option twice"),
        ("--kernel ngram() --kernel ngram(length=2)", "with different values"),
        ("--kernel auto --kernel AUTO", "with different values"),
        ("--kernel auto --kernel normalized(auto)", "stands alone"),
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


def test_a_chosen_kernel_is_shared_by_both_sides_or_set_against_another(tmp_path):
    rows = (f"{n % 7},{n % 11},{n % 5},{'ab'[n % 7 + n % 11 > 8]}\n" for n in range(60))
    (tmp_path / "rows.csv").write_text("x,y,z,label\n" + "".join(rows))
    lesson = gather(tmp_path / "rows.csv")
    (a, b), _ = learn_both(lesson, [{"epochs": 1}, {"learner": "svm"}], None)
    assert a.run.trace.choice.candidates and a.run.trace.choice == b.run.trace.choice
    chosen = a.run.start.kernel
    sides, _ = learn_both(lesson, [{"kernel": "auto"}, {"kernel": "linear()"}], None)
    assert [side.setting["kernel"] for side in sides] == [chosen, "linear()"]
    with pytest.raises(InputError, match="the two sides would be the same"):
        learn_both(lesson, [{"kernel": chosen}, {"kernel": "auto"}], None)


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
