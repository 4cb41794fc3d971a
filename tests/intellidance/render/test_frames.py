from itertools import groupby

import numpy as np
import pytest
from msgspec.structs import replace

from intellidance.render import clip
from intellidance.render.frames import draw, still
from intellidance.render.quality import QUALITIES
from intellidance.render.raster.canvas import Canvas
from intellidance.stage.picture import PictureView
from intellidance.timeline.beats import Picture
from intellidance.timeline.frame import FPS
from tests.support.pictures import PICTURES

SIZE = 640, 360


@pytest.fixture(scope="module")
def beats(timeline):
    """The busiest beat of each act."""
    acts = groupby(timeline.beats, lambda beat: beat.act)
    return [
        max(act, key=lambda beat: len(beat.picture.world + beat.picture.screen)) for _, act in acts
    ]


def layers(picture, frame, theme="dark"):
    return PictureView(picture, theme, range(frame, frame + 1)).layers(frame)


def test_a_frame_drawn_alone_equals_the_same_frame_drawn_in_sequence(beats):
    for beat in beats:
        frames = range(min(beat.picture.frames, 45))
        for frame, canvas in enumerate(draw(beat.picture, frames, "dark", SIZE)):
            if frame % 22 == 0:
                alone = Canvas(*SIZE)
                alone.draw(layers(beat.picture, frame))
                assert np.array_equal(canvas.yuv(), alone.yuv()), (beat.act, frame)
                assert canvas.image() == alone.image()


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_a_still_looks_as_it_does_to_manims_camera(beats, theme, by_manim):
    for beat in beats:
        theirs = by_manim(layers(beat.picture, beat.still, theme), 1920, 1080)
        error = np.abs(np.asarray(still(beat.picture, beat.still, theme)) - theirs)
        assert error.mean() < 0.15, beat.act
        assert (error > 24).mean() < 1e-4, beat.act


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("name", PICTURES)
def test_so_does_every_kind_of_node(name, theme, by_manim):
    theirs = by_manim(layers(PICTURES[name], 0, theme), 1920, 1080)
    error = np.abs(np.asarray(still(PICTURES[name], 0, theme)) - theirs)
    assert error.mean() < 0.15
    assert (error > 24).mean() < 1e-4


@pytest.mark.parametrize("quality", QUALITIES.values())
def test_clips_cover_a_long_beat_exactly(timeline, quality):
    beat = replace(timeline.beats[0], picture=Picture(1001))
    clips = clip.cut(replace(timeline, beats=(beat,)), "dark", quality)
    assert [n for each in clips for n in each.frames] == list(range(0, 1001, quality.step))
    assert max(each.stop - each.start for each in clips) <= 2 * FPS
