"""The rule for the excluded is part of what is verified."""

import pytest

from perceptron_core.verify import verify


def test_an_honest_trace_with_exclusions_passes(traced, sort, kernel):
    trace = traced(sort, kernel, train=8, steps=[3], exclude=[2, 4, 9])
    assert verify(trace.path, full=True).ok


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"excluded": [0, 2]}, "an excluded example is in the pool"),
        ({"excluded": [2, 2]}, "in order and once each"),
        ({"excluded": [2, 99]}, "in order and once each"),
        ({"excluded": []}, "the staged should be"),
        ({"steps": [999]}, "its steps should be"),
    ],
)
def test_a_pool_that_breaks_the_rule_is_caught(traced, change, problem):
    items = [("a", "b"), ("c", "d"), ("e", "f"), ("a", "e")]
    trace = traced(items, "ngram(length=1)", train=3, ties="mistake", exclude=[2])
    deciders = [d for event in trace.events for d in event.get("deciders", ())]
    assert 2 in [decider["example"] for decider in deciders]
    (pool,) = trace.numbers("pool")
    report = verify(trace.changed(pool, **change))
    assert (report.line, problem in report.problem) == (pool + 1, True)


@pytest.mark.parametrize("withheld", [True, False])
def test_a_feature_is_withheld_just_where_only_the_excluded_have_it(traced, withheld):
    items = [("a", "b"), ("c", "d"), ("e", "f"), ("a", "c")]
    trace = traced(items, "ngram(length=1)", train=3, ties="mistake", exclude=[2])
    (at,) = trace.numbers("heaviest")
    features = trace.events[at]["positive"] + trace.events[at]["negative"]
    assert {f["label"][0] for f in features if f.get("withheld")} == {"e", "f"}
    next(f for f in features if f.get("withheld", False) != withheld)["withheld"] = withheld
    assert verify(trace.changed(at)).line == at + 1
