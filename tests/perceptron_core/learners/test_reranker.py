"""The reranker against its definition, written out with weight vectors in exact fractions."""

import random
from fractions import Fraction

import numpy as np
import pytest

from perceptron_core.examples import Vector
from perceptron_core.learners.options import Learning
from perceptron_core.readers import Reading
from perceptron_core.readers.grouping import load_groups
from perceptron_core.reranking import rerank
from perceptron_core.trace.reranked import RerankTrace
from tests.support.rivals import groups_of, random_lists


def whole_numbers(chance):
    return Vector(tuple(float(chance.randint(-2, 2)) for _ in range(3)))


def by_definition(groups, learner, beta, epochs):
    """The training picks, and those from the test groups."""
    rows = zip(groups.items, groups.priors, strict=True)
    x = np.array([[Fraction(v) for v in (*item.values, prior)] for item, prior in rows])
    scale = np.array([1, 1, 1, Fraction(str(beta))])

    def top(w, group):
        return max(group, key=lambda at: (w * scale) @ x[at])

    w, picks, history = 0 * x[0], [], []
    for _ in range(epochs):
        clean = True
        for group in groups.train:
            picks.append(pick := top(w, group))
            best = max(group, key=lambda at: groups.qualities[at])
            if groups.qualities[pick] < groups.qualities[best]:
                w, clean = w + x[best] - x[pick], False
            history.append(w)
        if clean:
            break
    tests = groups.members[len(groups.train) :]
    if learner == "voted":
        return picks, [max(g, key=[top(each, g) for each in history].count) for g in tests]
    return picks, [top(sum(history) if learner == "averaged" else w, group) for group in tests]


@pytest.mark.parametrize("learner", ["perceptron", "voted", "averaged"])
@pytest.mark.parametrize("seed", range(4))
def test_every_pick_is_the_definitions(learner, seed):
    lists = random_lists(random.Random(seed), whole_numbers, 20)
    groups = groups_of(lists, test=8, prior="prior" if seed else None)
    learning = Learning(kernel="linear()", learner=learner, order="file", epochs=3)
    trace = RerankTrace(rerank(groups, learning))
    picks, verdicts = by_definition(groups, learner, trace.weighting.weight if seed else 0, 3)
    assert [pick.example for pick in trace.picks] == picks
    assert list(trace.verdicts.values()) == verdicts


def ranked(chance, prior_of, count=60):
    """Groups whose features say nothing of their qualities."""
    rows = [[(whole_numbers(chance), chance.random()) for _ in range(3)] for _ in range(count)]
    return [[(item, quality, prior_of(quality)) for item, quality in group] for group in rows]


def test_a_prior_that_tells_all_is_trusted_at_any_scale():
    weights = []
    for scale in 1, 1000:
        lists = ranked(random.Random(0), lambda quality, scale=scale: scale * quality)
        lists[0][0] = (lists[0][0][0], 2, -scale)  # or no mistake would ever be made
        trace = RerankTrace(rerank(groups_of(lists, test=20), Learning(learner="averaged")))
        assert trace.end.chosen_right >= 17
        weights.append(trace.weighting.weight * scale**2)
    assert weights[0] == pytest.approx(weights[1]) and weights[0] > 0


def test_the_tests_have_no_say_in_the_priors_weight_or_in_training():
    chance = random.Random(0)
    train = random_lists(chance, whole_numbers, 15)
    a, b = (
        RerankTrace(
            rerank(groups_of(train + random_lists(chance, whole_numbers, 9), 9), Learning())
        )
        for _ in range(2)
    )
    assert (a.weighting, a.picks) == (b.weighting, b.picks)


def test_rounding_does_not_break_a_tie():
    """After one mistake w is (1, 1), and 0.1 + 0.2 is not above 0.3."""
    train = [(Vector((0.0, 0.0)), 0, 0), (Vector((1.0, 1.0)), 1, 0)]
    test = [(Vector((0.3, 0.0)), 1, 0), (Vector((0.1, 0.2)), 0, 0)]
    trace = RerankTrace(rerank(groups_of([train, test], 1, None), Learning(kernel="linear()")))
    assert trace.verdicts == {1: 2}


def test_a_file_sorted_by_quality_teaches_only_if_ties_are_mistakes():
    lists = [[(Vector((1.0, n)), 1, 0), (Vector((0.0, n)), 0, 0)] for n in (1.0, 2.0)]
    groups = groups_of([*lists, lists[0][::-1]], 1, None)
    ends = [RerankTrace(rerank(groups, Learning(ties=t))).end for t in ("negative", "mistake")]
    assert [(end.mistakes, end.chosen_quality) for end in ends] == [(0, 0), (1, 1)]


@pytest.mark.slow
def test_reranking_real_parses_gains_on_the_grammar(shared_data):
    reading = Reading(
        group="sentence", label="f1", prior="logprob", test=(shared_data / "gum_nbest_test.tsv",)
    )
    groups, _ = load_groups([shared_data / "gum_nbest_train.tsv"], reading)
    end = RerankTrace(rerank(groups, Learning(learner="voted"))).end
    assert (round(end.first_quality, 3), round(end.best_quality, 3)) == (0.829, 0.932)
    assert end.chosen_quality >= 0.85
