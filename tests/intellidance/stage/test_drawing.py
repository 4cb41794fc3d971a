import numpy as np
import pytest
from manim import Camera
from scipy.ndimage import binary_erosion, label
from scipy.spatial.transform import Rotation

from intellidance.mobjects.marks import Mark
from intellidance.motion.skeleton import REST, Joint
from intellidance.stage.body import Body, Silhouette, outline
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
    return outline(view, np.ones(len(view)))


def pixels(mobject, size=280):
    camera = Camera(
        pixel_width=size, pixel_height=size, frame_width=1.4, frame_height=1.4, background_opacity=0
    )
    camera.capture_mobject(mobject)
    return camera.pixel_array.astype(int)


@pytest.mark.parametrize("costume", COSTUMES)
def test_from_any_side_the_body_is_one_piece_and_its_silhouette_has_no_holes(costume):
    outlines = seen_from(Rotation.random(12, rng=3))
    body, silhouette = Body(costume), Silhouette(costume)
    for frame in range(12):
        body.show(outlines, frame)
        silhouette.show(outlines, frame, "#fff", 1)
        painted, shadow = pixels(body)[..., 3] > 100, pixels(silhouette)[..., 3] > 100
        assert label(painted, np.ones((3, 3)))[1] == 1
        assert 0.06 < painted.mean() * 1.4**2 < 0.2
        assert shadow[binary_erosion(painted, iterations=2)].all()


@pytest.mark.parametrize("costume", [None, 1, 2])
def test_a_change_of_painting_order_in_a_turn_hardly_shows(costume):
    angles = np.arange(0, 360, 0.1)[:, None]
    turns = Rotation.from_euler("y", angles, degrees=True).as_matrix()
    outlines = outline(retire() @ turns.swapaxes(1, 2), np.ones(len(turns)))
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


def test_a_full_tint_leaves_one_opaque_colour():
    body = Body(1)
    body.show(seen_from([Rotation.identity()]), 0, tint="#ff0000", amount=1)
    assert all(path.fill_rgbas.tolist() == [[1, 0, 0, 1]] for path in body)


def test_marks_differ_in_shape_and_colour_but_hardly_in_area():
    round_mark, diamond = (pixels(Mark(label, 0.5)) for label in (1, -1))
    assert round_mark[140, 140, 2] > round_mark[140, 140, 0]
    assert diamond[140, 140, 2] < diamond[140, 140, 0]
    assert round_mark[74, 74, 3] > 0 == diamond[74, 74, 3]
    assert diamond[..., 3].sum() == pytest.approx(round_mark[..., 3].sum(), rel=0.15)
    with pytest.raises(InputError, match="1 or -1"):
        Mark(0)
