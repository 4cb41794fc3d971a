"""Every number, mark and guess in a timeline comes from its trace, and sums add up."""

import re
from collections import Counter
from decimal import Decimal
from functools import cache
from itertools import combinations_with_replacement

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from intellidance.explain.numbers import add_up, parsed, written
from intellidance.explain.run import Story
from intellidance.plan.director import direct
from intellidance.plan.options import Direction
from intellidance.timeline.frame import FPS
from intellidance.timeline.screen import Text, value_at
from perceptron_core.examples import Vector
from perceptron_core.trace import events as ev

NUMBER = re.compile(r"(?<![\w.])\d(?:[\d,]*\d)?(?:\.\d+)?(?:×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?")


@cache
def film(trace):
    return direct(trace, Direction(minutes=7))


def texts(beat):
    return [p.text for p in beat.picture.props if isinstance(p, Text) and not p.formula]


def spoken(timeline):
    return {s.line.key.rstrip(".0123456789") for beat in timeline.beats for s in beat.speech}


def amount(term):
    count, value = re.fullmatch(r"[+−]?(?:(\d+)×(?!10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]))?(.*)", term).groups()
    return parsed(value) * int(count or 1) * (-1 if term[0] == "−" else 1)


def rounds_to(value, shown):
    return abs(Decimal(value) - shown) <= Decimal("0.5001").scaleb(shown.as_tuple().exponent)


def marks_before(trace, step):
    return Counter(mark.example for mark in trace.all(ev.Mark) if mark.step < step)


def test_sums_are_on_screen_and_add_up(trace):
    for beat in film(trace).beats:
        if beat.notes.terms:
            assert sum(amount(term.text) for term in beat.notes.terms) == amount(beat.notes.total)
            on_screen = {text.lstrip("+−") for text in texts(beat)}
            assert all(term.text.lstrip("+−") in on_screen for term in beat.notes.terms)


def test_guesses_scores_and_terms_are_the_traces(trace):
    steps = {step.step: step for step in trace.all(ev.Predict)}
    beats = [beat for beat in film(trace).beats if beat.notes.guess]
    assert beats
    for beat in beats:
        guess = beat.notes.guess
        event = steps[guess.step] if guess.step else trace.scores[guess.example]
        assert (guess.example, guess.guess) == (event.example, event.guess)
        assert guess.truth == trace.examples[guess.example].label
        if ":" in beat.notes.total:
            assert beat.notes.total == "{1:,} : {0:,}".format(*event.votes)
        else:
            assert rounds_to(event.score, amount(beat.notes.total))
        weights = marks_before(trace, guess.step) if guess.step else trace.weights
        for term in (term for term in beat.notes.terms if term.example is not None):
            weight = trace.examples[term.example].label * weights[term.example]
            true = weight * trace.value(term.example, guess.example)
            count = abs(weight) if "×" in term.text[:4] and weight == round(weight) else 1
            assert rounds_to(true / count, amount(term.text) / Decimal(count)) or (
                amount(term.text) == 0
                and abs(true) < max(abs(amount(t.text)) for t in beat.notes.terms) / 100
            )


def test_marks_are_the_traces(trace):
    timeline = film(trace)
    examples = list(timeline.cast)
    final = marks_before(trace, float("inf")) or Counter(dict.fromkeys(trace.weights, 1))
    for beat in timeline.beats:
        guess = beat.notes.guess
        if beat.act == "learning" and not guess:
            continue
        due = marks_before(trace, guess.step + 1) if guess and guess.step else final
        for figure in beat.picture.figures:
            if figure.costume is not None and figure.costume < len(examples):
                example, end = examples[figure.costume], beat.picture.frames / FPS
                count = 0 if beat.act == "crowd" else due[example]
                assert (value_at(figure.pinned, end) > 0) == (count > 0)
                copies = [f for f in beat.picture.figures if f.costume == figure.costume]
                assert max(value_at(copy.count, end) for copy in copies) == count
                assert figure.mark == trace.examples[example].label


