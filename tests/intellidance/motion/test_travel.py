"""Dances that cross the floor, and danced changes of place."""

from math import dist
from typing import get_args

import numpy as np
import pytest

from intellidance.motion.bindings import bind
from intellidance.motion.cues import MACHINE, Dance, Gesture, Step, Style, Travel
from intellidance.motion.perform import (
    perform,
    phrase_seconds,
    step_peaks,
    step_times,
    travel_seconds,
)
from intellidance.motion.skeleton import COUNT, Joint
from intellidance.motion.steps import gait, repertoire

LEAP = Step("glissade"), Step("grand-jeté"), Step("fondu")
MOVEMENTS = repertoire.movements()


def across(steps, at, to):
    return Dance(phrase_seconds(steps, dist(at, to)), at, steps, to=to)


def at_peaks(dance):
    return perform([dance], np.array([time for _, time in step_peaks(dance)]))


def film(cue, fps=30):
    return perform([cue], np.arange(0, cue.seconds, 1 / fps))


@pytest.mark.parametrize("to", [(5.2, 0.5), (-2, 1), (2.8, -0.3)])
@pytest.mark.parametrize("name", MOVEMENTS)
def test_each_step_is_danced_once_with_its_peak_at_its_share_of_the_way(name, to):
    dance = across(MOVEMENTS[name].steps, (1, 0.5), to)
    indices, starts, ends = np.transpose(step_times(dance))
    assert indices.tolist() == [0, 1, 2] and (starts[1:] >= ends[:-1]).all()
    assert not (np.r_[starts, ends, dance.seconds] % COUNT).any()
    wanted = dance.at + np.outer([1 / 6, 1 / 2, 5 / 6], np.subtract(to, dance.at))
    misses = np.linalg.norm(at_peaks(dance)[:, Joint.PELVIS, ::2] - wanted, axis=1)
    assert misses.max() < 0.35
    first, last = perform([dance], np.array([0, dance.seconds]))[:, Joint.PELVIS, ::2]
    assert dist(first, dance.at) < 0.15 and dist(last, to) < 0.15


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize("name", repertoire.forms())
def test_a_step_is_itself_and_not_its_mirror_image_whichever_way_it_travels(name, side):
    def legs(dance):
        """Their joints' distances from both shoulders, which no turning changes."""
        pose = at_peaks(dance)[0]
        return np.linalg.norm(
            pose[Joint.L_HIP :, None] - pose[[Joint.L_SHOULDER, Joint.R_SHOULDER]], axis=-1
        )

    steps = Step(name), Step("plié")
    on_the_spot = legs(Dance(phrase_seconds(steps), (0, 0), steps))
    np.testing.assert_allclose(legs(across(steps, (0, 0), (2.6 * side, 0))), on_the_spot, atol=0.05)


@pytest.mark.parametrize("side", [-1, 1])
def test_a_step_that_does_not_fly_faces_as_it_does_on_the_spot(side):
    steps = Step("arabesque"), Step("contraction"), Step("développé"), Step("tendu")
    there, here = (
        at_peaks(across(steps, (0, 0), (5 * side, 0))),
        at_peaks(Dance(phrase_seconds(steps), (0, 0), steps)),
    )
    np.testing.assert_allclose((there - there[:, :1])[:3], (here - here[:, :1])[:3], atol=0.07)


@pytest.mark.parametrize("side", [-1, 1])
def test_the_grand_jete_flies_forwards_on_a_parabola_and_the_dancer_never_turns_back(side):
    fps = 120
    poses = film(across(LEAP, (0, 0), (4.2 * side, 0)), fps)
    pelvis = poses[:, Joint.PELVIS] * [side, 1, 1]
    high = np.flatnonzero(poses[..., 1].min(axis=1) > 0.08)
    assert np.diff(pelvis[high, 1], 2) * fps**2 == pytest.approx(-6, abs=0.01)
    assert np.ptp(pelvis[high, 0]) > 0.9
    assert (side * (poses[high, Joint.L_TOE, 0] - poses[high, Joint.R_TOE, 0]) > 0.5).all()
    assert (np.maximum.accumulate(pelvis[:, 0]) - pelvis[:, 0]).max() < 0.03


@pytest.mark.parametrize("distance", [3, 3.6, 4.2])
def test_the_glissade_runs_straight_into_the_jete(distance):
    dance = across(LEAP, (0, 0), (distance, 0))
    (_, gliding), (_, leaping), _ = step_peaks(dance)
    pelvis = perform([dance], np.arange(gliding, leaping, 0.05))[:, Joint.PELVIS, 0]
    assert leaping - gliding < 1.6 and np.diff(pelvis).min() / 0.05 > 0.15


