"""Collects contours as cubic Bezier curves."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Outline: TypeAlias = NDArray[np.float64]  # (4 * curves, 2)
Point: TypeAlias = tuple[float, float]


class Pen:
    """The pen protocol of fontTools, which HarfBuzz draws with."""

    def __init__(self) -> None:
        self._points: list[complex] = []
        self._start = self._at = 0j

    def moveTo(self, point: Point) -> None:
        self._start = self._at = complex(*point)

    def lineTo(self, point: Point) -> None:
        end = complex(*point)
        self._curve((2 * self._at + end) / 3, (self._at + 2 * end) / 3, end)

    def qCurveTo(self, control: Point, point: Point) -> None:
        pull, end = 2 * complex(*control), complex(*point)
        self._curve((self._at + pull) / 3, (end + pull) / 3, end)

    def curveTo(self, first: Point, second: Point, point: Point) -> None:
        self._curve(complex(*first), complex(*second), complex(*point))

    def closePath(self) -> None:
        if self._at != self._start:
            self.lineTo((self._start.real, self._start.imag))

    def _curve(self, first: complex, second: complex, end: complex) -> None:
        self._points += [self._at, first, second, end]
        self._at = end

    def outline(self) -> Outline:
        return np.array(self._points, complex).view(np.float64).reshape(-1, 2)
