"""Where features can be listed, learner and verifier write w out. Nothing else may change."""

import random

import numpy as np
import pytest

from perceptron_core import KernelPerceptron
from perceptron_core.examples import Vector
from perceptron_core.kernels import parse_kernel
from perceptron_core.learners.gram import Gram
from perceptron_core.verify import sampling, verify
from tests.perceptron_core.verify.conftest import ITEMS
from tests.perceptron_core.verify.test_corrupted import assert_fields_guarded

LISTED = [
    ("dense", "linear()"),
    ("sparse", "linear()"),
    ("words", "normalized(linear())"),
    ("plane", "polynomial(degree=1)"),
    ("dense", "normalized(polynomial(degree=3, offset=0.5))"),
    ("sparse", "polynomial(degree=2, offset=0)"),
    ("dna", "ngram(length=3, min_length=2)"),
    ("words", "normalized(ngram(length=2))"),
    ("trees", "normalized(ngram(length=2))"),
    ("sparse", "normalized(polynomial(degree=2)) + 2 * identity()"),
    ("dna", "normalized(0.5 * linear() + normalized(ngram(length=5, min_length=4)))"),
]
LEARNED = ("predict", "mistake", "mark", "hypothesis", "support", "primal", "score", "end")


def in_the_dual_form(monkeypatch):
    monkeypatch.setattr(Gram, "coordinates", None)


@pytest.fixture
def as_if_large(monkeypatch):
    """The verifier takes the way of a large run, and may take no other."""
    monkeypatch.setattr(sampling, "_BUDGET", 0)
    monkeypatch.setattr(sampling, "_MANY", 0)
    monkeypatch.delattr(sampling, "_recomputing")


def alike(value):
    """Equal to the same value, or to one that differs by rounding. A tie is exact."""
    if isinstance(value, dict):
        return {key: alike(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [*map(alike, value)]
    return pytest.approx(value, rel=1e-8, abs=0) if isinstance(value, float) else value


def learned(trace):
    return [event for event in trace.events if event["event"] in LEARNED]


@pytest.mark.parametrize(("items", "spec"), LISTED)
@pytest.mark.parametrize(
    "options",
    [
        {"train": 12, "ties": "mistake"},
        pytest.param({"train": 150, "test": 30}, marks=pytest.mark.slow),
        pytest.param({"train": 90, "learner": "averaged", "seed": 1}, marks=pytest.mark.slow),
        pytest.param({"train": 40, "learner": "voted", "order": "file"}, marks=pytest.mark.slow),
    ],
)
def test_both_forms_give_the_same_events(traced, monkeypatch, items, spec, options):
    assert parse_kernel(spec).coordinates([ITEMS[items](random.Random(n)) for n in range(12)])
    primal = traced(items, spec, **options)
    assert verify(primal.path, full=True).ok
    in_the_dual_form(monkeypatch)
    assert learned(primal) == alike(learned(traced(items, spec, **options)))


@pytest.mark.parametrize("spec", ["linear()", "normalized(polynomial(degree=2, offset=0))"])
@pytest.mark.parametrize("learner", ["perceptron", "averaged"])
def test_both_forms_find_the_same_ties(monkeypatch, spec, learner):
    """Tenths cancel often, and never exactly in binary."""
    chance = np.random.default_rng(0)
    rows, labels = chance.integers(-3, 4, (400, 3)) / 10, chance.choice(2, 400)

    def fitted():
        model = KernelPerceptron(spec, learner=learner).fit(rows, labels)
        return [model.dual_coef_.tolist(), model.decision_function(rows).tolist()]

    primal = fitted()
    in_the_dual_form(monkeypatch)
    assert primal == alike(fitted())


@pytest.mark.parametrize(
    ("items", "spec"),
    [
        ([Vector((1e-120, 0.0)), Vector((0.0, 1e120))], "linear()"),
        ([Vector((1.0,) * 300)] * 2, "polynomial(degree=2)"),
        ([("a", "b"), ("b",)], "ngram(length=2) * linear()"),
        ([("a", "b"), ("b",)], "ngram(length=2) + subsequence(length=2)"),
    ],
)
def test_features_too_many_or_too_far_from_one_are_not_listed(items, spec):
    assert parse_kernel(spec).coordinates(items) is None


@pytest.mark.parametrize(("items", "spec"), LISTED)
@pytest.mark.parametrize(
    "learner", ["perceptron", pytest.param("averaged", marks=pytest.mark.slow)]
)
def test_a_large_run_has_every_score_checked(traced, as_if_large, items, spec, learner):
    trace = traced(items, spec, learner=learner, train=6, test=2)
    report = verify(trace.path)
    assert report.ok and report.full
    only = "predict", "score", "surface", *["guess"] * (learner == "averaged")
    assert_fields_guarded(trace, random.Random(spec), only=only)


@pytest.mark.parametrize(("items", "spec"), [LISTED[0], LISTED[7], LISTED[9]])
def test_a_score_off_stage_is_checked_too(traced, as_if_large, items, spec):
    trace = traced(items, spec, train=120, test=10)
    assert verify(trace.path).ok
    staged = {trace.events[i]["example"] for i in trace.numbers("written")}
    for kind in "predict", "score":
        *_, index = (
            i
            for i in trace.numbers(kind)
            if trace.events[i]["example"] not in staged and trace.events[i]["score"]
        )
        forged = trace.changed(index, score=trace.events[index]["score"] * 1.0001)
        assert verify(forged).line == index + 1


def test_rounding_may_not_break_a_tie_in_a_large_run(traced, as_if_large):
    items = [Vector(row) for row in [(0.1, 0.0, 0.0), (0.2, -0.3, 0.0), (3.0, 1.0, 1.0)]]
    trace = traced(items, "linear()", train=2, order="file", epochs=1)
    index = trace.numbers("score")[-1]
    assert trace.events[index]["score"] == 0
    assert verify(trace.changed(index, score=1e-16, guess=1)).line == index + 1
