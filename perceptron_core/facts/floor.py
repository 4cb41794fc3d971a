"""The floor: examples as points in their own units and, on a plane, the score everywhere."""

import random
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, pairwise

import numpy as np
from msgspec.structs import replace

from perceptron_core.errors import InputError
from perceptron_core.examples import Vector
from perceptron_core.facts.novikoff import novikoff
from perceptron_core.facts.outcome import Outcome
from perceptron_core.kernels.items import Floats
from perceptron_core.learners import svm
from perceptron_core.learners.gram import Gram
from perceptron_core.trace import events as ev

_BETWEEN = 10  # moments that are reserved for the stretches in which no step is staged


def floor_events(
    run: Outcome,
    flat: ev.Flat,
    points: Floats,
    staged: Sequence[int],
    guesses: Sequence[ev.Guess],
    *,
    plane: bool,
) -> Iterator[ev.Event]:
    """`points` has every example's place in the flat view, in the learner's units."""
    means, scales = np.array([_units(run, measure) for measure in flat.measures]).T
    own = means + scales * points
    low, high = own.min(axis=0), own.max(axis=0)
    margin = np.where(
        high > low, ev.FLOOR_MARGIN * (high - low), np.maximum(1, ev.FLOOR_MARGIN * abs(low))
    )
    (left, bottom), (right, top) = (low - margin).tolist(), (high + margin).tolist()
    normal = np.array(flat.line[:2]) / scales
    examples = _sample(run, staged)
    floor = ev.Floor(
        examples=tuple(examples),
        points=tuple((own.item(x, 0), own.item(x, 1)) for x in examples),
        bounds=(left, right, bottom, top),
        line=(normal.item(0), normal.item(1), float(flat.line[2] - normal @ means)),
    )
    surfaces: list[ev.Surface] = []
    if plane:
        rows, columns = ev.FLOOR_SHAPE
        across, up = np.meshgrid(np.linspace(left, right, columns), np.linspace(bottom, top, rows))
        grid = (np.column_stack([across.ravel(), up.ravel()]) - means) / scales
        moments = _moments(run, guesses)
        with suppress(InputError):  # a score beyond the data may overflow, though none in it does
            surfaces = list(_surfaces(run, points, grid, moments))
            floor = replace(floor, moments=tuple(moments))
    yield floor
    yield from surfaces
    if plane and run.kernel.is_linear and run.start.learner != "svm":
        labels = np.array(run.labels[: run.train])
        yield from novikoff(points[: run.train] * labels[:, None])


def _units(run: Outcome, measure: ev.Measure) -> tuple[float, float]:
    for column in run.start.columns:
        if measure.of == "column" and measure.key in column.features:
            return column.mean, column.scale
    return 0.0, 1.0


def _sample(run: Outcome, staged: Sequence[int]) -> list[int]:
    chance = random.Random(run.start.seed)
    drawn = sorted(range(len(run.items)), key=lambda _: chance.random())
    return sorted(list(dict.fromkeys([*staged, *drawn]))[: max(ev.FLOOR_SAMPLE, len(staged))])


def _moments(run: Outcome, guesses: Sequence[ev.Guess]) -> list[int]:
    """After which mistakes there is a surface: the first, the last, and around staged steps.

    Any places that are left go to the gaps between those.
    """
    total, steps = len(run.marks), [mark.step for mark in run.marks]

    def around_steps(*, picked: bool) -> list[int]:
        staged = (guess.step for guess in guesses if guess.step and guess.picked == picked)
        return [side(steps, step) for step in staged for side in (bisect_left, bisect_right)]

    needed = chain(range(1, ev.FIRST_MOMENTS + 1), [total], around_steps(picked=True))
    moments = {moment for moment in needed if 0 < moment <= total}
    for moment in filter(None, around_steps(picked=False)):
        if len(moments) < ev.MOST_MOMENTS - _BETWEEN:
            moments.add(moment)
    while len(moments) < min(ev.MOST_MOMENTS, total):
        # The boundary settles as mistakes add up, so the widest gap is judged by its ratio.
        gaps = [(a, b) for a, b in pairwise(sorted(moments)) if b > a + 1]
        low, high = max(gaps, key=lambda gap: gap[1] / gap[0])
        moments.add((low + high) // 2)
    return sorted(moments)


def _surfaces(
    run: Outcome, points: Floats, grid: Floats, moments: Sequence[int]
) -> Iterator[ev.Surface]:
    gram = Gram(run.kernel, run.items, [Vector(tuple(point)) for point in grid.tolist()])
    linear = run.kernel.is_linear
    if run.start.learner == "svm":
        final = svm.Model(run.weights, run.bias).scores(gram.rows, len(grid))
    else:
        verdicts, w = gram.verdicts(run.start.learner), np.zeros(2)
        for mistakes, mark in enumerate(run.marks, 1):
            verdicts.add(mark)
            w += mark.label * points[mark.example]
            if mistakes in moments:
                yield _surface(mistakes, verdicts.latest(), w if linear else None)
        final = verdicts.after(run.steps)
    w = np.array([*run.weights.values()]) @ points[list(run.weights)]
    yield _surface(None, final, w if linear and run.start.learner != "voted" else None)


def _surface(mistakes: int | None, scores: Floats, w: Floats | None) -> ev.Surface:
    scale = float(np.abs(scores).max())
    weights = None if w is None else (w.item(0), w.item(1))
    return ev.Surface(mistakes, scale, (scores / (scale or 1)).astype("<f4").tobytes(), weights)
