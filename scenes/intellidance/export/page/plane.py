"""With two features: the film's floor from above, and the boundary after each mistake."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from contourpy import contour_generator
from msgspec import Struct

from intellidance.explain.numbers import plainly
from intellidance.explain.run import Run
from intellidance.plan.components.floor.chart import Chart
from intellidance.timeline.beats import Timeline
from intellidance.timeline.events import Plotted
from perceptron_core.trace.events import Surface

WIDTH, HEIGHT = 900, 540  # of the SVG, whose coordinates are rounded to whole numbers
_STRONG = 0.4  # of a high score: beyond this, the floor's colour deepens
_ENDINGS = {
    "svm": "The boundary, and its margins at scores of +1 and −1.",
    "voted": "In the end: the vote of all these boundaries.",
    "averaged": "In the end: the average of all these scores.",
}


class Dot(NamedTuple):
    x: int
    y: int
    label: int
    marked: int | None  # after so many mistakes


class Moment(Struct):
    mistakes: int
    caption: str
    positive: list[str] = []  # outlines of where the score has this sign, and of where strongly
    negative: list[str] = []
    boundary: str = ""
    margins: str = ""
    newest: tuple[int, int] | None = None  # where the latest mark went, if that is on the floor


class Plane(NamedTuple):
    names: list[str]  # of the two features
    ticks: list[list[tuple[float, str]]]  # along each axis, from 0 to 1
    dots: list[Dot]
    moments: list[Moment]
    size: tuple[int, int] = WIDTH, HEIGHT


def plane(timeline: Timeline, run: Run) -> Plane | None:
    """None unless the film itself lays out this floor."""
    trace = run.trace
    plotted = {
        e for event in timeline.events() if isinstance(event, Plotted) for e in event.examples
    }
    if not (trace.surface and plotted):
        return None
    left, right, bottom, top = trace.floor.bounds
    marks = list(trace.marks.values())
    first = {mark.example: n for n, mark in reversed(list(enumerate(marks, 1)))}
    first |= dict.fromkeys(trace.weights if run.is_svm else (), 0)
    dots = {
        spot.example: Dot(
            round(WIDTH * (spot.x - left) / (right - left)),
            round(HEIGHT * (top - spot.y) / (top - bottom)),
            spot.label,
            first.get(spot.example),
        )
        for spot in trace.spots
        if spot.example in plotted
    }
    moments = [Moment(0, "Before the first mistake, every score is 0.")] * (not run.is_svm)
    for surface in trace.surfaces:
        mark = marks[(number := surface.mistakes or 0) - 1]
        caption = f"After mistake {number:,} of {len(marks):,}, in pass {run.turn(mark.step)[0]}."
        moments.append(_moment(surface, number, caption))
        moments[-1].newest = dots[mark.example][:2] if mark.example in dots else None
    if ending := _ENDINGS.get(run.start.learner):
        moments.append(_moment(trace.surface, len(marks), ending, margins=run.is_svm))
    chart = Chart(run)
    ticks = [
        [((value - low) / (high - low), plainly(value, 6)) for value in chart.ticks(axis)]
        for axis, (low, high) in enumerate(((left, right), (bottom, top)))
    ]
    return Plane([name for _, name in run.axes], ticks, list(dots.values()), moments)


def _moment(surface: Surface, mistakes: int, caption: str, margins: bool = False) -> Moment:
    scores = surface.scores
    down, across = np.linspace(HEIGHT, 0, scores.shape[0]), np.linspace(0, WIDTH, scores.shape[1])
    contours: Any = contour_generator(
        across, down, scores, line_type="Separate", fill_type="OuterOffset"
    )
    strong = _STRONG * float(np.quantile(np.abs(scores), 0.9))

    def between(low: float, high: float) -> str:
        outlines = zip(*contours.filled(low, high), strict=True)
        return _path(loop for points, cuts in outlines for loop in np.split(points, cuts[1:-1]))

    return Moment(
        mistakes,
        caption,
        positive=[between(level, np.inf) for level in (0, strong)],
        negative=[between(-np.inf, -level) for level in (0, strong)],
        boundary=_path(contours.lines(0)),
        margins=_path([*contours.lines(1), *contours.lines(-1)]) if margins else "",
    )


def _path(lines: Iterable[Any]) -> str:
    """SVG path data in relative coordinates, which are shorter."""
    parts = []
    for line in lines:
        steps = np.diff(np.rint(line).astype(int), axis=0, prepend=[[0, 0]]).tolist()
        parts.append("M{} {}l".format(*steps[0]) + " ".join(f"{x} {y}" for x, y in steps[1:]))
    return "".join(parts)
