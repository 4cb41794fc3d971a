"""The default kernel fits the data, by a rule that the verifier holds the trace to."""

import random
from dataclasses import replace

import numpy as np
import pytest
from msgspec.structs import replace as changed

from perceptron_core import KernelPerceptron, Learning, Vector, learn, parse_kernel
from perceptron_core.choice.choosing import choose
from perceptron_core.choice.rule import decide
from perceptron_core.examples import Dataset, Labelled, kind_of
from perceptron_core.trace.events import Choice, Trial
from perceptron_core.trace.record import Trace
from perceptron_core.verify import verify


def dataset(rows, labels, test=0):
    items = [
        tuple(row) if isinstance(row[0], str) else Vector(tuple(map(float, row))) for row in rows
    ]
    examples = tuple(Labelled(item, int(y), "x") for item, y in zip(items, labels, strict=True))
    train = len(examples) - test
    return Dataset("d", kind_of(items[0]), "+", "-", examples[:train], examples[train:])


def strands(count, place, seed=0):
    """Every strand has the motif. The positives have it at `place`, or with no place alone."""
    chance, rows = random.Random(seed), []
    for number in range(count):
        letters, elsewhere = chance.choices("acgt", k=30), chance.randrange(12, 24)
        if place is not None or number % 2:
            at = place if place is not None and number % 2 else elsewhere
            letters[at : at + 6] = "tataat"
        rows.append(letters)
    return rows, [1 if number % 2 else -1 for number in range(count)]


def names(trace):
    return [base.name for base in trace.bases]


@pytest.mark.parametrize(
    ("place", "fitting"), [(None, ("ngram", "subsequence")), (3, ("locality",))]
)
def test_a_motif_anywhere_or_at_one_place(place, fitting):
    trace = Trace(learn(dataset(*strands(160, place), test=60), Learning()))
    assert names(trace)[0] in fitting and trace.end.test_correct >= 54
    assert trace.bases[0].parameters.get("min_length", 2) > 1


def test_on_a_plane_the_boundary_curves_unless_a_line_suffices(cloud):
    rows, labels = cloud(150, noise=0, width=2)
    apart = abs(rows.sum(axis=1)) > 0.5
    assert choose(dataset(rows[apart], labels[apart]), Learning())[1].reason == "line"
    rings = dataset(rows, np.where(np.hypot(*rows.T) > 1.2, 1, -1), test=40)
    trace = Trace(learn(rings, Learning()))
    assert trace.choice.reason != "line" and trace.end.test_correct >= 36
    assert not any("identity" in trial.kernel for trial in trace.choice.candidates)


def test_on_a_noisy_table_the_perceptron_settles_near_the_true_rule(cloud):
    rows, labels = cloud(1400, noise=1.5, width=4)
    trace = Trace(learn(dataset(rows, labels, test=1000), Learning()))
    ideal = ((rows.sum(axis=1) > 0) == (labels > 0))[-1000:].sum()
    assert names(trace)[-1] == "identity" and trace.end.converged
    assert trace.end.test_correct > ideal - 30


def test_the_choice_rests_on_the_training_examples_and_the_seed_alone(cloud):
    data = dataset(*cloud(80), test=20)
    _, choice = choose(data, Learning())
    others = Learning(kernel=None, learner="voted", epochs=2, order="file", ties="mistake")
    assert choose(replace(data, test=()), others)[1] == choice
    assert choose(data, Learning(seed=1))[1].candidates != choice.candidates


def test_copies_of_an_example_never_count_as_unseen(cloud):
    rows, _ = cloud(60)
    labels = np.random.default_rng(1).choice([1, -1], 60)
    _, choice = choose(dataset(np.tile(rows, (4, 1)), np.tile(labels, 4)), Learning())
    assert max(trial.right for trial in choice.candidates) < 0.7 * choice.examples


