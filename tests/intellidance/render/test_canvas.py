import random

import av
import numpy as np
import pytest
from manim import (
    Annulus,
    CapStyleType,
    Circle,
    CubicBezier,
    LineJointType,
    Polygon,
    Rectangle,
    VGroup,
    VMobject,
)

from intellidance.render.raster.canvas import Canvas

SIZE = 854, 480  # not a whole number of tiles
BACKDROP = Rectangle(width=15, height=9, stroke_width=0).set_fill(["#102040", "#604020"], 1)


def shape(seed):
    """Self-crossing, holed, unclosed, translucent, stroked or graded, and maybe off the edge."""
    rng = np.random.default_rng(seed)
    corners = rng.uniform(-3, 3, (7, 3))
    kinds = [Polygon(*corners), CubicBezier(*corners[:4]), Annulus(0.5, 1.5), Circle(0.15)]
    made = kinds[seed % 4].shift(rng.uniform(-1, 1, 3) * (8, 5, 0))
    colours = [f"#{colour:06x}" for colour in rng.integers(2**24, size=rng.choice([1, 1, 1, 2]))]
    made.set_fill(colours, rng.choice([0.02, 0.5, 1]))
    if rng.random() < 0.7:
        made.cap_style, made.joint_type = CapStyleType.ROUND, LineJointType.ROUND
    return made.set_stroke("#ffffff", rng.choice([0, 0, 2, 25]), 0.8)


def drawn(layers):
    canvas = Canvas(*SIZE)
    canvas.draw([(BACKDROP, "backdrop"), *layers])
    return canvas


@pytest.mark.parametrize("seed", range(0, 120, 20))
def test_any_shapes_look_as_they_do_to_manims_camera(seed, by_manim):
    shapes = [shape(seed + n) for n in range(20)]
    ours = drawn([(VGroup(*shapes[:12]), None), *((each, None) for each in shapes[12:])]).image()
    error = np.abs(np.asarray(ours) - by_manim([BACKDROP, *shapes], *SIZE))
    assert error.mean() < 0.15
    assert (error > 32).mean() < 1e-4


@pytest.mark.parametrize("seed", range(4))
def test_so_do_fills_that_are_shaded_downwards(seed, by_manim):
    """These are compiled, with any number of stops, where other gradients are left to Manim."""
    rng, shapes = np.random.default_rng(seed), [shape(12 * seed + n) for n in range(12)]
    # Manim shades from anchor to anchor, and no node has a curve that bulges beyond those.
    shapes = [each for each in shapes if not isinstance(each, CubicBezier)]
    for each in shapes:
        each.set_stroke(width=0).sheen_direction = np.array([0, -1, 0])
        each.fill_rgbas = rng.uniform(0.2, 1, (rng.integers(2, 6), 4))
    ours = drawn([(each, None) for each in shapes]).image()
    error = np.abs(np.asarray(ours) - by_manim([BACKDROP, *shapes], *SIZE))
    assert error.mean() < 0.15
    assert (error > 32).mean() < 1e-4


def test_empty_infinite_and_enormous_shapes_are_harmless():
    broken = Circle(stroke_width=0, fill_opacity=1)
    broken.points[5] = np.nan
    far = Circle(stroke_width=0, fill_opacity=1).shift((1e30, -1e30, 0))
    nothing = [(VMobject(), None), (VGroup(), None), (broken, None), (far, None)]
    assert drawn(nothing).image() == drawn([]).image()
    vast = Circle(1e6, stroke_width=0).set_fill("#123456", 1)
    assert drawn([(vast, None)]).image().getcolors() == [(SIZE[0] * SIZE[1], (0x12, 0x34, 0x56))]


def test_a_frame_owes_nothing_to_the_frames_before_it():
    rng, shapes = random.Random(0), [shape(seed) for seed in range(12)]
    canvas, shown = Canvas(*SIZE), [0, 1, 2, 3, 4, 5]
    for turn in range(40):
        one, other = rng.sample(range(len(shown)), 2)
        if turn % 2:
            shown[one], shown[other] = shown[other], shown[one]
        else:
            shown[one] = rng.randrange(len(shapes))  # sometimes one that is already there
        layers = [(shapes[n], n or None) for n in shown]
        canvas.draw([(BACKDROP, "backdrop"), *layers])
        alone = drawn(layers)
        assert canvas.image() == alone.image()
        if turn % 3:
            assert np.array_equal(canvas.yuv(), alone.yuv())


@pytest.mark.parametrize("colour", ["#000000", "#ffffff", "#ff0000", "#00ff00", "#62bdf3"])
def test_colours_are_converted_as_ffmpeg_converts_them_to_bt709(colour):
    canvas = drawn([(Circle(20, stroke_width=0).set_fill(colour, 1), None)])
    theirs = av.VideoFrame.from_image(canvas.image()).reformat(
        format="yuv420p", dst_colorspace="ITU709", dst_color_range="MPEG"
    )
    assert np.abs(canvas.yuv().astype(int) - theirs.to_ndarray()).max() <= 1
