import numpy as np
import pytest
from manim import Camera, VMobject
from scipy.ndimage import binary_erosion, label
from scipy.spatial import ConvexHull
from scipy.spatial.transform import Rotation

from intellidance.mobjects.marks import Mark
from intellidance.motion.cues import Dance, Step
from intellidance.motion.perform import perform
from intellidance.motion.skeleton import REST, Joint
from intellidance.stage.body import Body
from intellidance.stage.costumes import dress
from intellidance.stage.drawing.outlines import EARLIER, Outlines
from intellidance.stage.drawing.solids import hull
from perceptron_core.errors import InputError

COSTUMES = [None, 0, 1, 2, 3, 4]


def bend(pose, first, last, degrees):
    turn = Rotation.from_rotvec(degrees, degrees=True)
    pose[first + 1 : last + 1] = turn.apply(pose[first + 1 : last + 1] - pose[first]) + pose[first]


def retire():
    pose = REST.copy()
    bend(pose, Joint.L_ELBOW, Joint.L_FINGER, [0, 0, 35])
    bend(pose, Joint.L_SHOULDER, Joint.L_FINGER, [0, 0, 150])
    bend(pose, Joint.R_ELBOW, Joint.R_FINGER, [-40, 0, 0])
    bend(pose, Joint.R_SHOULDER, Joint.R_FINGER, [0, 0, -70])
    bend(pose, Joint.L_KNEE, Joint.L_TOE, [110, 0, 0])
    bend(pose, Joint.L_HIP, Joint.L_TOE, [-70, 0, 0])
    bend(pose, Joint.L_HIP, Joint.L_TOE, [0, 60, 0])
    return pose - [0, 0.55, 0]


def seen_from(turns):
    view = np.array([turn.apply(retire()) for turn in turns])
    return Outlines(view, np.ones(len(view)))


def pixels(mobject, size=280):
    camera = Camera(
        pixel_width=size, pixel_height=size, frame_width=1.4, frame_height=1.4, background_opacity=0
    )
    camera.capture_mobject(mobject)
    return camera.pixel_array.astype(int)


@pytest.mark.parametrize("costume", COSTUMES)
def test_from_any_side_the_body_is_one_piece_and_its_silhouette_has_no_holes(costume):
    outlines = seen_from(Rotation.random(12, rng=3))
    body, silhouette = Body(costume), VMobject(fill_opacity=1, stroke_width=0)
    drawing = outlines.dressed(body.costume)
    for frame in range(12):
        body.show(outlines, frame)
        edge = drawing.points[frame, drawing.solid]
        silhouette.points = np.c_[edge.real, edge.imag, np.zeros(len(edge))]
        painted, shadow = pixels(body)[..., 3] > 100, pixels(silhouette)[..., 3] > 100
        assert label(painted, np.ones((3, 3)))[1] == 1
        assert 0.06 < painted.mean() * 1.4**2 < 0.2
        assert shadow[binary_erosion(pixels(body)[..., 3] > 200, iterations=2)].all()


@pytest.mark.parametrize("costume", [None, 1, 2])
def test_a_change_of_painting_order_in_a_turn_hardly_shows(costume):
    angles = np.arange(0, 360, 0.1)[:, None]
    turns = Rotation.from_euler("y", angles, degrees=True).as_matrix()
    outlines = Outlines(retire() @ turns.swapaxes(1, 2), np.ones(len(turns)))
    body = Body(costume)
    order = outlines.dressed(body.costume).order
    swaps = np.flatnonzero((order[1:] != order[:-1]).any(axis=1))
    assert len(swaps) > 10
    for frame in swaps:
        body.show(outlines, frame)
        before = pixels(body)
        body.show(outlines, frame + 1)
        changed = np.abs(pixels(body) - before).max(axis=2) > 30
        assert changed.sum() < 0.008 * (before[..., 3] > 0).sum(), angles[frame]


def test_consecutive_costumes_all_look_different():
    outlines, looks = seen_from([Rotation.identity()]), []
    for costume in [None, *range(16)]:
        body = Body(costume)
        body.show(outlines, 0)
        image = pixels(body)
        looks.append(np.concatenate([image[y, 140, :3] for y in (68, 105, 135)]))
    gaps = np.linalg.norm(np.array(looks)[:, None] - looks, axis=2)
    assert gaps[np.triu_indices(len(looks), 1)].min() > 60


