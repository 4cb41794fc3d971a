"""Who is staged, and which guesses are taken apart."""

import math
import random
from collections import Counter
from itertools import combinations_with_replacement, product

import numpy as np
import pytest

from perceptron_core import InputError, parse_kernel
from perceptron_core.trace.events import Compare, Margin, Mark, Predict

LEARNERS = ["perceptron", "voted", "averaged", "svm"]


def reviews(count, noise=0.1):
    """Short and long texts, full of stop words, in which a word or two tell the class."""
    chance = random.Random(0)
    texts, labels = [], []
    for _ in range(count):
        label = chance.choice([1, -1])
        words = [f"{'good' if label > 0 else 'bad'}{chance.randrange(12)}" for _ in range(2)]
        words += [f"dish{chance.randrange(30)}", *chance.choices(["the", "it", "was", ","], k=2)]
        words += [f"filler{chance.randrange(900)}" for _ in range(chance.choice([0, 0, 25]))]
        texts.append(" ".join([*chance.sample(words, len(words)), "."]))
        labels.append(-label if chance.random() < noise else label)
    return texts, labels


@pytest.mark.parametrize("learner", LEARNERS)
def test_a_guess_is_its_sum_taken_apart(learned, cloud, learner):
    rows, labels = cloud(150, noise=1.5, width=6)
    rows[np.abs(rows) < 0.9] = 0  # so that some pairs share nothing
    trace = learned(rows, labels, test=40, learner=learner, epochs=3)
    marks, steps = trace.all(Mark), len(trace.all(Predict))
    assert len(trace.tests) >= 8 and any(guess.silent for guess in trace.guesses)
    for guess in trace.guesses:
        weights = Counter({x: labels[x] * w for x, w in trace.weights.items()})
        if guess.step or learner == "voted":
            weights = Counter()
            for mark in marks:
                lived = (steps + 1 - mark.step) / steps
                weights[mark.example] += mark.label * (
                    mark.step < guess.step if guess.step else lived
                )
        pulls = {x: w * (rows[x] @ rows[guess.example]) for x, w in weights.items() if w}
        named = {decider.example: decider.pull for decider in guess.deciders}
        assert named == pytest.approx({x: pulls[x] for x in named})
        assert (
            list(named)[:5]
            == sorted(filter(pulls.get, pulls), key=lambda x: (-abs(pulls[x]), x))[:5]
        )
        assert (max(pulls.values(), default=0) > 0) == (max(named.values(), default=0) > 0)
        assert (min(pulls.values(), default=0) < 0) == (min(named.values(), default=0) < 0)
        rest = np.array([pull for x, pull in pulls.items() if x not in named])
        for others, side in (guess.positive, rest[rest > 0]), (guess.negative, rest[rest < 0]):
            assert (others.count, others.total) == pytest.approx((len(side), side.sum()))
        assert guess.silent == np.count_nonzero(rest == 0)
        assert guess.score == pytest.approx(guess.bias + sum(pulls.values()))
        assert guess.averaged == (learner == "voted" and not guess.step)
        for decider in guess.deciders:
            assert trace.value(guess.example, decider.example) == pytest.approx(decider.value)
            assert trace.written(decider.example).example in trace.staged


def test_the_story_has_every_kind_of_guess_and_each_can_be_followed(learned):
    texts, labels = reviews(500)
    trace = learned(texts, labels, test=150, kernel="normalized(ngram(length=2))")
    first, *steps = [guess for guess in trace.steps if guess.picked]
    assert first.step == min(trace.marks) and len(steps) == 11
    early = {(trace.is_right(g), labels[g.example]) for g in steps if g.step <= 350}
    assert early == set(product([True, False], [1, -1]))
    assert any(guess.step > 350 and not trace.is_right(guess) for guess in steps)

    failures = sum(not trace.is_right(guess) for guess in trace.tests)
    assert len(trace.tests) == 8 and {labels[guess.example] for guess in trace.tests} == {1, -1}
    assert failures == round(8 * (1 - trace.end.test_correct / 150)) > 0
    for guess in steps + trace.tests:
        lead = guess.deciders[0].example
        shared = {word for part in trace.explain(guess.example, lead).parts for word in part.label}
        assert guess.decisive and shared - {"the", "it", "was", ",", "."}
        assert len(trace.written(guess.example).text) < 70 > len(trace.written(lead).text)
        assert trace.cells(guess.example, lead).filled
    assert trace.explain(*trace.pair).parts and trace.cells(*trace.pair)


