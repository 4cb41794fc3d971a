"""Forgeries whose sums still add up."""

import base64

import numpy as np
import pytest

from perceptron_core.kernels.parts import keep_with_prefixes
from perceptron_core.kernels.sequence import subsequence
from perceptron_core.trees import Tree
from perceptron_core.verify import verify


def assert_rejected(path, index, problem):
    report = verify(path)
    assert report.line == index + 1 and problem in report.problem, report


def with_parts(trace, index, keep):
    """A copy in which a pair has only some of its parts, and the rest is in its remainder."""
    pair, kept, numbers = trace.events[index], [], {}
    events = trace.events[index + 1 : index + 1 + pair["parts"]]
    for number, event in enumerate(events):
        if keep(event["part"]):
            numbers[number] = len(kept)
            part = event["part"] | {"parent": numbers.get(event["part"].get("parent"))}
            kept.append(event | {"index": len(kept), "part": part})
    remainder = pair["value"] - sum(event["part"]["weight"] for event in kept)
    forged = pair | {"parts": len(kept), "remainder": remainder}
    return trace.spliced(index, index + 1 + len(events), forged, *kept)


def test_parts_removed(traced, sort, kernel):
    trace = traced(sort, kernel, train=3, test=0)
    index = max(trace.numbers("compare"), key=lambda at: trace.events[at].get("parts", 0))
    last = trace.events[index + trace.events[index]["parts"]]["part"]
    assert_rejected(with_parts(trace, index, lambda part: False), index, "of its parts")
    assert_rejected(with_parts(trace, index, lambda part: part != last), index, "of its parts")


@pytest.mark.parametrize(("size", "problem"), [(1, "8 heaviest"), (3, "heaviest of size 3")])
def test_light_parts_in_place_of_those_that_are_owed(paired, monkeypatch, size, problem):
    def without_the_heaviest(candidates, *others):
        sized = (key for key in candidates if candidates[key].size == size)
        del candidates[max(sized, key=lambda key: candidates[key].weight)]
        return keep_with_prefixes(candidates, *others)

    monkeypatch.setattr(subsequence, "keep_with_prefixes", without_the_heaviest)
    trace = paired([tuple("abcabdacbadc"), tuple("dabcbadcabca")], "subsequence(decay=0.3)")
    assert_rejected(trace.path, trace.numbers("compare")[0], problem)


@pytest.mark.parametrize(
    "formula",
    [
        {"name": "tree", "parameters": {"decay": 0.4}},
        {"name": "normalized", "operands": [{"name": "tree", "parameters": {"decay": 0.5}}]},
        {"name": "sum", "operands": [{"name": "tree", "parameters": {"decay": 0.4}}]},
    ],
)
def test_a_structure_that_is_not_the_specs(traced, formula):
    assert_rejected(traced("trees", train=2).changed(0, formula=formula), 0, "structure")


@pytest.fixture
def crowded(traced):
    """A trace, and the index of a guess that has others on both sides."""
    trace = traced("dense", "rbf(gamma=0.2)", train=24)
    index = trace.numbers("guess")[-1]
    assert trace.events[index]["positive"]["count"] and trace.events[index]["negative"]["count"]
    return trace, index


def test_others_moved_from_one_side_to_the_other(crowded):
    trace, index = crowded
    positive, negative = (trace.events[index][side] for side in ("positive", "negative"))
    for key, problem in ("count", "others pull"), ("total", "a total"):
        forged = {
            "positive": positive | {key: positive[key] + 1},
            "negative": negative | {key: negative[key] - 1},
        }
        assert_rejected(trace.changed(index, **forged), index, problem)
    fewer = positive | {"count": positive["count"] - 1}
    assert_rejected(trace.changed(index, positive=fewer, silent=1), index, "others pull")


@pytest.mark.parametrize("rank", [0, 3])
def test_a_decider_swapped_for_a_weaker_one(crowded, rank):
    trace, index = crowded
    guess = trace.events[index]
    values = {(e["a"], e["b"]): e["value"] for e in trace.events if e["event"] == "compare"}
    deciders, gone = list(guess["deciders"]), guess["deciders"][rank]
    spare = (
        {
            "example": x,
            "weight": e["weight"] * label,
            "value": values[min(x, guess["example"]), max(x, guess["example"])],
        }
        for e in trace.events
        if e["event"] == "support" and (x := e["example"]) not in [d["example"] for d in deciders]
        if (label := trace.events[1 + x]["label"]) * gone["weight"] > 0
    )
    deciders[rank] = weaker = next(spare)
    deciders.sort(key=lambda each: -abs(each["weight"] * each["value"]))
    side = "positive" if gone["weight"] > 0 else "negative"
    change = gone["weight"] * gone["value"] - weaker["weight"] * weaker["value"]
    others = guess[side] | {"total": guess[side]["total"] + change}
    assert_rejected(trace.changed(index, deciders=deciders, **{side: others}), index, "stronger")


def test_the_heaviest_feature_left_out(traced, sort, kernel):
    trace = traced(sort, kernel)
    for index in trace.numbers("heaviest"):
        side = max("positive", "negative", key=lambda name: len(trace.events[index][name]))
        forged = trace.changed(index, **{side: trace.events[index][side][1:]})
        assert_rejected(forged, index, "leaves out a heavier")
        assert verify(trace.spliced(index, index + 1)).line == index + 1
    assert trace.numbers("heaviest") or "linear() * (" in kernel


def test_a_cell_hidden_in_the_rest(paired):
    tree = Tree.parse("(S (A x) (B y))")
    for items, kernel in ([tuple("abc")] * 2, "ngram()"), ([tree] * 2, "tree()"):
        trace = paired(items, kernel)
        [index] = trace.numbers("cells")
        *kept, last = trace.events[index]["cells"]
        forged = trace.changed(index, cells=kept, rest=last["value"], whole=False)
        assert_rejected(forged, index, "cells")
        assert verify(trace.spliced(index, index + 1)).line == index + 1


def test_a_window_that_is_not_the_heaviest(paired):
    trace = paired([tuple("x.........abc"), tuple("x_________abc")], "ngram()")
    [index] = trace.numbers("cells")
    cells = [{"a": 0, "b": 0, "value": 1, "lengths": [1]}]
    assert_rejected(
        trace.changed(index, window=[0, 8, 0, 8], cells=cells, rest=5), index, "heavier"
    )


@pytest.mark.parametrize("learner", ["perceptron", "voted", "averaged", "svm"])
def test_one_height_of_a_surface(traced, learner):
    trace = traced("plane", "normalized(polynomial())", learner=learner)
    for index in trace.numbers("surface")[-2:]:
        heights = np.frombuffer(base64.b64decode(trace.events[index]["heights"]), "<f4").copy()
        heights[np.abs(heights).argmin()] += 0.001
        forged = trace.changed(index, heights=base64.b64encode(heights.tobytes()).decode())
        assert_rejected(forged, index, "recomputes")


def test_a_plane_without_its_surfaces_or_its_bound(traced):
    trace = traced("plane", "linear()", train=2)
    [floor], [bound] = trace.numbers("floor"), trace.numbers("novikoff")
    bare = trace.spliced(floor, bound, trace.events[floor] | {"moments": None})
    assert_rejected(bare, floor, "surfaces")
    assert_rejected(trace.spliced(bound, bound + 1), bound, "novikoff")
