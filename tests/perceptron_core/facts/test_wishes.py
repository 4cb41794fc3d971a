"""Examples that must be shown, and examples that must not."""

import pytest

from perceptron_core import InputError
from perceptron_core.trace.events import CellTable, Compare, Guess, Predict, Score, Written
from tests.perceptron_core.facts.test_staging import LEARNERS, reviews

KERNEL = "normalized(ngram(length=2))"


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("count", [24, 200])
def test_the_excluded_are_learned_from_and_never_staged(learned, learner, count):
    data, options = reviews(count), {"test": count // 4, "kernel": KERNEL, "learner": learner}
    usual = learned(*data, **options)
    excluded = {*usual.pair, *usual.staged[::3], *(guess.example for guess in usual.guesses[:2])}
    trace = learned(*data, exclude=excluded, **options)
    for kind in Predict, Score:
        assert trace.all(kind) == usual.all(kind)
    assert (trace.end, trace.result, trace.excluded) == (usual.end, usual.result, excluded)
    pairs = (*trace.all(Compare), *trace.all(CellTable))
    named = {each.example for each in (*trace.all(Guess), *trace.all(Written), *trace.spots)}
    assert excluded.isdisjoint({*named, *trace.pair, *(x for p in pairs for x in (p.a, p.b))})
    assert len(trace.pool) == min(32, count - len(excluded))


def test_a_feature_of_the_excluded_alone_is_withheld_and_is_no_axis(learned):
    texts, labels = reviews(200)
    usual = learned(texts, labels, kernel=KERNEL)
    words = {usual.heaviest[0].positive[0].label[0], *(m.key for m in usual.flat.measures)} - {None}
    having = [x for x, text in enumerate(texts) if words & set(text.split())]
    trace = learned(texts, labels, kernel=KERNEL, exclude=having)
    features = trace.heaviest[0].positive + trace.heaviest[0].negative
    rest = [f" {text} " for x, text in enumerate(texts) if x not in having]
    hidden = [not any(f" {' '.join(f.label)} " in text for text in rest) for f in features]
    assert [feature.withheld for feature in features] == hidden and {*hidden} == {True, False}
    assert words.isdisjoint(measure.key for measure in trace.flat.measures)


def test_the_story_avoids_words_unfit_for_a_class(learned):
    texts, labels = reviews(400)
    unfit = set(range(0, 400, 6))

    def story(word):
        marred = [f"{text} {word}" if x in unfit else text for x, text in enumerate(texts)]
        trace = learned(marred, labels, test=100, kernel=KERNEL)
        picked = [guess for guess in trace.guesses if guess.picked and guess.deciders]
        leads = (decider.example for guess in picked for decider in guess.deciders[:3])
        return {*trace.pool, *leads, *(guess.example for guess in picked)}

    assert story("shirt") & unfit and not story("Shit") & unfit


def test_the_floor_has_the_scores_before_and_after_each_step_asked_for(learned, cloud):
    rows, labels = cloud(600, noise=1.5, width=2)
    late = [mark.example for step, mark in learned(rows, labels).marks.items() if step <= 600][-12:]
    trace = learned(rows, labels, steps=late)
    assert [trace.predict(step).example for step in trace.asked_steps] == late
    made = {trace.mistakes_before(step) + after for step in trace.asked_steps for after in (0, 1)}
    assert made <= {surface.mistakes for surface in trace.surfaces}


@pytest.mark.parametrize(
    ("wishes", "message"),
    [
        ({"cast": [1], "exclude": [1]}, "cast asks for x, which exclude"),
        ({"pair": (0, 1), "exclude": [1]}, "pair asks for x, which exclude"),
        ({"steps": [1], "exclude": [1]}, "steps asks for x, which exclude"),
        ({"steps": [4]}, "a test has no turn"),
        ({"exclude": [0, 2]}, r"no training example of '\+'"),
        ({"exclude": [5]}, "ids run from 0 to 4"),
    ],
)
def test_what_cannot_be_is_refused(learned, cloud, wishes, message):
    with pytest.raises(InputError, match=message):
        learned(cloud(5)[0], [1, -1, 1, -1, 1], test=1, **wishes)
