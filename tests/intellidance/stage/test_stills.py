"""Pictures made by hand look as their reference stills do, and planned beats are really drawn.

After a change to the look, redraw the stills, and look at them before you commit:

    ./run test tests/intellidance/stage/test_stills.py --redraw
"""

from itertools import groupby
from pathlib import Path
from typing import get_args

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from intellidance.motion.skeleton import Joint
from intellidance.stage.costumes import dress
from intellidance.theme import load_theme
from intellidance.timeline.blocking import block
from intellidance.timeline.frame import FPS
from intellidance.timeline.screen import ScreenNode
from intellidance.timeline.world import WorldNode
from tests.support.films import each_of, film
from tests.support.pictures import PICTURES, coloured, pixels
from tests.support.truth.sights import Sight

SIZE = 384, 216
STILLS = [(name, "dark") for name in PICTURES] + [("duet", "light")]


def differs(one, other):
    """By more than another version of a library might: in tone, or clearly in a few places."""
    error = np.abs(one - other).max(axis=-1)
    return error.mean() > 1.5 or (error > 32).sum() > 12


@pytest.mark.parametrize(("name", "theme"), STILLS)
def test_a_picture_looks_as_it_did(name, theme, request, tmp_path):
    path = Path(__file__).with_name("stills") / f"{name}-{theme}.png"
    drawn = pixels(PICTURES[name], 0, theme, SIZE)
    copy = path if request.config.getoption("--redraw") else tmp_path / path.name
    Image.fromarray(drawn.astype(np.uint8)).save(copy, optimize=True)
    with Image.open(path) as reference:
        assert not differs(drawn, np.asarray(reference)), f"see {copy}; {__doc__}"


@pytest.mark.parametrize("name", PICTURES)
def test_nothing_could_go_missing_within_the_tolerance(name):
    picture = PICTURES[name]
    whole = pixels(picture, size=SIZE)
    for field in "figures", "world", "screen":
        for part in (parts := getattr(picture, field)):
            less = replace(picture, **{field: tuple(each for each in parts if each is not part)})
            assert differs(whole, pixels(less, size=SIZE)), type(part).__name__


def test_the_pictures_have_every_kind_of_node():
    kinds = {type(node) for each in PICTURES.values() for node in each.world + each.screen}
    assert kinds == {*get_args(WorldNode), *get_args(ScreenNode)}


def part_of(image, left, top, right, bottom):
    """Places are those of the full frame, which is twice the image."""
    return image[
        max(round(top / 2), 0) : round(bottom / 2), max(round(left / 2), 0) : round(right / 2)
    ]


@pytest.mark.parametrize("name", each_of(["dances", "xor", "strings", "two kernels"], ["dances"]))
def test_in_every_act_bodies_are_drawn_in_their_costumes_and_words_in_their_inks(name):
    made, inks = film(name), load_theme("dark").inks
    for act, beats in groupby(made.timeline.beats, lambda beat: beat.act):
        sights = {beat.still: Sight(made, beat.picture, beat.still / FPS) for beat in beats}
        lit = {
            frame: [d.figure for d in sight.dancers if sight.now(d.figure.light) > 0.95]
            for frame, sight in sights.items()
        }
        frame = max(lit, key=lambda each: len(lit[each]))
        sight, times = sights[frame], np.array([frame / FPS])
        image = pixels(sight.picture, frame)
        assert lit[frame], act
        for figure in lit[frame]:
            seen = block(figure, [sight.picture.camera.at(sight.time)], times)
            costume, size = dress(figure.costume), seen.size[0]
            for joint, code in (Joint.WAIST, costume.top), (Joint.HEAD, costume.skin):
                x, y, _ = seen.screen[0, joint]
                near = part_of(
                    image, *(np.array([x, y, x, y]) + 0.1 * size * np.array([-1, -1, 1, 1]))
                )
                assert coloured(near, code, 40).mean() > 0.01, (act, figure.costume, joint.name)
        for text in (each for each in sight.texts if sight.now(each.node.opacity) == 1):
            assert coloured(part_of(image, *text.box), inks[text.node.ink], 60).any(), text.text
