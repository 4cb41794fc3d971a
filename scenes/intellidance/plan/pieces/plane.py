"""Two plain features as a patch of floor, and a straight line across it."""

from itertools import pairwise, product
from math import hypot

import numpy as np

from intellidance.motion.cues import Spot
from perceptron_core.trace.events import Flat

ACROSS, NEAR, FAR = 3.2, 1.05, -3.3
_INSET = 0.3
_ELBOW_ROOM = 0.42, 0.9  # across and in depth, so that nobody is hidden
_SHIFTS = sorted(product(np.linspace(-1.4, 1.4, 21), repeat=2), key=lambda shift: hypot(*shift))


class Plane:
    """The flat view laid on the floor, each axis stretched to fit the dancers."""

    def __init__(self, flat: Flat, cast: list[int]) -> None:
        self._flat = flat
        points = np.array([flat.points[example] for example in cast])
        self._middle = (points.max(axis=0) + points.min(axis=0)) / 2
        # Few distinct values mean crowds on each, which need more room at the edges.
        across, back = (_INSET + 1.6 / len(set(values)) for values in points.T)
        room = np.array([2 * (ACROSS - across), FAR - NEAR + 1.4 * back])
        self._unit = np.where(np.ptp(points, axis=0), np.ptp(points, axis=0), 1) / room
        self._centre = np.array([0, (NEAR + FAR) / 2])
        self.spots: dict[int, Spot] = {}
        for example, point in zip(cast, points, strict=True):
            x, z = map(float, self._centre + (point - self._middle) / self._unit)
            self.spots[example] = self._free((x, z), self.guess(example))

    def ticks(self, axis: int) -> dict[float, float]:
        """The least and the greatest value on an axis, each with its place along it."""
        values = [self._flat.points[example][axis] for example in self.spots]
        place = (np.array([min(values), max(values)]) - self._middle[axis]) / self._unit[axis]
        return dict(
            zip((min(values), max(values)), (place + self._centre[axis]).tolist(), strict=True)
        )

    def guess(self, example: int) -> int:
        (a, b, c), (x, y) = self._flat.line, self._flat.points[example]
        return 1 if a * x + b * y + c > 0 else -1

    def _height(self, spot: Spot) -> float:
        """Above 0 on the line's positive side."""
        point = self._middle + (spot - self._centre) * self._unit
        return float(point @ self._flat.line[:2] + self._flat.line[2])

    def _free(self, wanted: Spot, side: int) -> Spot:
        """Dancers on one point make room for each other, but never across the line."""
        for across, back in _SHIFTS:
            x, z = spot = round(float(wanted[0] + across), 3), round(float(wanted[1] + back), 3)
            room = (
                hypot((x - other[0]) / _ELBOW_ROOM[0], (z - other[1]) / _ELBOW_ROOM[1]) > 0.99
                for other in self.spots.values()
            )
            inside = abs(x) < ACROSS - 0.15 and FAR + 0.15 < z < NEAR - 0.15
            if inside and all(room) and (self._height(spot) > 0) == (side > 0):
                return spot
        return wanted

    def side(self, label: int) -> list[Spot]:
        """The corners of the floor that the line gives to a class."""
        corners = [(-ACROSS, NEAR), (ACROSS, NEAR), (ACROSS, FAR), (-ACROSS, FAR)]
        kept = []
        for p, q in pairwise([*corners, corners[0]]):
            here, there = self._height(p), self._height(q)
            if (here > 0) == (label > 0):
                kept.append(p)
            if (here > 0) != (there > 0):
                share = here / (here - there)
                kept.append((p[0] + share * (q[0] - p[0]), p[1] + share * (q[1] - p[1])))
        return kept
