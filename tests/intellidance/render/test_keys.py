"""Clips with one key have the same frames, and an edit leaves the keys of the others alone."""

import pytest
from msgspec.structs import replace

from intellidance.lesson import gather
from intellidance.motion.cues import Gesture
from intellidance.planning import plan
from intellidance.render import fingerprint
from intellidance.render.clip import Clip, cut, make
from intellidance.render.keys import keys_of
from intellidance.render.quality import QUALITIES
from intellidance.storage.store import Store
from intellidance.study import study
from intellidance.timeline.beats import Light, Picture
from intellidance.timeline.camera import Camera
from intellidance.timeline.screen import Text
from intellidance.timeline.world import Ring
from tests.support.pictures import standing, timeline_of

SMALL = QUALITIES["draft"]._replace(width=320, height=180)
WORD, DANCER = Text("a", (0, 0)), standing(0)
PICTURE = Picture(150, figures=(DANCER,), screen=(WORD,))
LATE, LATE_OUT = ((3.2, 0.0), (4, 1.0)), ((3.2, 1.0), (4, 0.0))


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path)


def test_a_clips_key_changes_with_all_that_shapes_it(store, monkeypatch):
    first = Clip(PICTURE, 0, 30, "dark", QUALITIES["hd"])
    figures = [replace(DANCER, **{name: 2}) for name in ("costume", "label", "lead", "wakes")]
    pictures = [replace(PICTURE, figures=(figure,)) for figure in figures]
    pictures.append(replace(PICTURE, screen=(replace(WORD, text="b"),)))
    others = [
        *(first._replace(picture=picture) for picture in pictures),
        first._replace(start=1),
        first._replace(theme="light"),
        first._replace(quality=QUALITIES["4k"]),
    ]
    keys = [key for clip in (first, *others) for key in keys_of([clip], store)]
    assert keys_of([first._replace(picture=replace(PICTURE, frames=99))], store) == keys[:1]
    monkeypatch.setitem(fingerprint.fingerprint(), "av", "0.1")
    assert len({*keys, *keys_of([first], store)}) == len(others) + 2


@pytest.mark.parametrize(
    "change",
    [
        {"camera": Camera(yaw=LATE)},
        {"light": Light((("house", LATE_OUT), ("dusk", LATE)))},
        {"figures": (replace(DANCER, gold=LATE),)},
        {"figures": (replace(DANCER, height=LATE),)},
        {"figures": (DANCER, standing(1, id=1, solid=LATE))},
        {"figures": (DANCER, standing(1, id=1, cues=(Gesture(9, (1, 0)),), lead=-4.0))},
        {"screen": (replace(WORD, dx=LATE),)},
        {"screen": (replace(WORD, opacity=LATE_OUT),)},
        {"world": (Ring((0, 0, 0), 1, opacity=LATE),)},
    ],
)
def test_a_change_late_in_a_beat_gives_only_its_last_clip_a_new_key(store, change):
    before, after = (
        keys_of(cut(timeline_of(picture), "dark", SMALL), store)
        for picture in (PICTURE, replace(PICTURE, **change))
    )
    assert [a == b for a, b in zip(before, after, strict=True)] == [True, True, False]


def test_the_clips_that_outlast_a_changed_line_are_those_of_a_fresh_film(store):
    lesson = gather("dances", minutes=1, acts=["testing", "fragments"], voice="none")
    trace = study(lesson)
    first = plan(lesson, trace)
    line = first.beats[0].speech[-1].line
    second = plan(gather(lesson, lines={line.key: f"{line.text} {line.text}"}), trace)
    old, new = (
        dict(zip(keys_of(clips, store), clips, strict=True))
        for clips in (cut(timeline, "dark", SMALL) for timeline in (first, second))
    )
    kept = [key for key in new if key in old and old[key].picture != new[key].picture]
    assert len(kept) > len(new.keys() - old.keys()) > 0
    for key in kept:
        assert make([old[key]]) == make([new[key]])


def test_clips_made_together_equal_those_made_apart():
    clips = cut(timeline_of(PICTURE), "dark", SMALL)
    assert make(clips) == [mp4 for clip in clips for mp4 in make([clip])]
