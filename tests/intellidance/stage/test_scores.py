"""The boundary in the pixels lies between points that the core scores with opposite signs."""

import numpy as np
import pytest
from msgspec.structs import replace
from scipy.ndimage import distance_transform_edt

from intellidance.timeline.frame import FPS
from intellidance.timeline.world import Contour
from perceptron_core.examples import Vector
from perceptron_core.kernels import parse_kernel
from tests.support.films import each_of, film
from tests.support.pictures import pixels
from tests.support.truth.figures.floors import Axes
from tests.support.truth.places import places

_POINTS, _NEAR = 61, 8  # a side of the floor; pixels from the middle of the line, which glows


def scores(at, points):
    """From the kernel itself, and not from the trace's surfaces. Points are in their own units."""
    trace, columns = at.trace, at.trace.start.columns
    rows = [
        Vector(tuple((x - c.mean) / c.scale for x, c in zip(p, columns, strict=True)))
        for p in points
    ]
    weights, bias = at.marks(at.end.time), 0
    if at.run.learner == "svm":
        weights, bias = trace.weights, at.run.margin.bias
    index = parse_kernel(trace.kernel).index([trace.item(example) for example in weights])
    signed = np.array([at.run.labels[example] * weight for example, weight in weights.items()])
    return np.array([index.row(row) @ signed for row in rows]) + bias


def assert_between_opposite_signs(at, contour):
    picture, frame = replace(at.beat.picture, figures=(), screen=()), round(at.end.time * FPS)
    without, drawn = (pixels(replace(picture, world=world), frame) for world in ((), (contour,)))
    line = np.abs(drawn - without).max(axis=-1) > 100
    left, right, front, back = contour.extent
    x, z = np.meshgrid(np.linspace(left, right, _POINTS), np.linspace(front, back, _POINTS))
    floor = np.stack([x, 0 * x, z], axis=-1)
    signs = np.sign(scores(at, Axes(at.end).own_units(floor[..., ::2].reshape(-1, 2)).tolist()))
    signs, seen = signs.reshape(x.shape), picture.camera.at(at.end.time).project(floor) / 2
    crossings = (
        np.concatenate(
            [
                ((seen[1:] + seen[:-1]) / 2)[signs[1:] != signs[:-1]],
                ((seen[:, 1:] + seen[:, :-1]) / 2)[signs[:, 1:] != signs[:, :-1]],
            ]
        )
        .round()
        .astype(int)[:, ::-1]
    )
    if not len(crossings):
        assert not line.any(), f"{at}: a boundary is drawn where the sign never changes"
        return 0
    changes = np.zeros_like(line)
    changes[tuple(crossings.T)] = True
    assert distance_transform_edt(~line)[changes].max() < _NEAR, f"{at}: some of it is not drawn"
    assert distance_transform_edt(~changes)[line].max() < 1.5 * _NEAR, f"{at}: it is misplaced"
    return 1


@pytest.mark.parametrize(
    "name", each_of(["xor", "two rings", "two halves", "plane, svm"], ["xor", "two halves"])
)
def test_the_drawn_boundary_lies_between_points_that_the_core_scores_with_opposite_signs(name):
    checked = 0
    for at in (each for each in places(film(name)) if each.beat.act == "learning"):
        for contour in (each for each in at.end.nodes(Contour, 0.99) if each.style == "glowing"):
            checked += assert_between_opposite_signs(at, contour)
    assert checked > 1