def test_spare_time_is_spent_waiting_and_a_shortage_makes_the_dance_quicker():
    natural = across(LEAP, (0, 0), (4, 0))
    long, short, slow = (
        Dance(natural.seconds * stretch, (0, 0), LEAP, tempo, to=(4, 0))
        for stretch, tempo in ((2, 1), (0.8, 1), (2, 0.5))
    )
    peaks = [np.array(step_peaks(dance))[:, 1] for dance in (natural, long, short, slow)]
    np.testing.assert_allclose(peaks, np.outer([1, 1, 0.8, 2], peaks[0]))
    waiting = perform([long], np.arange(natural.seconds + 1, long.seconds, 0.2))
    assert abs(waiting[:, Joint.PELVIS, 0] - 4).max() < 0.1
    assert np.ptp(waiting[:, Joint.NOSE], axis=0).max() > 0.01


@pytest.mark.parametrize("steps", [LEAP, ()])
@pytest.mark.parametrize("to", [(0, 0), (0.1, 0), (1.5, 0)])
def test_a_dance_ends_where_it_was_sent_however_near_and_even_with_no_steps(steps, to):
    dance = Dance(6, (0, 0), steps, to=to)
    (pose,) = perform([dance, Gesture(2, to)], np.array([7.5]))
    assert dist(pose[Joint.PELVIS, ::2], to) < 0.1
    assert [index for index, _ in step_peaks(dance)][:3] == list(range(len(steps)))


def test_a_capture_is_played_at_its_place_on_the_way(shared_data):
    steps = Step("plié"), bind(f"{shared_data}/bvh/cmu_05_04.bvh#1-3"), Step("arabesque")
    dance = across(steps, (0, 0), (3.9, 0))
    assert at_peaks(dance)[1, Joint.PELVIS, 0] == pytest.approx(1.95, abs=0.1)
    assert np.linalg.norm(np.diff(film(dance)[:, Joint.PELVIS], axis=0), axis=1).max() < 0.08


@pytest.mark.parametrize("style", get_args(Style))
def test_a_way_takes_whole_counts_and_little_longer_than_a_run(style):
    for length in np.arange(0.3, 9, 0.1):
        seconds, running = travel_seconds(length, style), 0.35 + length / 1.65
        assert seconds % COUNT == 0
        assert running - 1e-6 <= seconds <= max(1.33 * running, running + COUNT)


@pytest.mark.parametrize("manner", [0, MACHINE])
@pytest.mark.parametrize("style", get_args(Style))
@pytest.mark.parametrize("length", [1, 2, 3.3, 6])
def test_the_pelvis_keeps_to_the_planned_progress(length, style, manner):
    cue = Travel(travel_seconds(length, style), ((0, 0), (-length, 0)), manner, style)
    clock, distance = gait.progress(cue.seconds, length)
    pelvis = perform([cue], clock)[:, Joint.PELVIS]
    astray = np.hypot(pelvis[:, 0] + distance, pelvis[:, 2])
    assert astray.max() < 0.14
    assert astray[(clock > 0.45) & (clock < cue.seconds - 0.2)].max() < 0.03


@pytest.mark.parametrize("manner", [0, MACHINE])
@pytest.mark.parametrize("path", [((0, 0), (2, 0)), ((0, 0), (-1.5, -0.7), (-3, 0.3), (-4.5, 0))])
def test_each_style_does_what_it_is_named_for(path, manner):
    def done(style):
        poses = film(Travel(travel_seconds(gait.length(path), style), path, manner, style), 120)
        hips = poses[:, Joint.L_HIP] - poses[:, Joint.R_HIP]
        turned = np.ptp(np.unwrap(np.arctan2(hips[:, 0], hips[:, 2]))) / (2 * np.pi)
        clear = poses[..., 1].min(axis=1)
        together = np.linalg.norm(poses[:, Joint.L_ANKLE] - poses[:, Joint.R_ANKLE], axis=1) < 0.15
        return {
            "leap": clear.max() > 0.25,
            "turns": turned > 0.9,
            "chasse": (together & (clear > 0.018)).any(),
        }

    for style in get_args(Style):
        assert [name for name, seen in done(style).items() if seen] == [style] * (style != "plain")


@pytest.mark.parametrize("length", [2, 2.7, 4.3, 7])
def test_a_leap_on_the_way_is_a_real_jump_near_the_middle(length):
    fps = 120
    poses = film(Travel(travel_seconds(length, "leap"), ((0, 0), (length, 0)), style="leap"), fps)
    top = poses[:, Joint.PELVIS, 1].argmax()
    down = np.flatnonzero(poses[..., 1].min(axis=1) < 0.012)
    off, on = down[down < top].max(), down[down > top].min()
    assert 0.4 < (on - off) / fps <= 0.55
    assert np.diff(poses[off + 1 : on, Joint.PELVIS, 1], 2) * fps**2 == pytest.approx(-6, abs=0.01)
    assert poses[top, Joint.PELVIS, 0] == pytest.approx(length / 2, abs=0.2)


@pytest.mark.parametrize("style", ["leap", "turns", "chasse"])
def test_a_way_too_short_for_its_style_is_plain(style):
    assert travel_seconds(1.2, style) == travel_seconds(1.2)
    plain, styled = (Travel(1.5, ((0, 0), (1.2, 0)), style=each) for each in ("plain", style))
    np.testing.assert_allclose(film(styled), film(plain))
