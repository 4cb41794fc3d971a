"""Authored motion against what was measured on a real dancer, in body heights and seconds."""

import random
from itertools import product
from typing import get_args

import numpy as np
import pytest

from intellidance.motion.cues import MACHINE, Dance, Gesture, GestureName, Step, Style, Travel
from intellidance.motion.perform import perform, phrase_seconds, travel_seconds
from intellidance.motion.skeleton import REST, Joint
from intellidance.motion.steps import repertoire
from intellidance.motion.steps.variations import VARIATIONS

FPS = 30
NAMES = list(repertoire.forms())
MOVEMENTS = repertoire.movements()
WRISTS, ANKLES = [Joint.L_WRIST, Joint.R_WRIST], [Joint.L_ANKLE, Joint.R_ANKLE]
EXTREMITIES = [*WRISTS, *ANKLES, Joint.HEAD, Joint.PELVIS]
LIMBS = [Joint.L_SHOULDER, Joint.R_SHOULDER, Joint.L_HIP, Joint.R_HIP]


def film(*cues, fps=FPS):
    return perform(cues, np.arange(0, sum(cue.seconds for cue in cues), 1 / fps))


def norm(vectors):
    return np.linalg.norm(vectors, axis=-1)


def runs(mask):
    return np.flatnonzero(np.diff(np.r_[0, mask, 0])).reshape(-1, 2)


def heading(vectors):
    return np.degrees(np.unwrap(np.arctan2(vectors[:, 0], vectors[:, 2])))


def assert_physical(poses):
    """What holds for any motion at all: bones, floor, planted feet, and no jerk."""
    assert poses[..., 1].min() > 0
    for start in [joint + offset for joint in LIMBS for offset in (0, 1)]:
        rest = norm(REST[start + 1] - REST[start])
        assert abs(norm(poses[:, start + 1] - poses[:, start]) - rest).max() <= 0.003
    for ball in (Joint.L_BALL, Joint.R_BALL):
        for down, up in runs(poses[:, ball, 1] < REST[ball, 1] + 0.001):
            assert norm(poses[down:up, ball] - poses[down, ball]).max() < 0.01
    acceleration = norm(np.diff(poses, 2, axis=0)) * FPS**2
    if len(poses) >= 10 * FPS:  # in less than a phrase, one per cent is a single frame
        assert np.percentile(acceleration[:, WRISTS], 99) < 80
        assert np.percentile(acceleration[:, ANKLES], 99) < 80
    assert acceleration[:, EXTREMITIES].max() < 150  # a jump of 0.08 H in one frame would exceed it
    hips = heading(poses[:, Joint.L_HIP] - poses[:, Joint.R_HIP])
    assert abs(np.diff(hips)).max() * FPS < 900
    for shoulder in LIMBS[:2]:
        upper, lower = np.diff(poses[:, shoulder : shoulder + 3], axis=1).transpose(1, 0, 2)
        assert ((upper * lower).sum(1) / norm(upper) / norm(lower)).max() < np.cos(np.radians(5))


def assert_flowing(poses):
    assert_physical(poses)
    speed = norm(np.diff(poses, axis=0)) * FPS
    fastest = speed[:, EXTREMITIES].max(axis=1)
    assert len(runs(fastest < 0.25)) / (len(poses) / FPS) < 0.7
    assert np.mean(fastest < 0.02) < 0.02
    assert 0.4 < np.median(speed[:, WRISTS]) < 1.5


def assert_danced(poses):
    assert_flowing(poses)
    assert (abs(poses[:, Joint.PELVIS, ::2]).max(axis=0) < [0.38, 0.26]).all()


def test_the_repertoire_is_twelve_of_each_form_and_uses_every_sub_movement():
    assert [movement.form for movement in MOVEMENTS.values()] == ["ballet"] * 12 + ["modern"] * 12
    used = {repertoire.plain(step.name) for m in MOVEMENTS.values() for step in m.steps}
    assert used == set(NAMES)


@pytest.mark.parametrize("first", range(0, 24, 3))
def test_phrases_over_the_whole_repertoire(first):
    # Every fifth movement, so that a phrase has a mixture of shapes.
    chosen = [list(MOVEMENTS.values())[5 * index % 24] for index in range(first, first + 3)]
    steps = tuple(step for movement in chosen for step in movement.steps)
    assert_danced(film(Dance(2 * phrase_seconds(steps), (0, 0), steps)))


