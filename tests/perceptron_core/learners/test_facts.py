"""The pool, the flat view, the totals and the file."""

from itertools import combinations, product

import numpy as np
import pytest

from perceptron_core.errors import InputError
from perceptron_core.examples import Dataset, Labelled
from perceptron_core.learners.options import Learning
from perceptron_core.run import learn
from perceptron_core.trace.events import Flat, Margin, Mark, Predict
from perceptron_core.trace.io import read_events, write_trace


def test_a_small_data_set_is_all_in_the_pool(learned, cloud):
    assert learned(*cloud(32), test=12).pool == tuple(range(32))


def test_the_pool_tells_the_story(learned, cloud):
    rows, labels = cloud(300, noise=1.2)
    rows[7], labels[7] = rows[3], -labels[3]
    trace = learned(rows, labels, test=100, cast=(150, 299))
    pool, guesses, marks = set(trace.pool), trace.all(Predict), trace.all(Mark)
    assert 32 <= len(pool) <= 34
    assert pool >= {150, 299, 3, 7}
    assert pool >= {event.example for event in guesses[:8] + marks[:4]}
    assert pool >= {*[said.example for said in guesses if said.step not in trace.marks][:2]}
    assert max(trace.weights.get(x, 0) for x in pool) == max(trace.weights.values())
    assert {labels[x] for x in pool if x < 200 and x not in trace.weights} == {1, -1}
    tests = [x for x in pool if 200 <= x < 299]
    failed = sum(trace.scores[x].guess != labels[x] for x in tests)
    assert failed == pytest.approx(len(tests) * (1 - trace.end.test_correct / 100), abs=1)
    assert trace.end.conflicts == 1


def test_one_failure_in_many_tests_is_still_shown(learned):
    rows = [(side * (1 + i),) for i in range(50) for side in (1, -1)]
    labels = [1, -1] * 49 + [1, 1]
    trace = learned(rows, labels, test=60)
    assert trace.end.test_correct == 59
    assert 99 in trace.pool


def test_the_svms_pool_has_every_standing(learned, cloud):
    trace = learned(*cloud(120), learner="svm")
    cost = trace.all(Margin)[0].cost
    shares = {trace.weights.get(x, 0) / cost for x in trace.pool}
    assert {0, 1} < shares


def test_a_cast_beyond_the_data(learned, cloud):
    with pytest.raises(InputError, match="example 5"):
        learned(*cloud(5), cast=(5,))


@pytest.mark.parametrize("epochs", [1, 3])
def test_pairs_are_those_that_the_sums_needed(learned, cloud, epochs):
    trace = learned(*cloud(25, noise=2), epochs=epochs)
    needed = {
        frozenset((said.example, mark.example))
        for said, mark in product(trace.all(Predict), trace.all(Mark))
        if mark.step < said.step
    }
    assert trace.end.pairs == len(needed)


@pytest.mark.parametrize("seed", range(8))
def test_the_flat_line_is_the_best_on_a_grid(learned, seed):
    chance = np.random.default_rng(seed)
    grid, labels = chance.integers(0, 4, (12, 2)), chance.choice([1, -1], 12)
    normals = np.array(list(product(range(-7, 8), repeat=2)))
    sides = (normals @ grid.T)[:, None, :] > np.arange(-43, 43)[:, None]
    fewest = (sides != (labels > 0)).sum(axis=2).min()
    [flat] = learned(grid * [0.1, 700] + 0.3, labels, epochs=1).all(Flat)
    assert (flat.wrong, flat.best) == (fewest, True)


def test_the_flat_view_finds_the_columns_that_separate(learned, cloud):
    rows, _ = cloud(60, width=12)
    [flat] = learned(rows, np.sign(rows[:, 4] - rows[:, 9]), epochs=1).all(Flat)
    assert (flat.axes, flat.wrong) == (("feature 5", "feature 10"), 0)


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
