"""The film fits its time, and has the acts and the cast that were asked for."""

from collections import Counter
from functools import cache
from itertools import groupby, pairwise

import numpy as np
import pytest

from intellidance.motion.skeleton import BAR
from intellidance.plan.director import direct
from intellidance.plan.options import Direction
from intellidance.plan.programme import all_acts
from intellidance.timeline.blocking import block
from intellidance.timeline.curves import value_at
from intellidance.timeline.events import Scoring
from intellidance.timeline.frame import FPS, WIDTH
from perceptron_core.errors import InputError
from tests.support.films import each_of, film, lecture, studied
from tests.support.runs import LECTURES

ACTS = [act.name for act in all_acts()]
SLOW = pytest.mark.slow


@cache
def demo(**options):
    return lecture(*studied("dances"), **options)


def turns(beat):
    return [event for event in beat.events if isinstance(event, Scoring)]


@pytest.mark.parametrize("minutes", each_of([1, 2, 3.5, 6, 8, 10, 15], [1, 3.5, 8, 15]))
def test_the_demo_fills_the_time(minutes):
    timeline = demo(minutes=minutes).timeline
    assert timeline.frames / FPS == pytest.approx(60 * minutes, rel=0.1)
    for _, act in groupby(timeline.beats, lambda beat: beat.act):
        assert sum(beat.picture.frames for beat in act) % (BAR * FPS) == 0
    for beat in timeline.beats:
        ends = [0] + [spoken.start + spoken.seconds for spoken in beat.speech]
        starts = [spoken.start for spoken in beat.speech] + [beat.picture.frames / FPS]
        assert all(end <= start for end, start in zip(ends, starts, strict=True))
        assert 0 <= beat.still < beat.picture.frames


@SLOW
@pytest.mark.parametrize("minutes", [1, 2, 4, 8])
@pytest.mark.parametrize(
    "name", ["strings", "xor", "reviews", "table", "voted", "svm", "two rings"]
)
def test_so_do_other_kinds_of_run(name, minutes):
    timeline = lecture(*studied(name), minutes=minutes).timeline
    assert timeline.frames / FPS == pytest.approx(60 * minutes, rel=0.1)


def test_more_time_buys_more_steps_and_not_slower_ones():
    def steps(minutes):
        beats = demo(minutes=minutes).timeline.beats
        return [beat.picture.frames for beat in beats if beat.act == "learning" and turns(beat)]

    short, long = steps(8), steps(15)
    assert len(long) > 2 * len(short)
    assert np.mean(long) <= np.mean(short)


def test_the_default_film_holds_every_act_and_fifteen_minutes_do_not_drone():
    assert list(demo(minutes=Direction().minutes).timeline.acts) == ACTS
    said = Counter(line.text for line in demo(minutes=15).lines)
    assert {text: times for text, times in said.items() if times > 4} == {}


@pytest.mark.parametrize("name", each_of(LECTURES, ["dances", "xor", "svm"]))
def test_three_minutes_hold_the_textbooks_terms(name):
    lesson, trace = studied(name)
    longer = [film(name)] * (lesson.minutes >= 3)
    for each in lecture(lesson, trace, minutes=3), *longer:
        said = " ".join(line.text for line in each.lines).lower()
        terms = {"kernel trick", "convolution kernel"}
        is_svm = trace.start.learner == "svm"  # it makes no updates
        terms |= {"support vector"} if is_svm else {"perceptron", "update rule"}
        assert {term for term in terms if term not in said} == set()


def test_acts_are_a_part_of_the_whole_film():
    def actions(timeline):
        acts = groupby(timeline.beats, lambda beat: beat.act)
        return {act: [beat.action for beat in beats] for act, beats in acts}

    whole = actions(demo(minutes=8).timeline)
    part = actions(demo(acts=("fragments", "cost")).timeline)
    assert list(part.items()) == [(act, whole[act]) for act in ("fragments", "cost")]


@pytest.mark.parametrize("act", ACTS)
def test_any_act_can_be_the_whole_of_a_short_film(act):
    timeline = demo(minutes=1, acts=(act,)).timeline
    assert list(timeline.acts) == [act] == list({beat.act for beat in timeline.beats})


def test_an_act_that_a_run_cannot_have_is_refused():
    with pytest.raises(InputError, match="`testing` needs test examples"):
        lecture(*studied("two examples"), acts=("testing",))


def test_a_longer_line_changes_only_the_pictures_around_it():
    words = "This pin is the whole of my memory, and I shall keep it for as long as I dance. " * 2
    before, after = demo(minutes=8), lecture(*studied("dances"), lines={"learning.round": words})
    assert words in [line.text for line in after.lines]
    beats = after.timeline.beats
    own = next(n for n, beat in enumerate(beats) if words in [s.line.text for s in beat.speech])
    last = max(n for n, beat in enumerate(beats) if beat.act == "learning")  # it fills the bar
    pairs = enumerate(zip(before.timeline.beats, beats, strict=True))
    changed = {n for n, (a, b) in pairs if a.picture != b.picture}
    assert {own} <= changed <= {own, own + 1, last, last + 1}


def test_the_lessons_cast_and_pair_appear():
    _, trace = studied("noisy")
    usual = direct(trace, Direction()).cast
    a, b, c = [e for e in trace.pool if e not in usual and e < trace.end.train][:3]
    timeline = direct(trace, Direction(), cast=(c,), pair=(a, b))
    assert timeline.pair == (a, b)
    assert {a, b, c} <= timeline.cast.keys()


@pytest.mark.parametrize("name", each_of(["dances", "two rings", "strings", "svm"], ["dances"]))
def test_dancing_runs_on_through_the_joins(name):
    def bodies(picture, time):
        views, times = [picture.camera.at(time)], np.array([time])
        blockings = [(figure.id, block(figure, views, times)) for figure in picture.figures]
        return {id: blocking.screen[0] for id, blocking in blockings if blocking.present[0]}

    jumps, joined = [], 0
    for number, (one, other) in enumerate(pairwise(film(name).timeline.beats), 1):
        end, after = one.picture.frames / FPS - 1e-6, bodies(other.picture, 0.0)
        solid = {f.id for f in one.picture.figures if value_at(f.solid, end) > 0.05}
        for id, before in bodies(one.picture, end).items():
            if id in solid and before[:, 0].max() > 0 and before[:, 0].min() < WIDTH:
                joined += 1
                if (jump := abs(before - after.get(id, np.inf)).max()) > 0.5:
                    jumps.append(f"figure {id} jumps {jump:.1f} pixels after beat {number}")
    assert joined > 50
    assert jumps == []
