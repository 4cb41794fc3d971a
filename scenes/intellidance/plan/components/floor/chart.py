"""From two features in their own units to spots on the floor, and from scores to heights."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import chain, islice
from math import cos, dist, floor, log10, radians, sin, sqrt, tan
from random import Random

import numpy as np

from intellidance.explain.run import Run
from intellidance.motion.cues import Spot
from intellidance.timeline.world import Extent, Grid, Point3

_WIDTH, _DEPTH = 6.9, 3.9  # body heights
_HEIGHT, CEILING = 1.35, 1.8  # of a high score, and of the highest that is drawn
_SHOWN = 220  # examples, where many share their points
_SPACING, _SUNFLOWER = 0.62, 2.39996  # for many on one point; the golden angle
_ABREAST = 0, -0.78, 0.78, -1.5, 1.5  # for a few, each of whom can then have a dancer
_TICKS = 0.65  # nearer to the left edge, a dancer would lean into its figures
_ROOM = 0.58  # between two dancers


class Chart:
    """`true_angles` keeps the learner's own proportions, so that a right angle stays one."""

    def __init__(
        self, run: Run, true_angles: bool = False, x: float = 0, width: float = _WIDTH
    ) -> None:
        self.run, self.points = run, {spot.example: spot for spot in run.trace.spots}
        self._counts = [
            all((spot.x, spot.y)[axis] % 1 == 0 for spot in run.trace.spots) for axis in (0, 1)
        ]
        self.bounds = run.trace.floor.bounds if run.trace.surface else self._round_the_bulk()
        depth = _DEPTH
        if true_angles:
            x0, x1, y0, y1 = self.bounds
            units = [run.trace.own_units(axis, 1) - run.trace.own_units(axis, 0) for axis in (0, 1)]
            aspect = min(max((x1 - x0) / units[0] / ((y1 - y0) / units[1]), 0.8), 2.5)
            width, depth = sqrt(width * depth * aspect), sqrt(width * depth / aspect)
        self.extent: Extent = x - width / 2, x + width / 2, depth / 2, -depth / 2
        high = float(np.quantile([abs(spot.score) for spot in self.points.values()], 0.97))
        high = max(high, self._summit() * _HEIGHT / (0.97 * CEILING))
        self.rise = _HEIGHT / (high or 1)  # body heights to a unit of score

    def _summit(self) -> float:
        """Of a hill or a valley that ends within the floor, and so must be drawn whole."""
        if not (surface := self.run.trace.surface):
            return 0
        inner, whole = surface.scores[1:-1, 1:-1], surface.scores
        tops = (
            (side * inner).max() for side in (1, -1) if (side * inner).max() == (side * whole).max()
        )
        return float(max(tops, default=0))

    def at(self, x: float, y: float) -> Spot:
        (x0, x1, y0, y1), (left, right, front, back) = self.bounds, self.extent
        across, along = (x - x0) / (x1 - x0), (y - y0) / (y1 - y0)
        return round(left + across * (right - left), 3), round(front + along * (back - front), 3)

    def holds(self, spot: Spot) -> bool:
        left, right, front, back = self.extent
        return left <= spot[0] <= right and back <= spot[1] <= front

    @property
    def corners(self) -> list[Point3]:
        left, right, front, back = self.extent
        return [(left, 0, front), (right, 0, front), (right, 0, back), (left, 0, back)]

    def ticks(self, axis: int) -> list[float]:
        """A few round values."""
        low, high = self.bounds[2 * axis : 2 * axis + 2]
        power = 10 ** floor(log10((high - low) / 4))
        step = next(m * power for m in (1, 2, 5, 10) if (high - low) / (m * power) <= 6)
        if self._counts[axis]:
            step = max(step, 1)
        return [n * step for n in range(-floor(-low / step), floor(high / step) + 1)]

    @cached_property
    def sample(self) -> list[int]:
        """The training examples to draw as shapes.

        The staged are mostly hard cases, so they come at no higher a rate than the others.
        """
        examples = [example for example, spot in self.points.items() if spot.split == "train"]
        if self.run.trace.surface:
            return examples
        Random(0).shuffle(examples)  # a file may be sorted by class
        staged = [example for example in examples if example in self.run.trace.staged]
        others = [example for example in examples if example not in staged]
        train = self.run.end.train - sum(not self.run.is_test(e) for e in self.run.trace.excluded)
        rate = min(_SHOWN / train, len(others) / (train - len(staged)) if others else 1, 1)
        return others[: round(rate * (train - len(staged)))] + staged[: round(rate * len(staged))]

    @cached_property
    def spots(self) -> dict[int, Spot]:
        """Examples on one point step aside, within its square and on its side of the straight line.

        They never do where the floor itself has a score.
        """
        exact = {example: self.at(spot.x, spot.y) for example, spot in self.points.items()}
        if self.run.trace.surface:
            return exact
        crowds = defaultdict(list)
        staged = (each for each in self.run.trace.staged if not self.run.is_test(each))
        for example in dict.fromkeys([*self.sample, *staged]):
            if self.holds(exact[example]):
                crowds[exact[example]].append(example)
        corner, next_one = self.at(0, 0), self.at(1, 1)
        squares = (abs(a - b) for a, b in zip(corner, next_one, strict=True))
        reach = [
            min(0.38 * side, 1.5) if whole else 0.3
            for side, whole in zip(squares, self._counts, strict=True)
        ]
        most = max(map(len, crowds.values()))
        spacing = [min(_SPACING, each / sqrt(most)) for each in reach]
        spots: dict[int, Spot] = {}
        for (x, z), examples in crowds.items():
            turns = ((sqrt(n), n * _SUNFLOWER) for n in range(4 * len(examples)))
            around = (
                (round(x + spacing[0] * r * cos(a), 3), round(z + spacing[1] * r * sin(a), 3))
                for r, a in turns
            )
            abreast = [(round(x + dx, 3), z) for dx in _ABREAST if abs(dx) <= reach[0]]
            places = chain(abreast, islice(around, 1, None)) if most <= len(abreast) else around
            free = (s for s in places if self.holds(s) and self._side(s) * self._side((x, z)) >= 0)
            spots |= {example: next(free, (x, z)) for example in examples}
        return spots

    @property
    def is_spread(self) -> bool:
        """Whether any example has stepped aside from its point."""
        exact = ((spot, self.points[example]) for example, spot in self.spots.items())
        return any(spot != self.at(point.x, point.y) for spot, point in exact)

    def _round_the_bulk(self) -> tuple[float, float, float, float]:
        """Bounds that leave out the odd far point, so that the rest do not huddle in a corner."""
        ends: list[float] = []
        for axis, whole in enumerate(self._counts):
            values = [(s.x, s.y)[axis] for s in self.points.values() if s.split == "train"]
            low, high = np.quantile(values, (0.012, 0.988), method="nearest").tolist()
            low, high = (low, high) if low < high else (min(values), max(values))
            margin = max(0.5 * whole, 0.08 * (high - low)) or 1.0
            ends += [low - margin, high + margin]
        return ends[0], ends[1], ends[2], ends[3]

    def point(self, example: int) -> Point3:
        """At the height of its final score."""
        x, z = self.spots[example]
        return x, round(self.rise * self.points[example].score, 3), z

    @property
    def straight_line(self) -> tuple[Point3, ...]:
        """The trace's best line, from edge to edge of the floor."""
        ends = []
        for (x0, _, z0), (x1, _, z1) in zip(
            self.corners, self.corners[1:] + self.corners[:1], strict=True
        ):
            a, b = self._side((x0, z0)), self._side((x1, z1))
            if (a > 0) != (b > 0):
                ends.append((x0 + (x1 - x0) * a / (a - b), 0.0, z0 + (z1 - z0) * a / (a - b)))
        return tuple(ends)

    @cached_property
    def heights(self) -> Grid | None:
        surface = self.run.trace.surface
        return Grid.of(self.rise * surface.scores) if surface else None

    def apart(
        self, examples: Iterable[int], most: int, yaws: tuple[float, ...] = (0,), pitch: float = 21
    ) -> list[int]:
        """The first few who have room to dance, and whom nothing hides from these directions."""
        chosen: list[int] = []
        room = 0.72 if self.heights else 0.55  # on hills they dance in unison, with long lines
        for example in filter(self.spots.__contains__, examples):
            point = self.point(example)
            if (
                len(chosen) < most
                and abs(point[1]) <= CEILING
                and point[0] > self.extent[0] + _TICKS
                and all(
                    self._in_sight(point, yaw, pitch)
                    and all(_clear(point, self.point(e), yaw, room) for e in chosen)
                    for yaw in yaws
                )
            ):
                chosen.append(example)
        return chosen

    def _in_sight(self, point: Point3, yaw: float, pitch: float) -> bool:
        """Whether a ray from the feet to a camera some way above clears the surface."""
        if not (yaw and self.heights):
            return True
        heights, (left, right, front, back) = self.heights.values, self.extent
        for far in np.arange(0.5, 6, 0.25):
            x, z = point[0] + far * sin(radians(yaw)), point[2] + far * cos(radians(yaw))
            row = round((z - front) / (back - front) * (len(heights) - 1))
            column = round((x - left) / (right - left) * (heights.shape[1] - 1))
            if (
                self.holds((x, z))
                and min(heights[row, column], CEILING) > point[1] + 0.12 + tan(radians(pitch)) * far
            ):
                return False
        return True

    def _side(self, spot: Spot) -> float:
        (x0, x1, y0, y1), (left, right, front, back) = self.bounds, self.extent
        x = x0 + (spot[0] - left) / (right - left) * (x1 - x0)
        y = y0 + (spot[1] - front) / (back - front) * (y1 - y0)
        a, b, c = self.run.trace.floor.line
        return a * x + b * y + c


def _clear(a: Point3, b: Point3, yaw: float, room: float) -> bool:
    """From above, depth parts two dancers; from the side, only the farther being higher does."""
    across = abs((a[0] - b[0]) * cos(radians(yaw)) - (a[2] - b[2]) * sin(radians(yaw)))
    if dist(a[::2], b[::2]) < _ROOM:
        return False
    return across > room or (
        (a[1] - b[1]) * np.sign(b[2] - a[2]) > 1.5 if yaw else abs(a[2] - b[2]) > 1.2
    )
