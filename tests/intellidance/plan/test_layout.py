"""The layout check finds each of its faults, and finds none in the films."""

import pytest
from msgspec.structs import replace

from intellidance.lesson import gather
from intellidance.motion.cues import Travel
from intellidance.plan.layout import faults
from intellidance.planning import plan
from intellidance.study import study
from intellidance.timeline.beats import Picture
from intellidance.timeline.frame import FPS, Box
from intellidance.timeline.screen import Panel, Pin, Text
from intellidance.timeline.world import Ring, Thread
from tests.support.films import each_of, film, lecture, real, studied
from tests.support.pictures import standing, timeline_of
from tests.support.runs import COMPARISONS, CONTRASTS, LECTURES, REAL, SAMPLES


def found(figures=(), *nodes):
    own = [replace(node, act=node.act or "crowd") for node in nodes]
    world = tuple(node for node in own if isinstance(node, Ring | Thread))
    screen = tuple(node for node in own if node not in world)
    return faults(timeline_of(Picture(2 * FPS, figures=figures, world=world, screen=screen)))


PAIR = standing(-1), standing(1, id=1)
FADING = (0.0, 1.0), (0.25, 0.0)
LEAVING = replace(PAIR[1], cues=(Travel(3, ((1, 0), (6, 0))),))
CARD = Box(200, 200, 600, 400)

# Each with its fault, and with the nearest thing that is none.
CASES = {
    "small type": (
        "too small",
        ((), Text("small", (900, 300), 27)),
        ((), Text("small", (900, 300), 28)),
    ),
    "past the margin": (
        "outside the margins",
        ((), Text("clipped", (1780, 300))),
        ((), Text("clipped", (1680, 300))),
    ),
    "into the captions": (
        "outside the margins",
        ((), Text("low", (900, 965))),
        ((), Text("low", (900, 950))),
    ),
    "two texts": (
        "overlaps",
        ((), Text("one", (900, 300)), Text("other", (920, 310))),
        ((), Text("one", (900, 300)), Text("other", (920, 335))),
    ),
    "a text that moves": (
        "overlaps",
        ((), Text("one", (900, 300)), Text("other", (900, 500), dy=((0.5, 0.0), (1.0, -200.0)))),
        ((), Text("one", (900, 300)), Text("other", (900, 500), dy=((0.5, 0.0), (1.0, -100.0)))),
    ),
    "a mask": (
        "over a face",
        ((standing(0),), Text("mask", (930, 550))),
        ((standing(0),), Text("mask", (930, 400))),
    ),
    "a pinned mask": (
        "over a face",
        (PAIR, Text("mask", (-30, 0), pin=Pin(y=0.93, figure=1))),
        (PAIR, Text("mask", (-30, 0), pin=Pin(y=1.3, figure=1))),
    ),
    "at the edge": ("out of frame", ((standing(2.8),),), ((standing(2.2),),)),
    "no entrance": ("pops in", ((standing(0, lead=0.0),),), ((standing(0),),)),
    "on one spot": ("heaped", ((standing(0), standing(0.2, id=1)),), (PAIR,)),
    "one behind another": (
        "heaped",
        ((standing(0), standing(0, -1, id=1)),),
        ((standing(0), standing(0.7, -1, id=1)),),
    ),
    "a thread to nobody": ("nobody at its end", (PAIR[:1], Thread((0, 1))), (PAIR, Thread((0, 1)))),
    "a thread to one who leaves": (
        "nobody at its end",
        ((PAIR[0], LEAVING), Thread((0, 1))),
        ((PAIR[0], LEAVING), Thread((0, 1), opacity=FADING)),
    ),
    "a thread to one who fades": (
        "nobody at its end",
        ((PAIR[0], replace(PAIR[1], solid=FADING)), Thread((0, 1))),
        ((PAIR[0], replace(PAIR[1], solid=FADING)), Thread((0, 1), opacity=FADING)),
    ),
    "a thread through a text": (
        "crosses",
        (PAIR, Thread((0, 1), sag=-0.3), Text("struck", (900, 430))),
        (PAIR, Thread((0, 1)), Text("struck", (900, 430))),
    ),
    "an old card": (
        "left from the act cost",
        ((), Panel(CARD, act="cost")),
        ((), Panel(CARD, act="cost", opacity=FADING)),
    ),
    "an old ring": (
        "left from the act cost",
        ((), Ring((0, 0, 0), 1, act="cost")),
        ((), Ring((0, 0, 0), 1)),
    ),
}


@pytest.mark.parametrize(("fault", "wrong", "right"), CASES.values(), ids=CASES)
def test_the_check_finds_a_fault_and_passes_its_mending(fault, wrong, right):
    (only,) = found(*wrong)
    assert only.startswith("beat 1 (crowd): ") and fault in only
    assert found(*right) == []


@pytest.mark.parametrize("name", each_of(SAMPLES, ["dances"]))
def test_the_samples_are_well_laid_out_with_captions(name):
    assert faults(lecture(*studied(name), voice="none").timeline) == []


@pytest.mark.slow
@pytest.mark.parametrize("minutes", [1, 3, 15])
def test_so_are_the_demos_teaser_and_its_full_evening(minutes):
    assert faults(lecture(*studied("dances"), voice="none", minutes=minutes).timeline) == []


@pytest.mark.parametrize("name", each_of([*CONTRASTS, *COMPARISONS], ["two kernels", "cat, cart"]))
def test_the_short_films_are_well_laid_out(name):
    assert faults(film(name).timeline) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in LECTURES if name not in SAMPLES])
def test_every_outcome_is_well_laid_out_with_long_class_names(name):
    names = {
        "Spam": "Unsolicited commercial messages " * 3,
        "Ham": "Unsolicited commercial massage",
    }
    timeline = lecture(*studied(name), classes=names, title="A very long title " * 9).timeline
    assert timeline.positive != timeline.negative
    assert faults(timeline) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", REAL)
def test_real_files_are_well_laid_out(shared_data, name):
    assert faults(real(shared_data, name).timeline) == []


@pytest.mark.slow
def test_the_shortest_film_of_a_tiny_file_has_both_ends_of_its_thread(shared_data):
    lesson = gather(shared_data.with_name("cases") / "lone.tsv", minutes=1)
    assert faults(plan(lesson, study(lesson))) == []