def test_a_frame_is_the_same_alone_and_among_others():
    turns = Rotation.random(5, rng=1)
    among, alone = Body(4), Body(4)
    for frame in (4, 2):
        among.show(seen_from(turns), frame)
    alone.show(seen_from([turns[2]]), 0)
    assert np.array_equal(pixels(among), pixels(alone))


def danced(name, times):
    """The joints of a step at these times, centred in the picture, and those of a moment before."""
    dance = Dance(3, (0, 0), (Step(name),))
    now, before = (perform([dance], np.array(times) - ago) for ago in (0, EARLIER))
    return now - now[:, :1], before - now[:, :1]


def picture(costume, now, before=None, size=280):
    body = Body(costume)
    body.show(Outlines(now, np.ones(1), before), 0)
    return pixels(body, size)


@pytest.mark.parametrize("costume", [None, 1, 2, 5])
def test_a_frame_that_follows_through_is_the_same_alone_and_among_others(costume):
    now, before = danced("pirouette", np.linspace(0.3, 1.8, 7))
    among = Outlines(now, np.ones(7), before).dressed(dress(costume))
    for frame in range(7):
        alone = Outlines(now[[frame]], np.ones(1), before[[frame]]).dressed(dress(costume))
        np.testing.assert_allclose(alone.points[0], among.points[frame], atol=1e-9)
        assert np.array_equal(alone.order[0], among.order[frame])


@pytest.mark.parametrize("rows", [slice(50, 85), slice(140, 175)], ids=["hair", "skirt"])
def test_hair_and_skirt_trail_behind_a_dancer_who_moves(rows):
    pose = Rotation.from_euler("y", 90, degrees=True).apply(REST - REST[0])[None]
    still, moving = (picture(2, pose, pose - [moved, 0, 0])[rows, :, 3] > 0 for moved in (0, 0.2))
    assert np.argwhere(moving)[:, 1].min() < np.argwhere(still)[:, 1].min() - 8


def test_a_skirt_flares_in_a_turn():
    pose = (REST - REST[0])[None]
    turning = Rotation.from_euler("y", -60, degrees=True).apply(pose[0])[None]
    colour = picture(2, pose)[145, 140]
    still, flared = ((picture(2, pose, before) == colour).all(axis=2) for before in (pose, turning))
    assert np.ptp(np.argwhere(flared)[:, 1]) > 1.4 * np.ptp(np.argwhere(still)[:, 1])


def test_a_cut_to_another_place_does_not_tear_cloth_or_hair_away():
    pose = (REST - REST[0])[None]
    points = Outlines(pose, np.ones(1), pose + 1e6).dressed(dress(2)).points
    assert abs(points.real).max() < 0.3


@pytest.mark.parametrize("side", [-1, 1])
def test_the_eyes_go_on_the_way_that_the_head_has_turned(side):
    pose = REST - REST[Joint.HEAD]
    pose[Joint.BREAST, 0] -= 0.03 * side  # so the head, facing us, is turned from the chest
    eyes = picture(0, pose[None], size=1400)[701:706, 670:730, :3]
    whites, irises = np.argwhere(eyes.min(axis=2) > 215), np.argwhere(eyes.max(axis=2) < 70)
    assert side * (irises[:, 1].mean() - whites[:, 1].mean()) > 4


def test_the_hull_wraps_all_its_points_even_those_that_coincide():
    rng = np.random.default_rng(0)
    points = rng.normal(size=(9, 40)) + 1j * rng.normal(size=(9, 40))
    wrapped = hull(np.concatenate([points, points[:3] + 1e-15]))
    areas = (wrapped.conj() * np.roll(wrapped, -1, axis=1)).imag.sum(axis=1) / 2
    assert areas == pytest.approx([ConvexHull(np.c_[p.real, p.imag]).volume for p in points.T])


def test_a_full_tint_leaves_one_opaque_colour():
    body = Body(1)
    body.show(seen_from([Rotation.identity()]), 0, tint=np.array([1.0, 0, 0]), amount=1)
    assert all(path.fill_rgbas.tolist() == [[1, 0, 0, 1]] for path in body)


def test_marks_differ_in_shape_and_colour_but_hardly_in_area():
    round_mark, diamond = (pixels(Mark(label, 0.5)) for label in (1, -1))
    assert round_mark[140, 140, 2] > round_mark[140, 140, 0]
    assert diamond[140, 140, 2] < diamond[140, 140, 0]
    assert round_mark[74, 74, 3] > 0 == diamond[74, 74, 3]
    assert diamond[..., 3].sum() == pytest.approx(round_mark[..., 3].sum(), rel=0.15)
    with pytest.raises(InputError, match="1 or -1"):
        Mark(0)
