"""The floor: its sample, its units, and Novikoff's bound."""

import math
import random
from collections.abc import Sequence

import numpy as np

from perceptron_core.examples import Item, Vector
from perceptron_core.trace import events as ev
from perceptron_core.verify.cursor import Cursor, require, require_fields
from perceptron_core.verify.numbers import TOLERANCE, Floats, require_close
from perceptron_core.verify.perceptrons import Learned
from perceptron_core.verify.premises import Premises
from perceptron_core.verify.surfaces import check_surfaces


def check_floor(
    cursor: Cursor,
    given: Premises,
    learned: Learned,
    flat: ev.Flat,
    points: Floats,
    staged: Sequence[int],
) -> None:
    """`points` has every example's place in the flat view."""
    if given.is_plane:
        require_fields(flat, measures=(ev.Measure("column", 0), ev.Measure("column", 1)))
    floor = cursor.take(ev.Floor, examples=_sample(given, staged))
    units = {
        ev.Measure("column", f): (c.mean, c.scale) for c in given.start.columns for f in c.features
    }
    means, scales = np.array([units.get(measure, (0, 1)) for measure in flat.measures], float).T
    _check_units(floor, flat, means + points * scales, means, scales)
    if not given.is_plane:
        require_fields(floor, moments=None)
        return
    left, right, bottom, top = floor.bounds
    rows, columns = ev.FLOOR_SHAPE
    across = (np.linspace(left, right, columns) - means[0]) / scales[0]
    up = (np.linspace(bottom, top, rows) - means[1]) / scales[1]
    grid: list[Item] = [Vector((x, y)) for y in up.tolist() for x in across.tolist()]
    check_surfaces(cursor, given, learned, floor, points, grid)
    if given.start.kernel == "linear()" and given.start.learner != "svm":
        labels = np.array(given.labels[: given.train])
        _check_bound(cursor, points[: given.train] * labels[:, None], len(learned.marks))


def _sample(given: Premises, staged: Sequence[int]) -> tuple[int, ...]:
    chance, shown = random.Random(given.start.seed), set(staged)
    draws = sorted((chance.random(), example) for example in range(len(given.items)))
    others = [example for _, example in draws if example not in shown]
    return tuple(sorted([*staged, *others[: max(0, ev.FLOOR_SAMPLE - len(staged))]]))


def _check_units(
    floor: ev.Floor, flat: ev.Flat, own: Floats, means: Floats, scales: Floats
) -> None:
    require(len(floor.points) == len(floor.examples), "it should have a point for each example")
    for axis in 0, 1:
        low, high = float(own[:, axis].min()), float(own[:, axis].max())
        size = max(abs(low), abs(high))
        for example, point in zip(floor.examples, floor.points, strict=True):
            require_close(f"the point of {example}", point[axis], own[example, axis], size)
        margin = ev.FLOOR_MARGIN * (high - low) or max(1, ev.FLOOR_MARGIN * size)
        require_close("a bound", floor.bounds[2 * axis], low - margin, size + margin)
        require_close("a bound", floor.bounds[2 * axis + 1], high + margin, size + margin)
        slope = flat.line[axis] / scales[axis]
        require_close("its line", floor.line[axis], slope, abs(slope))
    terms = [flat.line[2], *(-floor.line[axis] * means[axis] for axis in (0, 1))]
    require_close("its line", floor.line[2], sum(terms), sum(map(abs, terms)))


def _check_bound(cursor: Cursor, signed: Floats, mistakes: int) -> None:
    lengths = np.abs(spots := signed[:, 0] + 1j * signed[:, 1])
    bearings = np.sort(np.angle(spots))
    spare = max(np.diff(bearings).max(initial=0), 2 * np.pi - np.ptp(bearings)) - np.pi
    least = math.sin(spare / 2) * lengths.min()  # the margin in the middle of the points' sector
    if least <= 1e-7 * lengths.max() and not cursor.next_is(ev.Novikoff):
        return
    said = cursor.take(ev.Novikoff)
    require_close("radius", said.radius, lengths.max(), lengths.max())
    require_close("the direction's length", math.hypot(*said.direction), 1, 1)
    require(said.margin > 0, "its margin must be above 0")
    require_close("margin", said.margin, (signed @ said.direction).min(), said.radius * 1e-4)
    bound = np.square(said.radius / said.margin)
    require_close("bound", said.bound, bound, bound)
    require(mistakes <= said.bound * (1 + TOLERANCE), "there are more mistakes than it allows")