def facts(trace):
    """The trace's numbers, and the few that the film may count or multiply from them."""
    end, marks = trace.end, trace.all(ev.Mark)
    known = {*range(21), end.epochs, end.train, end.test, end.mistakes, end.marked, end.pairs}
    known |= {end.train_correct, end.test_correct, end.train - end.train_correct}
    known |= {n * (n + 1) // 2 for n in (end.train, 10 * end.train)} | {10 * end.train}
    known |= {*range(end.epochs), *Counter((m.step - 1) // end.train for m in marks).values()}
    known |= {float(n) for n in re.findall(r"decay=([\d.]+)", trace.start.kernel)}
    known |= {flat.wrong for flat in trace.all(ev.Flat)} | {
        f.count or 0 for f in trace.all(ev.Features)
    }
    known |= {n for m in trace.all(ev.Margin) for n in (m.bias, m.on_margin, m.inside)}
    lives = [h.lived for h in trace.all(ev.Hypothesis) if h.lived]
    known |= {*lives, len(lives), sum(lives)}
    for score in (trace.scores[example] for example in trace.pool):
        known |= {score.score, *(score.votes or ())}
    known |= {n for flat in trace.all(ev.Flat) for point in flat.points.values() for n in point}
    for example in trace.pool:
        if isinstance(item := trace.examples[example].item, Vector):
            known |= {v * w for v in item.values for w in (1, trace.weights.get(example, 0))}
    return known | {w for primal in trace.all(ev.Primal) for w in primal.weights.values}


def pair_facts(trace, pair):
    explanation = trace.explain(*pair)
    known = {explanation.value, explanation.raw or 0, explanation.norm or 0}
    known |= {n for part in explanation.parts for n in (part.weight, part.raw or 0)}
    return known | {n for c in explanation.table for n in (c.a, c.b, c.a * c.b)}


def test_every_other_number_is_a_fact_of_the_trace(trace):
    timeline, known = film(trace), facts(trace)
    examples, checked, earlier = list(timeline.cast), 0, set()
    for beat in timeline.beats:
        here = set(known)
        summed = {term.text.lstrip("+−") for term in beat.notes.terms} | {beat.notes.total}
        costumes = {f.costume for f in beat.picture.figures} & set(range(len(examples)))
        for pair in combinations_with_replacement([examples[c] for c in costumes], 2):
            if beat.act in ("learning", "cost", "testing"):
                here.add(trace.value(*pair))
            elif beat.act == "fragments":
                here |= pair_facts(trace, pair)
        shown = set(texts(beat))
        for text in [*(shown - earlier), *(s.line.text for s in beat.speech)]:
            # Terms are checked above; the rest counts steps, spans, factors or those off stage.
            if text.lstrip("+−") in summed or re.search(r"example \d|others|spans|kernel.s", text):
                continue
            for found in NUMBER.findall(text):
                checked += 1
                is_total = found in beat.notes.total
                assert is_total or any(rounds_to(abs(n), parsed(found)) for n in here), text
        earlier = shown
    assert checked > 20


def test_those_off_stage_are_counted(run):
    trace, counted = run("noisy"), 0
    for beat in (beat for beat in film(trace).beats if beat.notes.guess):
        step = beat.notes.guess.step or float("inf")
        staged = sum(term.example is not None for term in beat.notes.terms)
        if others := len(marks_before(trace, step)) - staged:
            counted += 1
            assert any(text.startswith(f"and {others} other") for text in texts(beat))
    assert counted


def test_the_fragments_add_up_to_a_value_seen_in_learning(trace):
    timeline = film(trace)
    first = next(beat for beat in timeline.beats if beat.act == "fragments")
    value = next(text for text in texts(first) if text.startswith("K = "))[4:]
    assert rounds_to(trace.value(*timeline.pair), parsed(value))
    learning = [text for beat in timeline.beats if beat.act == "learning" for text in texts(beat)]
    assert any(text.endswith(value.lstrip("−")) for text in learning)


def test_the_pairs_that_met_are_those_that_the_trace_counts(demo):
    story = Story(demo, Direction())
    pairs = combinations_with_replacement(range(demo.end.train), 2)
    assert sum(story.met(a, b) for a, b in pairs) == demo.end.pairs


@pytest.mark.parametrize(
    ("name", "said", "unsaid"),
    [
        ("no mistakes", "learning.flawless testing.no memory.nobody", "learning.round"),
        ("two labels", "learning.stopped learning.conflict finale.mixed", "finale.parted"),
        ("ties", "learning.lucky learning.tie fragments.nothing", "fragments.sum"),
        ("flat", "dimensions.separable learning.primal memory.few", "dimensions.best"),
        ("noisy", "learning.others learning.left_out testing.imperfect", "testing.perfect"),
        ("two examples", "fragments.free_gaps learning.converged", "testing.begin"),
        ("voted", "learning.voted testing.vote", "testing.guess"),
        ("svm", "learning.supports finale.moral_svm", "learning.round finale.moral"),
    ],
)
def test_the_script_follows_what_happened(run, name, said, unsaid):
    keys = spoken(film(run(name)))
    assert set(said.split()) <= keys
    assert not set(unsaid.split()) & keys


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.floats(-1, 1), st.integers(-9, 9)), max_size=7),
    st.sampled_from([1e-30, 1e-3, 1, 50, 1e7, 1e200]),
)
def test_any_sum_reads_right(terms, size):
    values, multiples = [size * round(v, 9) for v, _ in terms], [m for _, m in terms]
    total = sum(v * m for v, m in zip(values, multiples, strict=True))
    shown = add_up(values, multiples, total, complete=True)
    read = [parsed(written(value)) * m for value, m in zip(shown.values, multiples, strict=True)]
    assert sum(read) + parsed(written(shown.rest)) == parsed(written(shown.total))
    assert (shown.total > 0, shown.total < 0) == (total > 0, total < 0)