def test_an_item_under_both_labels_is_flagged_and_is_no_part_of_the_story(learned):
    texts, labels = reviews(120, noise=0)
    texts[7], labels[7] = texts[3], -labels[3]
    labels[0] = 1
    trace = learned(texts, labels, order="file")
    flagged = [guess for guess in trace.guesses if guess.conflict]
    assert trace.end.conflicts == 1 and {3, 7} <= set(trace.pool)
    assert flagged == [guess for guess in trace.guesses if guess.example in (3, 7)] != []
    assert {guess.picked for guess in flagged if guess.step} == {False}


def test_one_failure_in_many_tests_is_still_shown(learned):
    rows = [(side * (1 + i),) for i in range(50) for side in (1, -1)]
    trace = learned(rows, [1, -1] * 49 + [1, 1], test=60)
    assert trace.end.test_correct == 59
    assert [guess.example for guess in trace.tests if not trace.is_right(guess)] == [99]
    assert 99 in trace.pool


def test_small_data_is_staged_whole(learned, cloud):
    trace = learned(*cloud(32), test=12)
    assert trace.pool == trace.staged == tuple(range(32))
    assert {guess.step for guess in trace.steps} >= set(range(1, 21))
    assert {guess.example for guess in trace.guesses if not guess.step} == set(range(32))


def test_the_pool_is_balanced_and_holds_the_cast(learned, cloud):
    rows, _ = cloud(400)
    labels = np.where(rows[:, 0] > 1, 1, -1)
    trace = learned(rows, labels, test=100, cast=(150, 399), pair=(20, 10))
    training = [labels[x] for x in trace.pool if x < 300]
    assert (len(trace.pool), len(training), sum(training)) == (32, 24, 0)
    assert trace.pair == (20, 10) and {150, 399, 10, 20} <= set(trace.pool)
    assert {150, 10, 20} <= {guess.example for guess in trace.steps}
    assert 399 in {guess.example for guess in trace.tests}
    assert max(trace.weights.get(x, 0) for x in trace.pool) == max(trace.weights.values())
    assert {labels[x] for x in trace.pool if x < 300 and x not in trace.weights} == {1, -1}
    assert all(trace.compared(*pair) for pair in combinations_with_replacement(trace.pool, 2))
    assert len(trace.all(Compare)) <= math.comb(33, 2) + 6 * len(trace.guesses)


def test_long_examples_have_a_smaller_pool(learned):
    chance = random.Random(0)
    texts = [" ".join(f"w{chance.randrange(400)}" for _ in range(900)) for _ in range(14)]
    trace = learned(texts, [1, -1] * 7, test=4)
    assert len(trace.pool) == 8 and len(trace.steps) <= 6


def test_the_svm_stages_every_standing(learned, cloud):
    trace = learned(*cloud(120), learner="svm")
    cost = trace.all(Margin)[0].cost
    assert {0, 1} < {trace.weights.get(x, 0) / cost for x in trace.pool}
    assert not trace.steps and len(trace.guesses) == 8


def test_a_cast_beyond_the_data(learned, cloud):
    with pytest.raises(InputError, match="example 5"):
        learned(*cloud(5), cast=(5,))
    with pytest.raises(InputError, match="twice"):
        learned(*cloud(5), pair=(1, 1))


def test_tiny_examples_all_have_their_tables_in_either_order(learned):
    texts, spec = ["a b c", "a e c a", "c b", "b b a"], "subsequence(length=2)"
    trace, kernel = learned(texts, [1, -1, 1, -1], kernel=spec), parse_kernel(spec)
    for a, b in product(range(4), repeat=2):
        if a != b:
            table, cells = trace.cells(a, b), kernel.cells(trace.item(a), trace.item(b))
            assert set(table.cells) == set(cells) and table.whole
            assert table.shape == table.window[1::2] == (len(trace.item(a)), len(trace.item(b)))


@pytest.mark.parametrize("epochs", [1, 3])
def test_pairs_are_those_that_the_sums_needed(learned, cloud, epochs):
    trace = learned(*cloud(25, noise=2), epochs=epochs)
    needed = {
        frozenset((said.example, mark.example))
        for said, mark in product(trace.all(Predict), trace.all(Mark))
        if mark.step < said.step
    }
    assert trace.end.pairs == len(needed)
