"""Gradients come out of the encoder with no blocks and no bands."""

from io import BytesIO

import av
import numpy as np
import pytest
from scipy.ndimage import uniform_filter

from intellidance.motion.cues import Gesture
from intellidance.render.clip import Clip, make
from intellidance.render.frames import still
from intellidance.render.quality import QUALITIES
from intellidance.timeline.beats import Figure, Light, Picture
from intellidance.timeline.camera import Camera

RISING, FALLING = ((0, 0.0), (1, 1.0)), ((0, 1.0), (1, 0.0))


def roughness(plane):
    """How far small patches stray from their surroundings, in levels. The eye sees past lines."""
    patches = uniform_filter(plane.astype(float), 4)
    return (patches - uniform_filter(patches, 24))[16:-16, 16:-16].std()


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_the_wall_is_smooth_while_the_camera_and_the_light_change_and_afterwards(theme):
    camera = Camera(down=((0, 900.0), (1, 1100.0)))
    picture = Picture(60, camera, Light((("void", FALLING), ("forest", RISING))))
    with av.open(BytesIO(*make([Clip(picture, 0, 60, theme, QUALITIES["hd"])]))) as clip:
        frames = [frame.to_ndarray() for frame in clip.decode(video=0)]
    for number in 0, 15, 50:
        luma, (cb, cr) = frames[number][:1080], frames[number][1080:].reshape(2, 540, 960)
        assert max(map(roughness, (luma[:700], cb[:350], cr[:350]))) < 0.24


def test_a_pool_of_light_fades_with_no_rings():
    figure = Figure(costume=0, cues=(Gesture(1, (0, 0)),), pool=1.0)
    camera = Camera(y=0, pitch=30, distance=3, down=800)
    row = np.asarray(still(Picture(1, camera, figures=(figure,)), 0), int)[800, 1200:, 1]
    assert row[0] - row[-1] > 50
    assert np.diff(row).min() >= -4 and np.diff(row).max() <= 1
