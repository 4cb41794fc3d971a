"""True reranking traces pass, and forgeries that are consistent in themselves do not."""

from dataclasses import dataclass

import pytest

from perceptron_core.kernels import Kernel
from perceptron_core.verify import verify
from perceptron_core.verify.reranking import replay

LEARNERS = ["perceptron", "voted", "averaged"]


@dataclass(frozen=True)
class CommonTokens(Kernel):
    name = "common_tokens"

    def value(self, a, b):
        return len(set(a) & set(b))


def test_a_true_run_under_every_kernel(reranked, sort, kernel):
    trace = reranked(sort, kernel, learner=LEARNERS[len(kernel) % 3], train=3, test=1, most=3)
    report = verify(trace.path)
    assert report.ok and report.full, report


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1, 2, 5])
def test_true_runs_under_every_rule(reranked, sort, kernel, seed):
    rules = {"ties": ["negative", "mistake"][seed % 2], "prior": [None, "prior"][seed % 4 > 0]}
    sizes = {"train": 2 + seed, "test": seed % 5, "most": 12 if seed == 5 else 4}
    trace = reranked(sort, kernel, learner=LEARNERS[seed % 3], seed=seed, **rules, **sizes)
    report = verify(trace.path, full=True)
    assert report.ok, report


def test_a_kernel_of_ones_own_is_verified_in_part(reranked):
    trace = reranked("words", "common_tokens()", learner="voted")
    assert "common_tokens" in verify(trace.path).unchecked[0]
    index = next(i for i in trace.numbers("audition") if trace.events[i]["precedents"])
    assert verify(trace.changed(index, rest=trace.events[index]["rest"] + 1)).line == index + 1


def test_a_large_run_is_sampled_but_never_what_is_shown(reranked, monkeypatch):
    monkeypatch.setattr(replay, "_BUDGET", 0)
    trace = reranked("dense", "linear()", train=30, test=10, learner="voted")
    report = verify(trace.path)
    assert report.ok and not report.full
    assert "10 of 40 groups" in report.sampled[0] and "none of the trials" in report.sampled[1]
    assert verify(trace.path, full=True).full
    index = trace.numbers("audition")[-1]
    first, *others = trace.events[index]["standings"]
    moved = [first | {"votes": first["votes"] + 1}, *others]
    assert verify(trace.changed(index, standings=moved)).line == index + 1


@pytest.mark.parametrize("learner", LEARNERS)
def test_no_other_candidate_passes_for_a_pick(reranked, learner):
    trace = reranked("dense", "linear()", learner=learner, train=4, test=3, most=3, epochs=1)
    candidates = [trace.events[i] for i in trace.numbers("candidate")]
    for index in trace.numbers("pick") + trace.numbers("verdict"):
        said = trace.events[index]
        for other in (each["id"] for each in candidates if each["group"] == said["group"]):
            if other != said["example"]:
                assert verify(trace.changed(index, example=other)).line == index + 1


def test_the_strongest_precedent_hidden_in_the_rest(reranked):
    trace = reranked("dense", "linear()", train=12)
    index = trace.numbers("audition")[-1]
    said = trace.events[index]
    top, *weaker = said["precedents"]
    lead = top["round_pick"] - top["diamond_pick"] - top["round_rival"] + top["diamond_rival"]
    rest = said["rest"] + top["weight"] * lead
    report = verify(trace.changed(index, precedents=weaker, rest=rest, others=said["others"] + 1))
    assert report.line == index + 1 and "stronger pull" in report.problem


def test_a_run_with_no_mistake_has_nothing_to_add_up(reranked):
    trace = reranked("words", "linear()", train=3, test=1, most=3, seed=1)
    assert verify(trace.path).ok and not trace.numbers("mark")
    index = trace.numbers("audition")[0]
    assert verify(trace.changed(index, rest=0.5)).line == index + 1


def test_a_trial_made_to_win(reranked):
    trace = reranked("dense", "linear()")
    [index] = trace.numbers("weighting")
    said = trace.events[index]
    trials = [t | {"quality": 9} if t["weight"] == said["weight"] else t for t in said["trials"]]
    report = verify(trace.changed(index, trials=trials))
    assert report.line == index + 1 and "recomputes" in report.problem


@pytest.mark.parametrize(
    "change",
    [{"learner": "voted"}, {"order": "file"}, {"seed": 1}, {"epochs": 1}, {"ties": "mistake"}],
)
def test_rules_other_than_those_followed(reranked, change):
    trace = reranked("sparse", "linear()", train=8, prior=None)
    assert verify(trace.path).ok and not verify(trace.changed(0, **change)).ok


def test_candidates_out_of_form(reranked):
    trace = reranked("dense", "linear()")
    second = trace.numbers("candidate")[1]
    for change in {"split": "test"}, {"prior": 1}, {"group": 2}:
        assert verify(trace.changed(second, **change)).line == second + 1
    assert not verify(trace.changed(second, quality=99)).ok
