"""Standing on two plain features the classes mix; at their kernel scores they may part."""

from itertools import pairwise
from math import dist, hypot

import numpy as np

from intellidance.motion.cues import Spot
from intellidance.plan.pieces import lineup
from intellidance.plan.pieces.lettering import class_label, fitted
from intellidance.plan.pieces.lineup import Lineup
from intellidance.plan.props import CLASS_INKS, WIDTH, Patch, Stroke, Text
from intellidance.plan.show import DIM, Show
from intellidance.plan.view import View
from perceptron_core.trace.events import Flat

VIEW = View(scale=235, floor=800, distance=10, eye=3.6)
_ACROSS, _NEAR, _FAR = 2.35, 0.9, -2.0  # the patch of floor that is the plane
_INSET, _ELBOW_ROOM = 0.25, 0.4


def dimensions(show: Show) -> None:
    story, cast, end = show.story, show.casting.train, show.story.end
    flat = story.trace.all(Flat)[0]
    plane = _Plane(flat, cast)
    facts = {"wrong": flat.wrong, "train": end.train, "correct": end.train_correct}

    # They stand still on the floor's two axes, each on the shape of their true class.
    show.begin("dimensions", VIEW)
    show.kicker()
    show.idea("dimensions.flat_idea")
    show.leave(show.machine)
    _axes(show, flat)
    for example, spot in plane.spots.items():
        arrival = show.go(show.dancers[example], spot, then="clump")
        show.put("flat", _footprint(spot, story.label(example)), min(arrival, 3))
    for label in CLASS_INKS:
        text = Text(story.classes[label], (WIDTH / 2 + 220 * label, 230), 34, bold=True)
        class_label(show, "flat", label, text, 2, hollow=True)
    show.say("dimensions.ask")
    show.say("dimensions.flat")
    show.cut("dimensions.standing", 4, None, x=flat.axes[0], y=flat.axes[1])

    # The best line, and those whom it leaves on the wrong side.
    show.idea("dimensions.mixed_idea" if flat.wrong else "dimensions.separable_idea")
    for label, ink in CLASS_INKS.items():
        if side := plane.side(label):
            half = tuple(map(VIEW.above, side))
            show.put("flat", Patch((half,), ink=ink, opacity=0.16, layer="floor"), 0.8)
    if edge := [corner for corner in plane.side(1) if corner in plane.side(-1)]:
        line = Stroke(tuple(map(VIEW.above, edge)), 5, drawn=0, layer="floor")
        show.change(show.put("flat", line), "drawn", 1, 0.3, 1)
    if flat.wrong:
        for example in cast:
            stranded = plane.guess(example) != story.label(example)
            show.turn(show.dancers[example], 2, light=1 if stranded else DIM, pool=stranded)
    tally = Text(show.script.text("dimensions.tally", **facts), (WIDTH / 2, 310), 52, bold=True)
    show.put("flat", fitted(tally, 1600), 2)
    outcome = "separable" if not flat.wrong else "best" if flat.best else "found"
    show.say(f"dimensions.{outcome}", 0.5, **facts)
    show.cut("dimensions.dividing", 4, None, **facts)

    # They dance, and move to their scores.
    show.strike("flat")
    show.frame(lineup.VIEW)
    show.idea("dimensions.rich_idea")
    for example in cast:
        show.turn(show.dancers[example], pool=0)
    scores = Lineup(show, cast)
    at = scores.gather()
    scores.plot(1.5)
    scores.divide(2.5)
    scores.name_sides(2.5)
    show.say("dimensions.rich")
    wrong = end.train - end.train_correct
    outcome = "parted" if not wrong else "better" if wrong < flat.wrong else "no_better"
    show.say(f"dimensions.{outcome}", at, wrong=wrong, train=end.train)
    show.cut("dimensions.parting", at + 2, None, **facts)


class _Plane:
    """The flat view laid on the floor, each axis stretched to fit the dancers."""

    def __init__(self, flat: Flat, cast: list[int]) -> None:
        self._flat = flat
        points = np.array([flat.points[example] for example in cast])
        self._middle = (points.max(axis=0) + points.min(axis=0)) / 2
        room = np.array([2 * (_ACROSS - _INSET), _FAR - _NEAR + 2 * _INSET])
        self._unit = np.where(np.ptp(points, axis=0), np.ptp(points, axis=0), 1) / room
        self._centre = np.array([0, (_NEAR + _FAR) / 2])
        self.spots: dict[int, Spot] = {}
        for example, point in zip(cast, points, strict=True):
            self.spots[example] = self._free(self._centre + (point - self._middle) / self._unit)

    def guess(self, example: int) -> int:
        (a, b, c), (x, y) = self._flat.line, self._flat.points[example]
        return 1 if a * x + b * y + c > 0 else -1

    def _height(self, spot: Spot) -> float:
        """Above 0 on the line's positive side."""
        point = self._middle + (spot - self._centre) * self._unit
        return float(point @ self._flat.line[:2] + self._flat.line[2])

    def _free(self, wanted: np.ndarray) -> Spot:
        """Dancers on one point make room along the line, so that none changes sides."""
        a, b = self._flat.line[:2] * self._unit
        along = np.array([-b, a]) / hypot(a, b) if a or b else np.array([1, 0])
        shifts = sorted(np.linspace(-1.5, 1.5, 31), key=abs)
        spots = [
            (round(float(x), 3), round(float(z), 3)) for x, z in wanted + np.outer(shifts, along)
        ]
        inside = [(x, z) for x, z in spots if abs(x) <= _ACROSS and _FAR <= z <= _NEAR]

        def room(spot: Spot) -> float:
            return min([_ELBOW_ROOM, *(dist(spot, other) for other in self.spots.values())])

        return max(inside, key=room)

    def side(self, label: int) -> list[Spot]:
        """The corners of the floor that the line gives to a class."""
        corners = [(-_ACROSS, _NEAR), (_ACROSS, _NEAR), (_ACROSS, _FAR), (-_ACROSS, _FAR)]
        kept = []
        for p, q in pairwise([*corners, corners[0]]):
            here, there = self._height(p), self._height(q)
            if (here > 0) == (label > 0):
                kept.append(p)
            if (here > 0) != (there > 0):
                share = here / (here - there)
                kept.append((p[0] + share * (q[0] - p[0]), p[1] + share * (q[1] - p[1])))
        return kept


def _axes(show: Show, flat: Flat) -> None:
    far, corner, right = map(VIEW.above, ((-_ACROSS, _FAR), (-_ACROSS, _NEAR), (_ACROSS, _NEAR)))
    show.put("flat", Stroke((far, corner, right), 3, ink="muted", layer="floor"), 1.5)
    across = Text(f"{flat.axes[0]} →", (WIDTH / 2, corner[1] + 44), 30, ink="muted")
    back = Text(f"↑ {flat.axes[1]}", (far[0] - 75, far[1] + 10), 30, "right", ink="muted")
    show.put("flat", fitted(across, 1200), 1.5)
    show.put("flat", fitted(back, back.at[0] - 100), 1.5)


def _footprint(spot: Spot, label: int) -> Stroke:
    sides, radius = (24, 0.17) if label > 0 else (4, 0.22)
    angles = np.linspace(0, 2 * np.pi, sides + 1)
    ring = ((spot[0] + radius * np.cos(t), spot[1] + radius * np.sin(t)) for t in angles)
    return Stroke(tuple(map(VIEW.above, ring)), 5, ink=CLASS_INKS[label], layer="floor")
