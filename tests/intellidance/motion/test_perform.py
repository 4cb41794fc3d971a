from math import dist

import numpy as np
import pytest
from scipy.signal import find_peaks

from intellidance.motion.cues import (
    MACHINE,
    PIN_GAP,
    PIN_SECONDS,
    PIN_TOUCH,
    REACTION_SECONDS,
    Dance,
    Gesture,
    Step,
    Travel,
)
from intellidance.motion.perform import perform, phrase_seconds, step_peaks, step_times
from intellidance.motion.skeleton import COUNT, Joint
from intellidance.motion.steps import repertoire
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


@pytest.mark.parametrize("seconds", [PIN_SECONDS, 4])
@pytest.mark.parametrize("side", [-PIN_GAP, PIN_GAP])
def test_the_machine_touches_the_breastbone_as_it_pins(side, seconds):
    here, there, touch = (0, 0), (side, 0), np.array([PIN_TOUCH])
    (machine,) = perform([Gesture(seconds, here, "pin", there, MACHINE)], touch)
    (dancer,) = perform([Gesture(seconds, there, "marked", here, 3)], touch)
    fingers = machine[[Joint.L_FINGER, Joint.R_FINGER]]
    assert np.linalg.norm(fingers - dancer[Joint.BREAST], axis=1).min() < 0.04


def test_the_two_who_pin_a_mark_keep_their_heads_and_trunks_apart():
    times, there = np.arange(0, PIN_SECONDS, 1 / 30), (PIN_GAP, 0)
    machine = perform([Gesture(PIN_SECONDS, (0, 0), "pin", there, MACHINE)], times)
    dancer = perform([Gesture(PIN_SECONDS, there, "marked", (0, 0))], times)
    cores = machine[:, : Joint.CROWN, None] - dancer[:, None, : Joint.CROWN]
    assert np.linalg.norm(cores, axis=-1).min() > 0.18


def gaze(poses):
    ahead = poses[:, Joint.NOSE] - poses[:, Joint.HEAD]
    return np.degrees(np.arctan2(ahead[:, 0], ahead[:, 2]))


def test_a_wince_is_a_glance_a_look_away_a_second_look_and_a_collapse():
    cue = Gesture(REACTION_SECONDS, (0, 0), "wince", (1, 0), MACHINE)
    poses = perform([cue], np.arange(0.25, REACTION_SECONDS, 1 / 30))
    looking = gaze(poses[:22]) > 50
    assert not looking[0] and np.count_nonzero(np.diff(looking)) == 3
    assert poses[-1, Joint.HEAD, 1] < poses[0, Joint.HEAD, 1] - 0.15


def test_delight_leaves_the_floor_and_is_down_again_in_time():
    cue = Gesture(REACTION_SECONDS, (0, 0), "delight", manner=MACHINE)
    lowest = perform([cue], np.linspace(0, REACTION_SECONDS, 40))[..., 1].min(axis=1)
    assert lowest.max() > 0.06 and lowest[-5:].max() < 0.012


@pytest.mark.parametrize("name", ["wait", "clump", "consider", "point", "guess"])
@pytest.mark.parametrize("degrees", [-100, -45, 30, 90])
def test_a_gesture_looks_at_whom_it_is_for(name, degrees):
    toward = np.sin(np.radians(degrees)), np.cos(np.radians(degrees))
    poses = perform([Gesture(6, (0, 0), name, toward, 2)], np.arange(0.7, 5.8, 0.1))
    assert np.median(gaze(poses)) == pytest.approx(degrees, abs=16)


@pytest.mark.parametrize("name", repertoire.forms())
def test_a_peak_lies_within_its_step_and_is_the_same_pose_in_slow_motion(name):
    steps = Step("plié"), Step(name), Step("tendu")
    dances = [Dance(phrase_seconds(steps) / tempo, (0, 0), steps, tempo) for tempo in (1, 0.5)]
    for (index, peak), (step, start, end) in zip(
        step_peaks(dances[0]), step_times(dances[0]), strict=True
    ):
        assert index == step and start < peak < end
    quick, slow = (perform([d], np.array([step_peaks(d)[1][1]]))[0] for d in dances)
    np.testing.assert_allclose(quick[Joint.L_HIP :], slow[Joint.L_HIP :], atol=0.06)


@pytest.mark.parametrize(
    ("name", "joint"),
    [("arabesque", Joint.R_TOE), ("battement", Joint.R_TOE), ("grand-jeté", Joint.PELVIS)],
)
@pytest.mark.parametrize("to", [None, (1.2, 0)])
def test_the_peak_is_the_top_of_a_leap_or_of_a_lifted_leg(name, joint, to):
    dance = Dance(4.5 if to else 2.5, (0, 0), (Step(name),), to=to)
    ((_, peak),) = step_peaks(dance)
    heights = perform([dance], np.r_[peak, 0 : dance.seconds : 0.02])[:, joint, 1]
    assert heights[0] > heights.max() - 0.02


def test_a_hesitant_dance_keeps_the_count_but_is_smaller_later_and_catches():
    steps = Step("arabesque"), Step("relevé"), Step("développé"), Step("plié")
    sure, unsure = (Dance(5.5, (0, 0), steps, hesitancy=amount) for amount in (0, 1))
    assert step_times(sure) == step_times(unsure)
    assert 0.1 < step_peaks(unsure)[0][1] - step_peaks(sure)[0][1] < 0.25
    fluent, halting = (perform([dance], np.arange(0, 5.5, 1 / 30)) for dance in (sure, unsure))
    assert halting[:, Joint.R_TOE, 1].max() < 0.7 * fluent[:, Joint.R_TOE, 1].max()

    def slowings(poses):
        arm = poses[:, Joint.L_WRIST] - poses[:, Joint.L_SHOULDER]
        speed = np.linalg.norm(np.diff(arm, axis=0), axis=1)
        return len(find_peaks(-speed, prominence=0.25 * speed.mean())[0])

    assert slowings(halting) > slowings(fluent) + 2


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
