import random

import av
import numpy as np
import pytest
from manim import Annulus, Circle, CubicBezier, Polygon

from intellidance.render.raster.canvas import Canvas
from intellidance.stage import paths
from intellidance.stage.backdrop import backdrop
from intellidance.stage.drawing.paints import rgb
from intellidance.stage.manim_paths import Sheet, to_manim
from intellidance.stage.painting import Layer, Stratum, coat

SIZE = 854, 480  # not a whole number of tiles
BACKDROP = backdrop("dark", (("dusk", 1.0),), 700)


def shape(seed, shaded=False):
    """Self-crossing, holed, unclosed, translucent or stroked, and maybe off the edge."""
    rng = np.random.default_rng(seed)
    corners = rng.uniform(-3, 3, (7, 3))
    kinds = [Polygon(*corners), Annulus(0.5, 1.5), Circle(0.15), CubicBezier(*corners[:4])]
    # Manim shades from anchor to anchor, and no node has a curve that bulges beyond those.
    points = paths.UNIT * kinds[seed % (4 - shaded)].points[:, :2] + rng.uniform(-100, (2020, 1180))
    if shaded:
        stops = rng.uniform(0.2, 1, (1, rng.integers(2, 6), 4))
        return [coat(points, stops[..., :3], stops[..., 3])]
    fill = coat(points, rng.random(3), rng.choice([0.02, 0.5, 1]))
    return [fill, coat(points, (1, 1, 1), 0.8, rng.choice([3, 34]))][: rng.integers(1, 3)]


def layer(coats, key=None, stratum=Stratum.WORLD):
    return Layer(coats, key, (stratum, 0))


def drawn(*layers):
    canvas = Canvas(*SIZE)
    canvas.draw([BACKDROP, *layers])
    return canvas


def vast(colour):
    return layer([coat(paths.ellipse(0, 0, 1e8, 1e8), rgb(colour))])


@pytest.mark.parametrize("shaded", [False, True])
@pytest.mark.parametrize("seed", range(0, 120, 20))
def test_any_shapes_look_as_they_do_to_manims_camera(seed, shaded, by_manim):
    coats = [each for n in range(10 if shaded else 20) for each in shape(seed + n, shaded)]
    layers = [layer(coats[:6]), *(layer([each]) for each in coats[6:])]
    theirs = by_manim([BACKDROP, *layers], *SIZE)
    error = np.abs(np.asarray(drawn(*layers).image()) - theirs)
    assert error.mean() < 0.15
    assert (error > 32).mean() < 1e-4


def test_a_sheet_shows_manim_the_coats_that_it_was_last_given():
    sheet, coats = Sheet(), [*shape(0), *shape(1), *shape(2)]
    for some in coats[:1], coats, coats[1:2], []:
        shown = sheet.show(some).family_members_with_points()
        assert len(shown) == len(some)
        for path, each in zip(shown, some, strict=True):
            assert np.array_equal(path.points, to_manim(each.points))


@pytest.mark.parametrize("width", [0, 5])
def test_empty_infinite_and_enormous_shapes_are_harmless(width):
    broken, far = paths.ellipse(500, 500, 90, 90), paths.ellipse(1e30, -1e30, 90, 90)
    broken[5] = np.nan
    nothing = [coat(each, (1, 1, 1), 1, width) for each in (broken[:0], broken, far)]
    assert drawn(layer([]), layer(nothing)).image() == drawn().image()
    assert drawn(vast("#123456")).image().getcolors() == [(SIZE[0] * SIZE[1], (0x12, 0x34, 0x56))]


def test_a_frame_owes_nothing_to_the_frames_before_it():
    rng, shapes = random.Random(0), [shape(seed) for seed in range(12)]
    canvas, shown = Canvas(*SIZE), [0, 1, 2, 3, 4, 5]
    for turn in range(40):
        one, other = rng.sample(range(len(shown)), 2)
        if turn % 2:
            shown[one], shown[other] = shown[other], shown[one]
        else:
            shown[one] = rng.randrange(len(shapes))  # sometimes one that is already there
        layers = [layer(shapes[n], n or None) for n in shown]
        behind = [layer(shapes[n], n or None, Stratum.FLOOR) for n in shown[: turn // 4 % 4]]
        canvas.draw([BACKDROP, *behind, *layers[len(behind) :]])
        alone = drawn(*layers)
        assert canvas.image() == alone.image()
        if turn % 3:
            assert np.array_equal(canvas.yuv(), alone.yuv())


@pytest.mark.parametrize("colour", ["#000000", "#ffffff", "#ff0000", "#00ff00", "#62bdf3"])
def test_colours_are_converted_as_ffmpeg_converts_them_to_bt709(colour):
    canvas = drawn(vast(colour))
    theirs = av.VideoFrame.from_image(canvas.image()).reformat(
        format="nv12", dst_colorspace="ITU709", dst_color_range="MPEG"
    )
    assert np.abs(canvas.yuv().astype(int) - theirs.to_ndarray()).max() <= 1
