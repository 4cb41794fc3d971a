"""On a plane: the score at every point of the floor's grid, at each moment and at the end."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from perceptron_core.examples import Item
from perceptron_core.trace import events as ev
from perceptron_core.verify.cursor import Cursor, Wrong, require
from perceptron_core.verify.numbers import TINY, TOLERANCE, Floats, require_close
from perceptron_core.verify.perceptrons import Learned
from perceptron_core.verify.premises import Compared, Premises
from perceptron_core.verify.sampling import tally_of
from perceptron_core.verify.tally import Tally


def check_surfaces(
    cursor: Cursor,
    given: Premises,
    learned: Learned,
    floor: ev.Floor,
    points: Floats,
    grid: list[Item],
) -> None:
    learner, marks, count = given.start.learner, learned.marks, len(given.items)
    if floor.moments is not None:
        _check_moments(floor.moments, marks, cursor.all(ev.Guess))
    everything = Compared(given.spec, given.items + grid)
    places = range(count, count + len(grid))
    tally = tally_of(everything, learner, places, len(marks))
    linear, w, born = given.start.kernel == "linear()", np.zeros((2, 2)), 1
    for mistakes, mark in enumerate(marks, 1):
        tally.live(mark.step - born)
        tally.add(mark.example, mark.label)
        w += mark.label * points[mark.example], abs(points[mark.example])
        born = mark.step
        if mistakes in (floor.moments or ()):
            tally.settle()
            surface = cursor.take(ev.Surface, mistakes=mistakes)
            _check_weights(surface, w if linear else None)
            _check_heights(surface, tally, tally.now[0], tally.now[0], tally.now[2])
    steps, weights = learned.epochs * given.train, learned.linear_weights(given)
    tally.live(steps + 1 - born)
    tally.settle()
    if learner == "svm":
        for example, weight in weights.items():
            tally.add(example, weight)
        tally.shift(learned.bias)
    if floor.moments is None:
        overflows = not (tally.lifetime[2] + tally.now[2] < 1e300).all()
        require(overflows or given.spec.unknown, "the surfaces of a plane are missing")
        return
    surface = cursor.take(ev.Surface, mistakes=None)
    terms = np.array([*weights.values()])[:, None] * points[list(weights)]
    w = np.array([terms.sum(axis=0), abs(terms).sum(axis=0)])
    _check_weights(surface, w if linear and learner != "voted" else None)
    if learner == "voted":
        least, most = 2 * tally.votes / steps - 1
        _check_heights(surface, tally, least, most, np.ones(len(grid)))
    else:
        values, _, sizes = tally.lifetime / steps if learner == "averaged" else tally.now
        _check_heights(surface, tally, values, values, sizes)


def _check_moments(
    moments: Sequence[int], marks: Sequence[ev.Mark], guesses: Sequence[ev.Guess]
) -> None:
    rising = all(a < b for a, b in pairwise((0, *moments, len(marks) + 1)))
    needed = {*range(min(len(marks), ev.FIRST_MOMENTS) + 1), len(marks)}
    for step in (guess.step for guess in guesses if guess.picked and guess.step):
        needed |= {sum(mark.step < step + after for mark in marks) for after in (0, 1)}
    needed.discard(0)  # before any mistake there is no surface
    count = max(min(len(marks), ev.MOST_MOMENTS), len(needed))
    require(rising and len(moments) == count, f"it should list {count} of the mistakes, in order")
    require(needed <= set(moments), "it lacks a first or last moment, or one round a picked step")


def _check_weights(surface: ev.Surface, w: Floats | None) -> None:
    """`w` has a row for the weights and a row for their terms' sizes."""
    require((surface.weights is None) == (w is None), "weights go with a linear model")
    if surface.weights and w is not None:
        for stated, (value, size) in zip(surface.weights, w.T, strict=True):
            require_close("a weight", stated, value, size)


def _check_heights(
    surface: ev.Surface, tally: Tally, least: Floats, most: Floats, sizes: Floats
) -> None:
    require(len(surface.heights) == 4 * math.prod(ev.FLOOR_SHAPE), "its grid has the wrong size")
    scores = surface.scores.ravel()
    require(abs(scores).max() == surface.scale, "its scale is not the size of its largest score")
    slack = 1e-6 * abs(scores) + 1e-37 * surface.scale + TOLERANCE * sizes + TINY
    wrong = np.flatnonzero(~((least - slack <= scores) & (scores <= most + slack)))
    if tally.places and len(wrong):
        row, column = divmod(int(wrong[0]), ev.FLOOR_SHAPE[1])
        raise Wrong(f"the score in row {row}, column {column} recomputes as {least[wrong[0]]:.7g}")
