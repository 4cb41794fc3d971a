"""A lesson's own words and recordings, in the planned film."""

import re

import pytest

from intellidance.narration.lines import narration
from intellidance.timeline.screen import Text
from perceptron_core.errors import InputError
from tests.support.films import lecture, studied
from tests.support.truth.examples import bare


def demo(**options):
    return lecture(*studied("dances"), **options)


@pytest.mark.parametrize("name", ["dances", pytest.param("strings", marks=pytest.mark.slow)])
def test_a_lesson_can_replace_every_word(name):
    lesson, trace = studied(name)
    film = lecture(lesson, trace, lines=dict.fromkeys(narration(), "{positive} ж"), title="ж")
    positive, beats = film.timeline.positive, film.timeline.beats
    assert {bare(line.text) for line in film.lines} == {bare(f"{positive} ж")}
    assert {beat.action for beat in beats} == {f"{positive} ж"}
    own = " ".join([positive, film.timeline.negative, *(str(e.tree) for e in trace.examples)])
    letters = {token for each in trace.examples for token in each.tokens or ()}
    nodes = [node for beat in beats for node in beat.picture.screen if isinstance(node, Text)]
    shown = {word for n in nodes if not n.formula for word in re.findall(r"[^\W\d]{2,}", n.text)}
    assert len(shown) > 10
    assert {w for w in shown if w.lower() not in own.lower() and not set(w) <= letters} == set()


def test_a_recording_goes_with_its_line():
    film = demo(minutes=1, recordings={"crowd.welcome": "hello.wav"})
    assert [line.key for line in film.lines if line.recording] == ["crowd.welcome"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lines": {"crowd.welcom": "Hi"}}, "did you mean 'crowd.welcome'"),
        ({"lines": {"crowd.welcome": "Hi {total}"}}, "no fact {total}"),
        ({"lines": {"learning.no.9": "Hi"}}, "no line 'learning.no.9'"),
        ({"recordings": {"film.title": "a.wav"}}, "takes no recording"),
    ],
)
def test_a_mistyped_line_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        demo(**options)
