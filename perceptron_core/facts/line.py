"""The straight line that leaves the fewest points of a plane on the wrong side."""

import numpy as np

from perceptron_core.kernels.items import Floats
from perceptron_core.trace.events import EXHAUSTIVE

_APART = 1e-9  # closer directions and positions differ only by rounding


class LineSearch:
    """Works on the distinct points, scaled to the unit square, with each one's net class count."""

    def __init__(self, points: Floats, labels: Floats) -> None:
        distinct, which = np.unique(points[:, 0] + 1j * points[:, 1], return_inverse=True)
        self._corner = points.min(axis=0)
        self._span = np.where(np.ptp(points, axis=0) > 0, np.ptp(points, axis=0), 1)
        self._points = (np.column_stack([distinct.real, distinct.imag]) - self._corner) / self._span
        self._net = np.bincount(which, labels)  # positives less negatives
        self._positives = int((labels > 0).sum())
        self.exhaustive = len(distinct) <= EXHAUSTIVE

    def rough_errors(self) -> int:
        """The errors of the best line in a few directions."""
        return min(self._cut(angle)[0] for angle in _even_angles(16))

    def best_line(self) -> tuple[float, float, float]:
        """(a, b, c), positive where ax + by + c > 0. In the unit square (a, b) has length 1."""
        angles = _even_angles(360 if len(self._net) < 20_000 else 72)
        if self.exhaustive and len(self._net) > 1:
            angles += map(self._turn_about, range(len(self._net)))
        (_, _, offset), angle = min((self._cut(angle), angle) for angle in angles)
        a, b = normal = np.array([np.cos(angle), np.sin(angle)]) / self._span
        return float(a), float(b), float(-offset - normal @ self._corner)

    def _cut(self, angle: float) -> tuple[int, float, float]:
        """The best line that faces this way: its errors, minus its clearance, and its offset."""
        along = self._points @ (np.cos(angle), np.sin(angle))
        order = np.argsort(along, kind="stable")
        along = along[order]
        edges = np.concatenate([along[:1] - 0.1, along, along[-1:] + 0.1])
        gaps = np.diff(edges)
        gained = self._net.sum() - np.append(0, np.cumsum(self._net[order]))
        gained[gaps < _APART**1.5] = -np.inf
        clearance = np.where(gained == gained.max(), gaps, -1)
        clearance[[0, -1]] = np.minimum(clearance[[0, -1]], 0)  # prefer a line among the points
        best = int(clearance.argmax())
        return self._positives - int(gained[best]), -clearance[best], edges[best] + gaps[best] / 2

    def _turn_about(self, pivot: int) -> float:
        """Of the lines through a point, the direction of the one that best separates the rest."""
        offsets = np.delete(self._points, pivot, axis=0) - self._points[pivot]
        net = np.delete(self._net, pivot)
        bearings = np.arctan2(offsets[:, 1], offsets[:, 0]) % (2 * np.pi)
        # A point leaves the left side as the line's head passes it, and enters as its tail does.
        tails = np.where(bearings < np.pi, bearings + np.pi, bearings - np.pi)
        crossings = np.concatenate([bearings, tails])
        order = np.argsort(crossings, kind="stable")
        crossings = crossings[order]
        left = net[bearings < np.pi].sum() + np.cumsum(np.concatenate([-net, net])[order])
        room = np.diff(crossings, append=crossings[0] + 2 * np.pi)
        left[room < _APART] = -np.inf
        best = int(np.where(left == left.max(), room, -1).argmax())
        return float(crossings[best] + room[best] / 2 + np.pi / 2)


def _even_angles(count: int) -> list[float]:
    return [2 * np.pi * step / count for step in range(count)]
