"""The world has depth: as the camera goes round, the nearer dancer hides the farther."""

from math import cos, radians, sin

import numpy as np
import pytest
from msgspec.structs import replace

from intellidance.stage.costumes import dress
from intellidance.theme import load_theme
from intellidance.timeline.beats import Picture
from intellidance.timeline.camera import Camera
from intellidance.timeline.frame import FPS
from intellidance.timeline.world import Lines
from tests.support.pictures import coloured, pixels, standing

YAWS = 0, 30, 33, 120, 207, 210, 300  # one a second; at 30 and 210 the two are in line
PITCH, DISTANCE, LENS, HEIGHT = 12, 5, 2400, 0.6
SPOTS = (0.15, 0.26), (-0.15, -0.26)
RULES = [n / 2 for n in range(-4, 5)]
GRID = Lines(
    (*(((n, 0, -2), (n, 0, 2)) for n in RULES), *(((-2, 0, n), (2, 0, n)) for n in RULES)), 6
)
ORBIT = Picture(
    len(YAWS) * FPS,
    Camera(
        y=HEIGHT,
        yaw=tuple((float(second), float(yaw)) for second, yaw in enumerate(YAWS)),
        pitch=PITCH,
        distance=DISTANCE,
        lens=LENS,
        down=540,
    ),
    figures=tuple(standing(*spot, id) for id, spot in enumerate(SPOTS)),
    world=(GRID,),
)


def eye(yaw):
    yaw, pitch = radians(yaw), radians(PITCH)
    towards = np.array([sin(yaw) * cos(pitch), sin(pitch), cos(yaw) * cos(pitch)])
    return DISTANCE * towards + (0, HEIGHT, 0), -towards


def pinhole(point, yaw):
    """The row and column at which a camera there sees the point, in an image of half size."""
    place, ahead = eye(yaw)
    right = np.cross(ahead, (0, 1, 0)) / cos(radians(PITCH))
    ray = point - place
    x, y = LENS * np.array([ray @ right, ray @ np.cross(right, ahead)]) / (ray @ ahead)
    return int((540 - y) / 2), int((960 + x) / 2)


def at(yaw, **changes):
    return pixels(replace(ORBIT, **changes), YAWS.index(yaw) * FPS)


@pytest.mark.parametrize("yaw", [30, 33, 207, 210])
def test_the_nearer_dancer_hides_the_farther(yaw):
    alone = [at(yaw, figures=(figure,)) for figure in ORBIT.figures]
    tops = [coloured(image, dress(id).top, 30) for id, image in enumerate(alone)]
    overlap = tops[0] & tops[1]
    assert overlap.sum() > 100
    nearer = np.argmin([np.linalg.norm(eye(yaw)[0] - (x, 0, z)) for x, z in SPOTS])
    assert nearer == (yaw > 120)
    assert (np.abs(at(yaw) - alone[nearer])[overlap].max(axis=-1) < 12).mean() > 0.98


@pytest.mark.parametrize("yaw", [0, 120, 300])
def test_the_grid_lies_in_perspective_under_the_dancers(yaw):
    empty, both, bare = at(yaw, figures=()), at(yaw), at(yaw, world=())
    ruled = coloured(empty, load_theme("dark").inks["text"], 60)
    for offset, is_on_a_line in (0, True), (0.25, False):
        places = (pinhole((x + offset, 0, z + offset), yaw) for x in RULES[2:6] for z in RULES[2:6])
        assert {bool(ruled[place]) for place in places} == {is_on_a_line}
    legs = np.logical_or(*(coloured(bare, dress(id).legs, 16) for id in (0, 1)))
    assert (legs & ruled).sum() > 20
    assert (np.abs(both - bare)[legs & ruled].max(axis=-1) < 24).mean() > 0.9
    for id, (x, z) in enumerate(SPOTS):
        row, column = pinhole((x, 0.68, z), yaw)
        assert coloured(
            both[row - 12 : row + 12, column - 12 : column + 12], dress(id).top, 40
        ).any()
