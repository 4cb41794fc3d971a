import re
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import av
import numpy as np
import pytest
from manim import DOWN, LEFT, RED, RIGHT, UP, FadeIn, FadeOut, ManimColor, Scene, Square, tempconfig

from intellidance import Compare, Dancer, Fragment, Perform, PinMark
from intellidance.explain.numbers import parsed
from perceptron_core.errors import InputError
from perceptron_core.kernels import parse_kernel
from perceptron_core.trees import Tree

PAIRS = [
    ("cat", "cart"),
    ("abc", "xyz"),
    ("", "a"),
    ("the $cat$ sat on the #mat and would not get up", "a mat"),
    (Tree.parse("(NP (D a) (N cat))"), Tree.parse("(NP (D a) (N dog))")),
    ([1, -0.5, 0], [2, 1, 3]),
]


@pytest.fixture
def scene(tmp_path):
    small = {"pixel_width": 160, "pixel_height": 90, "frame_rate": 2, "progress_bar": "none"}
    with tempconfig(small | {"dry_run": True, "media_dir": str(tmp_path), "disable_caching": True}):
        yield Scene()


def at(animation, alpha):
    animation.begin()
    animation.interpolate(alpha)
    return animation.mobject


def test_a_performance_starts_where_the_dancer_stands_and_moves_it():
    dancer = Dancer(["arabesque"], height=2).shift(3 * LEFT)
    assert dancer.height == pytest.approx(2, abs=0.15)
    standing = dancer.copy()
    assert np.allclose(at(Perform(dancer), 0).get_all_points(), standing.get_all_points())
    assert at(Perform(dancer), 0.55).width > 2 * standing.width


@pytest.mark.parametrize(
    "change",
    [
        lambda m: m.shift(UP + 2 * LEFT),
        lambda m: m.scale(0.4, about_point=UP),
        lambda m: m.rotate(1, about_point=UP),
        lambda m: m.flip(about_point=RIGHT),
        lambda m: m.set_color(RED),
        lambda m: m.fade(0.5),
    ],
)
def test_changing_a_dancer_before_it_dances_is_the_same_as_changing_it_after(change):
    before = at(Perform(change(Dancer("ab").pin(1))), 0.4)
    after = change(at(Perform(Dancer("ab").pin(1)), 0.4))
    assert np.allclose(before.get_all_points(), after.get_all_points(), atol=1e-6)
    assert np.allclose([p.fill_rgbas for p in before.body], [p.fill_rgbas for p in after.body])


def test_stock_animations_mix_with_performances(scene):
    dancer = Dancer("a", costume=None)
    scene.play(FadeIn(dancer, shift=UP, scale=0.5), Perform(Dancer("b")))
    scene.play(Perform(dancer))
    scene.play(dancer.animate.scale(0.5).next_to(Square(), RIGHT))
    twin, placed = dancer.copy().shift(DOWN), dancer.get_center()
    scene.play(Perform(dancer), Perform(twin))
    assert np.allclose(dancer.get_center(), placed, atol=0.05)
    assert np.allclose(twin.get_all_points(), dancer.get_all_points() + DOWN, atol=1e-6)
    assert dancer.height == pytest.approx(1.5, abs=0.1)


def test_a_mark_stays_on_the_chest_and_a_second_is_counted(scene):
    dancer = Dancer(["swing"])
    scene.play(PinMark(dancer, -1))
    assert dancer.badge.width == pytest.approx(Dancer().pin(-1).badge.width)
    assert np.allclose(at(Perform(dancer), 0.5).badge.get_center(), dancer.heart())
    scene.play(PinMark(dancer, -1))
    assert (dancer.label, dancer.marks) == (-1, 2)
    assert dancer.badge.width > 2 * Dancer().pin(-1).badge.width


