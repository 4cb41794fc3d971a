from itertools import combinations

import pytest

from perceptron_core.errors import InputError
from perceptron_core.examples import Dataset, Labelled
from perceptron_core.learners.options import Learning
from perceptron_core.run import learn
from perceptron_core.trace.io import read_events, write_trace


def events():
    texts = ["".join(letters) for letters in combinations("aé\n\0b", 3)]
    examples = tuple(Labelled(tuple(text), (-1) ** i, text) for i, text in enumerate(texts))
    return learn(Dataset("t", "sequence", "+", "-", examples, ()), Learning())


def test_a_trace_is_the_same_each_time_and_reads_back(tmp_path):
    for name in "ab":
        write_trace(events(), tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert list(read_events(tmp_path / "a")) == list(events())


def test_a_failed_run_leaves_the_earlier_file(tmp_path):
    def failing():
        yield next(events())
        raise InputError("stopped")

    path = tmp_path / "run.jsonl"
    path.write_text("earlier")
    with pytest.raises(InputError):
        write_trace(failing(), path)
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, "earlier")]
    with pytest.raises(InputError, match="ordinary file"):
        write_trace(events(), tmp_path)
