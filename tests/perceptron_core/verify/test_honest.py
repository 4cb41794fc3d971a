"""What the learners truly did is accepted, however awkward the numbers."""

import json
import random
from dataclasses import dataclass

import pytest

from perceptron_core.examples import Vector
from perceptron_core.kernels import Kernel
from perceptron_core.trees import Tree
from perceptron_core.verify import verify

LEARNERS = ["perceptron", "voted", "averaged", "svm"]


def assert_verified(trace):
    report = verify(trace.path)
    assert report.ok, report.summary
    assert report.full
    assert not report.unchecked


def test_every_kernel(traced, sort, kernel):
    assert_verified(traced(sort, kernel))


@pytest.mark.slow
@pytest.mark.parametrize("learner", LEARNERS)
def test_every_kernel_with_every_learner(traced, sort, kernel, learner):
    seed = LEARNERS.index(learner) + 1
    ties = "mistake" if seed % 2 else "negative"
    assert_verified(traced(sort, kernel, learner=learner, train=14, test=3, seed=seed, ties=ties))


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("ties", ["negative", "mistake"])
def test_many_ties(traced, learner, ties):
    assert_verified(traced("sparse", "linear()", learner=learner, ties=ties, train=40, test=10))


def test_products_that_cancel_within_one_kernel_value(traced):
    items = [Vector((0.1, 0.2, -0.3)), Vector((1.0, 1.0, 1.0))]
    trace = traced(items, "linear()", order="file", train=2)
    assert trace.events[trace.numbers("predict")[1]]["score"] == 0
    assert_verified(trace)


def test_trees_too_deep_for_recursion(traced):
    trees = [
        Tree.parse("(A " * depth + word + ")" * depth) for depth, word in [(1100, "x"), (40, "y")]
    ]
    assert_verified(traced(trees, train=2))


def test_trees_whose_raw_values_overflow(traced):
    trees = [Tree.parse(f"(S {'(A x) ' * 1100} (B {word}))") for word in "xy"]
    trace = traced(trees, "normalized(tree(decay=1))", train=2)
    pair = trace.events[trace.numbers("compare")[1]]
    assert pair["value"] == pytest.approx(0.5)
    assert "raw" not in pair
    assert_verified(trace)


@pytest.mark.slow
def test_subsequences_whose_self_values_overflow_when_multiplied(traced):
    texts = [("a",) * 300, ("a",) * 290]
    assert_verified(traced(texts, "normalized(subsequence(length=150, decay=1))", train=2))


def test_subsequences_whose_raw_values_underflow(traced):
    kernel = "normalized(subsequence(length=31, min_length=30, decay=1e-6))"
    trace = traced([tuple("ab" * 20), tuple("ba" * 18)], kernel, train=2)
    assert trace.events[trace.numbers("compare")[1]]["value"] > 0.9
    assert_verified(trace)


def test_long_texts_under_a_steep_decay(traced):
    chance = random.Random(0)
    texts = [tuple(chance.choices("abcdefghijklmnop", k=size)) for size in (300, 330)]
    assert_verified(traced(texts, "normalized(subsequence(length=4, decay=0.1))", train=2))


def test_vectors_whose_raw_values_overflow(traced):
    items = [Vector((1e6, 2e6)), Vector((2e6, 1e6)), Vector((-1e6, 3e6))]
    assert_verified(traced(items, "normalized(polynomial(degree=41, offset=1))", train=2))


def test_features_whose_products_overflow(traced):
    items = [Vector((1e200, 2e-200)), Vector((-3e200, 0.0)), Vector((0.0, 1e-200))]
    assert_verified(traced(items, "normalized(linear())", train=2))


@pytest.mark.parametrize("kernel_spec", ["subsequence(length=4, min_length=2, decay=0.8)", None])
def test_long_texts_on_a_small_alphabet(traced, kernel_spec):
    chance = random.Random(0)
    texts = [tuple(chance.choices("acgt", k=200)) for _ in range(4)]
    assert_verified(traced(texts, kernel_spec, train=3))


def test_examples_with_nothing_in_them(traced):
    assert_verified(traced([(), (), ()], train=2))
    assert_verified(traced([Vector((0.0,))] * 3, "linear()", train=2))


@pytest.mark.slow
def test_a_large_run_is_sampled_unless_asked(traced):
    trace = traced("dense", "rbf(gamma=0.1)", train=4000, epochs=1)
    quick, full = verify(trace.path), verify(trace.path, full=True)
    assert quick.ok
    assert not quick.full
    assert "of 8,002 scores" in quick.sampled[0]
    assert full.ok
    assert full.full
    assert not full.sampled


@dataclass(frozen=True)
class SameStart(Kernel):
    name = "same_start"

    def value(self, a, b):
        return 1.0 + (a[:1] == b[:1])


def test_a_kernel_of_ones_own_is_checked_as_far_as_it_can_be(traced):
    trace = traced("dna", "normalized(same_start())")
    report = verify(trace.path)
    assert report.ok
    assert not report.full
    assert "same_start" in report.unchecked[0]
    assert "in part" in report.summary
    last = trace.numbers("score")[-1]
    assert verify(trace.changed(last, score=trace.events[last]["score"] + 0.01)).line == last + 1


def test_a_trace_saved_again_by_an_editor_or_by_json(traced):
    trace = traced("dna", train=3, test=0)
    sorted_keys = "\r\n".join(json.dumps(event, sort_keys=True) for event in trace.events)
    for text in (sorted_keys, f"\ufeff{sorted_keys}\n\n \n"):
        trace.path.write_bytes(text.encode())
        assert verify(trace.path).ok
    trace.path.write_text("\n".join([*trace.lines[:5], "", *trace.lines[5:]]))
    assert verify(trace.path).line == 6


@pytest.mark.parametrize(
    "spec",
    [
        "subsequence(length=1)",
        "subsequence(length=12, min_length=11, decay=1)",
        "subsequence(decay=1e-200)",
        "normalized(polynomial(degree=200, offset=0))",
        "rbf(gamma=100)",
    ],
)
def test_tables_that_are_hard_to_fill(traced, spec):
    texts = ["abcdefghijkl", "lkjihgfedcb", "aaaaaaaaaaaab", "mnopqrs", "a", ""]
    assert verify(traced([tuple(text) for text in texts], spec).path).ok


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("spec", ["linear()", "rbf(gamma=30)", "normalized(polynomial(offset=0))"])
def test_a_plane(traced, learner, spec):
    assert_verified(traced("plane", spec, learner=learner))


def test_a_plane_whose_scores_overflow_only_beyond_the_data(traced):
    items = [Vector((30.0, 1.0)), Vector((-30.0, 1.0))]
    trace = traced(items, "polynomial(degree=103, offset=0)", train=2, epochs=1)
    assert not trace.numbers("surface")
    assert_verified(trace)


def test_a_kernel_of_ones_own_on_a_plane_and_in_a_pair(traced, paired):
    for trace in traced("plane", "flat_one() + linear()"), paired("dna", "same_start() + ngram()"):
        report = verify(trace.path)
        assert report.ok and report.unchecked


@dataclass(frozen=True)
class FlatOne(Kernel):
    name = "flat_one"
    shape: tuple = (1, 2)

    def value(self, a, b):
        return 1


def test_points_too_far_apart_for_any_number(traced):
    assert_verified(traced([Vector((1e100,)), Vector((0.0,))], "normalized(rbf())", train=2))