@pytest.mark.parametrize("seed", range(20))
def test_random_chains(seed):
    rng = random.Random(seed)
    steps = tuple(
        Step(rng.choice(NAMES), rng.random() < 0.3, rng.choice([0, rng.randint(1, VARIATIONS)]))
        for _ in range(20)
    )
    assert_danced(film(Dance(30, (0, 0), steps)))


@pytest.mark.parametrize("name", NAMES)
def test_each_sub_movement_loops_alone_and_visibly(name):
    poses = film(Dance(12, (0, 0), (Step(name),)))
    assert_physical(poses)
    assert np.ptp(poses[60:300, :, :2], axis=0).max() > 0.3
    assert abs(poses[:, Joint.PELVIS, ::2]).max() < 0.2


@pytest.mark.parametrize("name", MOVEMENTS)
def test_no_arm_lingers_pointing_at_the_camera(name):
    steps = MOVEMENTS[name].steps
    poses = film(Dance(phrase_seconds(steps), (0, 0), steps))
    for shoulder in LIMBS[:2]:
        arm = poses[:, shoulder + 4] - poses[:, shoulder]
        halved = norm(arm[:, :2]) < norm(arm) / 2
        assert np.diff(runs(halved)).max(initial=0) <= 4  # frames, as in passing through a turn


@pytest.mark.slow
def test_any_sub_movement_follows_any_other():
    for first, second in product(NAMES, NAMES):
        steps = Step(first), Step(second)
        assert_physical(film(Dance(phrase_seconds(steps), (0, 0), steps), Gesture(1, (0, 0))))


def across(steps, way, **options):
    return Dance(phrase_seconds(steps, np.hypot(*way)), (0, 0), tuple(steps), to=way, **options)


@pytest.mark.parametrize("way", [(4.2, 0), (-3, 0.6), (2.4, 0)])
@pytest.mark.parametrize("name", MOVEMENTS)
def test_each_movement_crosses_the_floor(name, way):
    assert_flowing(film(across(MOVEMENTS[name].steps, way)))


@pytest.mark.parametrize("seed", range(12))
def test_random_chains_cross_the_floor(seed):
    rng = random.Random(seed)
    steps = [
        Step(rng.choice(NAMES), rng.random() < 0.3, rng.choice([0, rng.randint(1, VARIATIONS)]))
        for _ in range(8)
    ]
    assert_flowing(
        film(across(steps, (rng.choice([-8, 8]) * rng.uniform(0.3, 1.4), rng.uniform(-1, 1))))
    )


@pytest.mark.slow
def test_any_sub_movement_follows_any_other_across_the_floor():
    rng = random.Random(0)
    for names in product(NAMES, NAMES):
        way = rng.choice([-2, 2]) * rng.uniform(0.15, 1.4), 0
        assert_physical(film(across([Step(name) for name in names], way), Gesture(1, way)))


@pytest.mark.parametrize("seed", range(6))
def test_hesitant_dancing(seed):
    steps = tuple(map(Step, random.Random(seed).sample(NAMES, 16)))
    assert_danced(film(Dance(24, (0, 0), steps, hesitancy=1 - seed / 10)))


@pytest.mark.parametrize("manner", [0, MACHINE])
@pytest.mark.parametrize("style", get_args(Style))
def test_every_style_over_ways_of_every_length(style, manner):
    cues, at = [], (0, 0)
    for index, length in enumerate(np.arange(0.4, 6.5, 0.29)):
        there = at[0] + length * (-1) ** index, 0
        cues += [
            Travel(travel_seconds(length, style), (at, there), manner, style),
            Gesture(1, there, manner=manner),
        ]
        at = there
    poses = film(*cues)
    assert_physical(poses)
    assert poses[:, Joint.PELVIS, 1].min() > 0.44


def random_cues(rng, count):
    at, cues = (0.0, 0.0), []
    for _ in range(count):
        seconds, kind = rng.choice([0.5, 1, 1, 1.5, 2, 3, 5]), rng.random()
        elsewhere = np.exp(1j * rng.uniform(0, 2 * np.pi)) * rng.uniform(0, 1.7) * (seconds - 0.3)
        there = at[0] + elsewhere.real, at[1] + elsewhere.imag
        if kind < 0.1:
            steps = tuple(Step(name) for name in rng.sample(NAMES, 2))
            seconds = phrase_seconds(steps, abs(elsewhere) % 2.8)
            way = elsewhere / abs(elsewhere) * (abs(elsewhere) % 2.8)
            there = at[0] + way.real, at[1] + way.imag
            cues.append(Dance(seconds + rng.choice([0, 0.5, 2]), at, steps, to=there))
            at = there
        elif kind < 0.35:
            steps = tuple(Step(name) for name in rng.sample(NAMES, 3))
            cues.append(
                Dance(seconds, at, steps, rng.choice([1, 1, 0.5]), None, rng.choice([0, 0, 1]))
            )
        elif kind < 0.7:
            name = rng.choice(get_args(GestureName))
            cues.append(Gesture(seconds, at, name, rng.choice([None, there]), rng.randint(-1, 9)))
        else:
            manner, style = rng.choice([0, MACHINE]), rng.choice(get_args(Style))
            cues.append(Travel(seconds, (at, there), manner, style))
            at = there
    return cues