@pytest.mark.parametrize("pair", PAIRS)
def test_any_pair_is_compared_and_its_pieces_add_up_to_the_value(scene, pair):
    a, b = Dancer.company(*pair).shift(1.6 * DOWN)
    compare, fragment = Compare(a, b, run_time=1), Fragment(a, b, run_time=1)
    scene.play(compare)
    scene.play(FadeOut(compare.notes), fragment)
    total = parsed(fragment.ledger.total)
    assert sum(parsed(entry.amount) for entry in fragment.ledger.entries) == total
    assert float(total) == pytest.approx(compare.explanation.value, abs=0.005)
    for notes in (compare.notes, fragment.notes):
        assert (np.abs(notes.get_all_points()).max(axis=0) < [7.1, 4, 1e-6]).all()
    scene.play(FadeOut(fragment.notes))
    drawn = {
        id(part) for mobject in scene.mobjects for part in mobject.family_members_with_points()
    }
    assert drawn == {id(part) for dancer in (a, b) for part in dancer.family_members_with_points()}


@pytest.mark.parametrize(
    ("pair", "expected"), [(PAIRS[0], [True, True, False, True]), (PAIRS[4], [True, False])]
)
def test_only_what_is_shared_is_gold(pair, expected):
    a, b = Dancer.company(*pair)
    _, _, (_, ribbon) = Compare(a, b).notes
    assert [word.fill_color == ManimColor(b.inks["shared"]) for word in ribbon[0]] == expected


def test_fragments_show_the_kernels_own_weights():
    kernel = parse_kernel("ngram(length=2)")
    fragment = Fragment(Dancer("abab"), Dancer("abc"), kernel)
    assert parsed(fragment.ledger.total) == Decimal(kernel("abab", "abc")) > 0


def test_equal_tokens_look_the_same_and_a_duet_tells_unequal_ones_apart():
    assert Dancer("cat").steps[0] == Dancer("arc").steps[2]
    a, b = Dancer(["plié", "x"]), Dancer(["Plie", "x"])
    assert a.steps == b.steps
    Compare(a, b)
    assert a.steps[0] != b.steps[0] and a.steps[1] == b.steps[1]


def test_a_tree_in_brackets_is_danced_and_compared_as_that_tree():
    texts = "(NP (D a) (N cat))", "(NP (D a) (N dog))"
    a, b = Dancer.company(*texts)
    assert a.example == Tree.parse(texts[0])
    assert Dancer(texts[0]).steps == Dancer(["a", "cat"]).steps
    assert Compare(a, b, "tree(decay=1)").explanation.value == 3


def test_bad_arguments_are_named():
    with pytest.raises(InputError, match="an example is"):
        Dancer(3)
    with pytest.raises(InputError, match="tempo"):
        Perform(Dancer("a"), tempo=0)
    with pytest.raises(InputError, match="1 or -1"):
        PinMark(Dancer("a"), 0)


def test_manims_cache_does_not_mistake_one_dance_for_another(tmp_path):
    small = {"pixel_width": 64, "pixel_height": 36, "frame_rate": 2, "progress_bar": "none"}
    hashes = []
    for example in "aba":
        with tempconfig(small | {"media_dir": str(tmp_path)}):
            scene = Scene()
            scene.play(Perform(Dancer(), example, seconds=1))
            scene.renderer.file_writer.finish()
            hashes += scene.renderer.animations_hashes
    assert hashes[0] == hashes[2] != hashes[1]


def test_importing_loads_manim_only_on_use_and_changes_no_setting(tmp_path):
    script = """
import sys, intellidance
assert "manim" not in sys.modules
from manim import config
before = repr(config)
from intellidance import *
Dancer("a")
assert repr(config) == before and callable(render_lesson)
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)


@pytest.mark.slow
def test_the_manuals_scenes_render_with_the_stock_command(tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "scenes.md").read_text("utf-8")
    source = "\n".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL))
    (tmp_path / "scenes.py").write_text(source, "utf-8")
    subprocess.run([sys.executable, "-m", "manim", "-aql", "scenes.py"], cwd=tmp_path, check=True)
    for name in ("Duet", "Mistake"):
        with av.open(next(tmp_path.rglob(f"{name}.mp4"))) as film:
            frames = [frame.to_ndarray(format="gray") for frame in film.decode(video=0)]
        assert len(frames) > 150
        assert (frames[30] != frames[45]).mean() > 0.01
