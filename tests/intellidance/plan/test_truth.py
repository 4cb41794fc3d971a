"""All that a film says and shows comes from its trace. The checks are in `tests.support.truth`."""

from collections import defaultdict
from contextlib import suppress

import pytest

from intellidance.narration.script import narration
from intellidance.timeline.events import Compared, Term
from perceptron_core.kernels import parse_kernel
from perceptron_core.kernels.kernel import KERNELS
from tests.support.auditions import AUDITIONS
from tests.support.films import each_of, film, key_of, lecture, real, studied
from tests.support.runs import COMPARISONS, CONTRASTS, LECTURES, REAL
from tests.support.truth.checks import CHECKS, all_faults, faults
from tests.support.truth.lines import ORACLES, facts_of
from tests.support.truth.oracles.usual import luck
from tests.support.truth.places import places

FILMS = [*LECTURES, *CONTRASTS, *COMPARISONS, *AUDITIONS]
QUICK = [
    *("dances", "xor", "two halves", "two labels", "ties", "reviews", "table", "voted", "svm"),
    *("with a little more", "two kernels", "svm or plain", *COMPARISONS, "attachments"),
]


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("name", each_of(FILMS, QUICK))
def test_the_film_is_true(name, check):
    assert faults(film(name), check) == []


@pytest.mark.parametrize("minutes", each_of([1, 3, 15], [1]))
def test_so_is_the_demo_at_any_length(minutes):
    assert all_faults(lecture(*studied("dances"), minutes=minutes, voice="none")) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", REAL)
def test_so_are_the_films_of_real_files(shared_data, name):
    assert all_faults(real(shared_data, name)) == []


def test_no_film_hides_another_of_its_name():
    assert len(set(FILMS)) == len(FILMS)


def test_every_fact_of_every_line_has_an_oracle():
    known = {key: ORACLES[key].facts.keys() for key in ORACLES}
    missing = {key: facts_of(key) - known.get(key, set()) for key in narration()}
    assert {key: names for key, names in missing.items() if names} == {}
    assert ORACLES.keys() - narration().keys() == set(), "these lines are gone from the script"


def test_every_built_in_kernel_is_compared():
    built_in = {
        name for name, kind in KERNELS.items() if kind.__module__.startswith("perceptron_core")
    }
    kernels = (parse_kernel(kernel) for *_, kernel in COMPARISONS.values())
    assert {base.name for each in kernels for base in each.formula.bases} | {
        "normalized"
    } == built_in


@pytest.mark.slow
def test_every_claim_is_made_in_some_run_and_would_be_false_in_another():
    everywhere, acts = [at for name in FILMS for at in places(film(name))], defaultdict(set)
    for at in everywhere:
        for wording in at.beat.wordings:
            acts[key_of(wording)].add(at.beat.act)

    def is_false(claim, at):
        with suppress(LookupError, AttributeError, StopIteration):  # it has no meaning here
            return not claim(at)

    claims = {key: oracle.when for key, oracle in ORACLES.items() if oracle.when}
    assert [key for key in claims if not acts[key]] == [], "no run makes these claims"
    always = [
        key
        for key, claim in claims.items()
        if not any(is_false(claim, at) for at in everywhere if at.beat.act in acts[key])
    ]
    assert always == [], "no run is on the other side of these claims"


# For some runs, lines that must be used, and lines that must not.
OUTCOMES = {
    "no mistakes": ("learning.flawless testing.no memory.nobody", "learning.round"),
    "two labels": ("learning.stopped learning.conflict finale.mixed", "finale.parted"),
    "ties": ("learning.lucky learning.tie fragments.nothing", "fragments.summed"),
    "flat": ("learning.primal memory.few dimensions.plain_weights", "memory.hard_to_read"),
    "two halves": ("dimensions.separable plane.novikoff", "dimensions.best dimensions.trick"),
    "xor": ("dimensions.best dimensions.trick dimensions.waterline", "dimensions.separable"),
    "noisy": ("learning.off_stage film.others results.errors", "finale.parted"),
    "two examples": ("learning.converged table.rule_subsequence", "testing.begin fragments.gaps"),
    "voted": ("learning.voted testing.votes", "testing.guess"),
    "svm": ("learning.supports finale.moral_svm", "learning.round finale.moral"),
}


@pytest.mark.parametrize("name", each_of(OUTCOMES, set(QUICK) & set(OUTCOMES)))
def test_the_script_follows_what_happened(name):
    said, unsaid = (set(keys.split()) for keys in OUTCOMES[name])
    assert said | unsaid <= narration().keys()
    assert (said - film(name).keys, unsaid & film(name).keys) == (set(), set())


@pytest.mark.parametrize("name", each_of(LECTURES, set(QUICK) & set(LECTURES)))
def test_no_straw_man(name):
    """Where a line on two of many features falls short, a linear model on them all gets its due."""
    made = film(name)
    run = places(made)[0].run
    is_slighted = "dimensions.falls_short" in made.keys and not (run.trace.surface or run.is_linear)
    if is_slighted and run.lead <= 0:
        assert {"dimensions.fair", "dimensions.fair_better"} & made.keys
    else:
        assert "dimensions.fair" not in made.keys or run.lead <= luck(run)


@pytest.mark.parametrize("name", each_of(LECTURES, set(QUICK) & set(LECTURES)))
def test_the_classes_keep_their_sides(name):
    (lesson, trace), timeline = studied(name), film(name).timeline
    for label, shown in (
        (trace.start.positive, timeline.positive),
        (trace.start.negative, timeline.negative),
    ):
        assert shown == lesson.classes.get(label, label)


@pytest.mark.parametrize(
    "name",
    each_of(
        ["parses", "doubled", "with a little more", "phrases, doubled", "phrases, with more"],
        ["with a little more", "phrases, doubled", "phrases, with more"],
    ),
)
def test_a_tree_kernel_is_explained_however_it_is_wrapped(name):
    keys = film(name).keys
    assert {"fragments.normalise", "table.rule_tree", "table.product"} <= keys
    assert {"fragments.decay", "fragments.product"} <= keys or "compare.decay" in keys
    assert ("fragments.other_kernels" in keys) == (len(film(name).traces[0].bases) > 1)


@pytest.mark.parametrize("name", each_of(["softened", "softened, gaussian"], ["softened"]))
def test_a_kernel_that_adds_nothing_to_a_pair_leaves_its_explanation_alone(name):
    keys = film(name).keys
    assert keys & {"likeness.by_both", "likeness.by_nearness"} and "table.trick" in keys
    assert "fragments.other_kernels" not in keys


@pytest.mark.parametrize("name", each_of(["dances", "strings", "reviews", "table"], ["dances"]))
def test_the_fragments_add_up_to_a_value_seen_in_learning(name):
    timeline, met = film(name).timeline, set()
    for at in (at for at in places(film(name)) if at.beat.act == "learning"):
        met |= {frozenset((each.a, each.b)) for each in at.events(Compared)}
        met |= {frozenset((each.example, at.turn.example)) for each in at.events(Term)}
    first = next(at for at in places(film(name)) if at.beat.act == "fragments")
    assert (first.pair.a.id, first.pair.b.id) == timeline.pair
    assert frozenset(timeline.pair) in met
