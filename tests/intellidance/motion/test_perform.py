from math import dist

import numpy as np
import pytest

from intellidance.motion.cues import MACHINE, Dance, Gesture, Step, Travel
from intellidance.motion.perform import perform, phrase_seconds, step_times
from intellidance.motion.skeleton import COUNT, Joint
from intellidance.plan.staging.routes import route

LEAP = Step("glissade"), Step("grand-jeté"), Step("fondu")


def test_a_frame_does_not_depend_on_which_others_are_asked():
    cues = [Travel(2, ((-2, 0), (0, 0))), Dance(4, (0, 0), LEAP), Gesture(2, (0, 0), "bow")]
    times = np.arange(-10, 250) / 30
    alone = [perform(cues, times[index : index + 1])[0] for index in range(0, len(times), 7)]
    np.testing.assert_allclose(alone, perform(cues, times)[::7], atol=1e-7)


def test_equal_dances_are_in_unison_whatever_came_before():
    times = 2 + np.linspace(0.8, 6, 60)
    here = perform([Gesture(2, (0, 0), "bow"), Dance(7, (0, 0), LEAP)], times)
    there = perform([Travel(2, ((3, 0), (1, -1))), Dance(7, (1, -1), LEAP)], times)
    np.testing.assert_allclose(there - [1, 0, -1], here, atol=1e-6)


def test_steps_go_round_on_the_count_and_slow_motion_stretches_them():
    assert phrase_seconds(LEAP) == 3.5
    once = [(0, 0, 1), (1, 1, 2.5), (2, 2.5, 3.5)]
    assert step_times(Dance(5, (0, 0), LEAP)) == [*once, (0, 3.5, 5)]
    assert step_times(Dance(7, (0, 0), LEAP, 0.5)) == [(i, 2 * a, 2 * b) for i, a, b in once]


@pytest.mark.parametrize("names", [["fall", "fondu", "stag"], ["recovery", "fall"], ["piqué"] * 3])
def test_a_phrase_given_its_own_time_dances_every_step_once(names):
    steps = tuple(map(Step, names))
    timed = step_times(Dance(phrase_seconds(steps), (0, 0), steps))
    assert [index for index, _, _ in timed] == list(range(len(steps)))
    assert all(start % COUNT == 0 for _, start, _ in timed)


@pytest.mark.parametrize("seconds", np.arange(0.5, 6, 0.5))
@pytest.mark.parametrize("name", ["fall", "grand-jeté", "recovery"])
def test_a_dance_cut_short_ends_on_its_feet(name, seconds):
    (pose,) = perform([Dance(seconds, (2, 1), (Step(name),))], np.array([seconds]))
    assert pose[[Joint.L_BALL, Joint.R_BALL], 1].min() < 0.012
    assert pose[Joint.PELVIS, 1] > 0.35
    assert dist(pose[Joint.PELVIS, ::2], (2, 1)) < 0.35


@pytest.mark.parametrize("seconds", [1, 4])
@pytest.mark.parametrize("side", [-0.42, 0.42])
def test_the_machine_touches_the_breastbone_as_it_pins(side, seconds):
    here, there, touch = (0, 0), (side, 0), np.array([0.75])
    (machine,) = perform([Gesture(seconds, here, "pin", there, MACHINE)], touch)
    (dancer,) = perform([Gesture(seconds, there, "marked", here, 3)], touch)
    fingers = machine[[Joint.L_FINGER, Joint.R_FINGER]]
    assert np.linalg.norm(fingers - dancer[Joint.BREAST], axis=1).min() < 0.04


def test_those_who_wait_keep_moving_and_no_two_alike():
    times = np.arange(1, 12, 0.5)
    heads = [perform([Gesture(13, (0, 0), manner=m)], times)[:, Joint.NOSE] for m in range(12)]
    for index, head in enumerate(heads):
        assert 0.02 < np.ptp(head, axis=0).max() < 0.2
        assert all(abs(head - other).max() > 0.01 for other in heads[:index])


@pytest.mark.parametrize("name", ["wait", "clump", "consider"])
@pytest.mark.parametrize("manner", [MACHINE, 0, 1, 2, 3, 4])
def test_one_wait_follows_another_without_a_seam(name, manner):
    cues = [Gesture(seconds, (1, 0), name, (3, 1), manner) for seconds in (7, 10)]
    poses = perform(cues, np.linspace(6.7, 7.6, 20))
    assert np.ptp(poses[:, [Joint.L_BALL, Joint.R_BALL]], axis=0).max() < 1e-9
    assert np.ptp(poses, axis=0).max() < 0.03


def test_a_clear_way_is_straight():
    assert route((0, 0), (3, 0), [(1, 2), (4, 0)]) == route((0, 0), (3, 0), []) == ((0, 0), (3, 0))


@pytest.mark.parametrize("seed", range(15))
def test_a_route_as_walked_keeps_clear_of_those_standing(seed):
    rng = np.random.default_rng(seed)
    others = [(x + rng.uniform(-0.1, 0.1), rng.uniform(-0.5, 0.5)) for x in np.arange(1, 5, 0.9)]
    path = route((0, 0), (5.5, 0), others)
    assert (path[0], path[-1]) == ((0, 0), (5.5, 0))
    walked = perform([Travel(6, path)], np.linspace(0, 6, 200))[:, Joint.PELVIS, ::2]
    assert np.linalg.norm(walked[:, None] - others, axis=-1).min() > 0.35
    assert np.linalg.norm(np.diff(walked, axis=0), axis=1).sum() < 7