@pytest.mark.parametrize(("count", "positives", "copies"), [(29, 14, 1), (40, 4, 1), (12, 6, 5)])
def test_too_little_data_gets_the_usual_kernel(cloud, count, positives, copies):
    labels = [1] * positives + [-1] * (count - positives)
    rows = np.tile(cloud(count)[0], (copies, 1))
    events = list(learn(dataset(rows, labels * copies), Learning(epochs=1)))
    assert Trace(events).choice == Choice("too-small") and verify(events).ok
    assert events[0].kernel == str(KernelPerceptron().fit(rows, labels * copies).kernel_)


def test_long_texts_and_many_texts_get_a_kernel_that_is_quick_on_them():
    chance = random.Random(0)
    words = [f"w{n}" for n in range(500)]
    for count, length in (10, 4000), (30, 4000), (30_000, 60):
        rows = [chance.choices(words, k=length) for _ in range(count)]
        kernel, choice = choose(dataset(rows, [1, -1] * (count // 2)), Learning())
        assert kernel.bases[0].name == "ngram" and choice.examples <= 2000


def test_features_beyond_a_floats_range_still_get_a_kernel(cloud):
    rows, labels = cloud(36, width=2)
    kernel, choice = choose(dataset(rows * 1e200, labels), Learning())
    assert kernel.formula.name == "normalized" and len(choice.candidates) == 2


def trials(*figures):
    kernels = map(parse_kernel, ["rbf()", "polynomial()", "polynomial(degree=1)"])
    pairs = zip(kernels, figures, strict=True)
    return [Trial(str(k), k.formula, right, 0, *rest) for k, (right, *rest) in pairs]


@pytest.mark.parametrize(
    ("figures", "plane", "outcome"),
    [
        ([(86, True, 1), (90, False, 1), (50, True, 1)], False, (1, "best")),
        ([(87, False, 1), (90, False, 1), (50, True, 1)], False, (0, "teaches")),
        ([(90, False, 1), (88, True, 1), (88, True, 1)], False, (1, "converges")),
        ([(90, True, 9), (88, False, 4), (50, True, 1)], False, (1, "cheaper")),
        ([(90, True, 50), (70, True, 4), (50, True, 1)], False, (0, "best")),
        ([(90, True, 70), (70, True, 4), (50, True, 1)], False, (1, "cheaper")),
        ([(100, True, 1), (90, True, 1), (99, True, 1)], True, (2, "line")),
        ([(100, True, 1), (90, True, 1), (99, True, 1)], False, (0, "best")),
        ([(89, False, 1), (50, True, 1), (90, False, 1)], True, (0, "teaches")),
    ],
)
def test_the_rule(figures, plane, outcome):
    assert decide(trials(*figures), 100, plane=plane) == outcome


@pytest.fixture(params=["plane", "table", "strands"])
def events(request, cloud):
    width = {"plane": 2, "table": 3}.get(request.param)
    data = dataset(*(cloud(36, width=width) if width else strands(36, None)))
    return list(learn(data, Learning(epochs=1)))


def test_every_claim_of_a_choice_is_checked(events):
    at = next(at for at, event in enumerate(events) if isinstance(event, Choice))
    choice, report = events[at], verify(events)
    assert report.full and "all its trials" in report.summary
    worst = min(choice.candidates, key=lambda trial: trial.right)
    others = [trial for trial in choice.candidates if trial is not worst]
    place = choice.candidates.index(worst)
    lies = [
        changed(choice, chosen=choice.chosen - 1),
        changed(choice, reason="cheaper"),
        changed(choice, examples=35),
        Choice("too-small"),
        *(
            changed(choice, candidates=(*others[:place], changed(worst, **lie), *others[place:]))
            for lie in (
                {"right": worst.right - 1},
                {"mistakes": worst.mistakes + 1},
                {"converged": not worst.converged},
                {"formula": others[0].formula},
            )
        ),
    ]
    for lie in lies:
        assert verify([*events[:at], lie, *events[at + 1 :]]).line == at + 1, lie


def test_trials_beyond_the_budget_wait_for_a_full_check(monkeypatch, cloud):
    monkeypatch.setattr("perceptron_core.verify.choice._BUDGET", 5e6)
    events = list(learn(dataset(*cloud(36)), Learning(epochs=1)))
    report = verify(events)
    assert report.ok and not report.full and "1 of the 6 trials" in report.summary
    assert verify(events, full=True).full
