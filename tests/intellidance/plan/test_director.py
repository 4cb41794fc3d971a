from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from intellidance.motion.skeleton import BAR
from intellidance.narration.script import narration
from intellidance.plan.director import direct
from intellidance.plan.options import ACTS, Direction
from intellidance.timeline.blocking import block
from intellidance.timeline.frame import FPS
from intellidance.timeline.screen import Text
from perceptron_core.errors import InputError


def lines(timeline):
    return [spoken.line for beat in timeline.beats for spoken in beat.speech]


@pytest.mark.parametrize("minutes", [1, 2, 3.5, 6, 10, 15])
def test_the_demo_fills_the_time(demo, minutes):
    timeline = direct(demo, Direction(minutes=minutes))
    assert timeline.frames / FPS == pytest.approx(60 * minutes, rel=0.1)
    assert all(beat.picture.frames % (BAR * FPS) == 0 for beat in timeline.beats)
    for beat in timeline.beats:
        ends = [0] + [spoken.start + spoken.seconds for spoken in beat.speech]
        starts = [spoken.start for spoken in beat.speech] + [beat.picture.frames / FPS]
        assert all(end <= start for end, start in zip(ends, starts, strict=True))


def test_more_time_buys_more_steps_and_not_slower_ones(demo):
    def steps(minutes):
        beats = direct(demo, Direction(minutes=minutes)).beats
        return [b.picture.frames for b in beats if b.act == "learning" and b.notes.guess]

    short, long = steps(6), steps(15)
    assert len(long) > 2 * len(short)
    assert np.mean(long) <= np.mean(short)


def test_six_minutes_hold_all_eight_acts_and_fifteen_do_not_drone(demo):
    assert list(direct(demo, Direction()).acts) == list(ACTS)
    said = Counter(line.text for line in lines(direct(demo, Direction(minutes=15))))
    assert max(said.values()) <= 4


def test_acts_are_a_part_of_the_whole_film(demo):
    whole, part = direct(demo, Direction()), direct(demo, Direction(acts=("cost", "fragments")))
    assert part.beats == tuple(beat for beat in whole.beats if beat.act in part.acts)
    assert list(direct(demo, Direction(minutes=1, acts=("memory",))).acts) == ["memory"]


def test_a_longer_line_changes_only_the_pictures_around_it(demo):
    before = direct(demo, Direction())
    words = (
        "This pin is the whole of my memory, and I shall keep it for as long as the dance lasts."
    )
    after = direct(demo, Direction(lines={"learning.round": words}))
    assert words in [line.text for line in lines(after)]
    pairs = zip(before.beats, after.beats, strict=True)
    assert 1 <= sum(a.picture != b.picture for a, b in pairs) <= 3


def test_a_lesson_can_replace_every_word(demo):
    timeline = direct(demo, Direction(lines=dict.fromkeys(narration(), "{positive} ж"), title="ж"))
    assert {line.text for line in lines(timeline)} == {"Ballet ж"}
    assert {beat.action for beat in timeline.beats} == {"Ballet ж"}
    words = {word for item in demo.examples for word in item.item.labels} | {"Ballet", "Modern"}
    props = [p for beat in timeline.beats for p in beat.picture.props if isinstance(p, Text)]
    shown = {word.strip("C()…") for p in props if not p.formula for word in p.text.split()}
    assert not {w for w in shown - words if w.isascii() and w.isalpha() and len(w) > 1}


def test_a_recording_goes_with_its_line(demo):
    timeline = direct(demo, Direction(recordings={"crowd.welcome": "hello.wav"}))
    assert [line.key for line in lines(timeline) if line.recording] == ["crowd.welcome"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lines": {"crowd.welcom": "Hi"}}, "did you mean 'crowd.welcome'"),
        ({"lines": {"crowd.welcome": "Hi {total}"}}, "no fact {total}"),
        ({"lines": {"learning.no.9": "Hi"}}, "no line 'learning.no.9'"),
        ({"recordings": {"film.title": "a.wav"}}, "takes no recording"),
    ],
)
def test_a_mistyped_line_is_refused(demo, options, message):
    with pytest.raises(InputError, match=message):
        direct(demo, Direction(**options))


def test_the_lessons_cast_and_pair_appear(run):
    trace = run("noisy")
    usual = direct(trace, Direction()).cast
    a, b, c = [e for e in trace.pool if e not in usual and e < trace.end.train][:3]
    timeline = direct(trace, Direction(), cast=(c,), pair=(a, b))
    assert timeline.pair == (a, b)
    assert {a, b, c} <= {beat.notes.guess.example for beat in timeline.beats if beat.notes.guess}


def test_dancing_runs_on_through_the_joins(demo):
    def bodies(picture, time):
        blockings = [block(figure, picture.shot, np.array([time])) for figure in picture.figures]
        seen = [b.screen[0] for b in blockings if b.present[0] and b.screen[0, :, 0].max() > 0]
        return [screen for screen in seen if screen[:, 0].min() < 1920]

    for one, other in pairwise(beat.picture for beat in direct(demo, Direction()).beats):
        after = bodies(other, 0.0)
        for before in bodies(one, one.frames / FPS - 1e-6):
            assert min(abs(before - screen).max() for screen in after) < 0.1


def test_costume_and_movement_never_depend_on_the_label(demo):
    from msgspec.structs import replace

    from perceptron_core.trace import events
    from perceptron_core.trace.record import Trace

    flipped = Trace(
        replace(event, label=-event.label) if isinstance(event, events.Example) else event
        for kind in events.Event.__args__
        for event in demo.all(kind)
    )
    pictures = [direct(t, Direction(acts=("crowd",))).beats[0].picture for t in (demo, flipped)]
    one, other = ([(f.costume, f.cues) for f in picture.figures] for picture in pictures)
    assert one == other