@pytest.mark.parametrize("seed", range(20))
def test_random_cues_join_smoothly_and_each_depends_only_on_its_neighbours(seed):
    cues = random_cues(random.Random(seed), 20)
    whole = film(*cues)
    assert_physical(whole)
    starts = np.cumsum([0] + [cue.seconds for cue in cues])
    for index in range(1, len(cues) - 1):
        frames = np.arange(round(starts[index] * FPS), round(starts[index + 1] * FPS) + 1)
        alone = perform(cues[index - 1 : index + 2], frames / FPS - starts[index - 1])
        np.testing.assert_allclose(alone, whole[frames], atol=1e-6)


@pytest.mark.parametrize("speed", [0.1, 0.3, 0.6, 0.9, 1.2, 1.7, 2.2])
def test_walking_and_running(speed):
    end = (5 * speed, 0.0)
    poses = film(Gesture(1, (0, 0)), Travel(5, ((0, 0), end)), Gesture(4, end))
    assert_physical(poses)
    assert norm(poses[-1, Joint.PELVIS, ::2] - end) < 0.1
    flies = (poses[..., 1].min(axis=1) > 0.012).any()
    assert flies == (speed > 1)


@pytest.mark.parametrize("seconds", [1, 1.5, 2, 2.5, 4])
def test_starting_and_stopping_never_drop_the_hips(seconds):
    for distance in np.arange(0.1, 1.7 * (seconds - 0.3), 0.11):
        end = (-0.6 * distance, 0.8 * distance)
        poses = film(Gesture(1, (0, 0)), Travel(seconds, ((0, 0), end)), Gesture(1, end))
        assert poses[:, Joint.PELVIS, 1].min() > 0.44
        assert norm(np.diff(poses[:, Joint.PELVIS], 2, axis=0)).max() * FPS**2 < 50


@pytest.mark.parametrize(
    "name", [name for name in NAMES if repertoire.sub_movement(name).ends == "air"]
)
def test_jumps_are_parabolas_between_bends(name):
    fps = 120
    poses = film(Dance(phrase_seconds([Step(name)]), (0, 0), (Step(name),)), fps=fps)
    ((off, down),) = runs(poses[..., 1].min(axis=1) > 0.012)
    height = poses[:, Joint.PELVIS, 1]
    assert 0.2 < (down - off) / fps <= 0.55
    assert np.diff(height[off:down], 2) * fps**2 == pytest.approx(-6, abs=0.01)
    bent = REST[Joint.PELVIS, 1] - 0.04
    assert height[:off].min() < bent and height[down:].min() < bent


def test_in_a_pirouette_the_head_leaves_last_and_arrives_first():
    poses = film(Dance(2, (0, 0), (Step("pirouette"),)), fps=120)
    body = -heading(poses[:, Joint.BREAST] - poses[:, Joint.CHEST])
    gaze = -heading(poses[:, Joint.NOSE] - poses[:, Joint.HEAD])
    assert body[-1] == pytest.approx(720, abs=20)
    assert np.interp(450, body, gaze) < 410 and np.interp(630, body, gaze) > 670


@pytest.mark.parametrize("name", ["arabesque", "développé", "lateral", "side-tilt", "flat-back"])
def test_a_balance_has_its_weight_over_the_feet(name):
    (pose,) = perform([Dance(3, (0, 0), (Step(name),))], np.array([1.1]))
    masses = {Joint.HEAD: 8, Joint.CHEST: 22, Joint.WAIST: 14, Joint.PELVIS: 22}  # per cent
    masses |= {Joint.L_ELBOW: 5, Joint.R_ELBOW: 5, Joint.L_KNEE: 12, Joint.R_KNEE: 12}
    centre = np.average(pose[list(masses)], axis=0, weights=list(masses.values()))
    assert norm(centre[::2] - pose[pose[:, 1] < 0.02, ::2].mean(axis=0)) < 0.05
