"""Bezier paths in screen pixels."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from intellidance.timeline.frame import HEIGHT, Box

Points = NDArray[np.float64]  # rows of (x, y)
Places = NDArray[np.complex128]  # x + iy

UNIT = HEIGHT / 8  # pixels to one of Manim's units
_DASH = 22  # pixels from one to the next
_SHARES = np.linspace(0, 1, 4)[:, None]
_KAPPA = 0.5523  # the handle of a quarter circle
_QUARTER = np.array([(1, 0), (1, _KAPPA), (_KAPPA, 1), (0, 1)])
_TURN = np.array([(0, 1), (-1, 0)])
_CIRCLE = np.concatenate([_QUARTER @ np.linalg.matrix_power(_TURN, n) for n in range(4)])


def places(points: Points | Places) -> Places:
    """All of them in one row."""
    return np.ascontiguousarray(points).view(np.complex128).reshape(-1)


def polyline(corners: ArrayLike, closed: bool = False) -> Points:
    """Straight curves through the corners. Several lines of one length may be given at once."""
    points = np.asarray(corners, dtype=float)
    if closed:
        points = np.concatenate([points, points[..., :1, :]], axis=-2)
    starts, ends = points[..., :-1, None, :], points[..., 1:, None, :]
    return np.reshape(starts + (ends - starts) * _SHARES, (-1, points.shape[-1]))


def ellipse(x: float, y: float, across: float, down: float) -> Points:
    return np.asarray(_CIRCLE * (across, down) + (x, y))


def rounded_box(box: Box, radius: float) -> Points:
    radius = min(radius, box.width / 2, box.height / 2)
    inner = box.grown(-radius, -radius)
    centres = [inner[2:], (inner.left, inner.bottom), inner[:2], (inner.right, inner.top)]
    arcs = radius * _CIRCLE.reshape(4, 4, 2) + np.array(centres)[:, None]
    sides = [polyline([arcs[n, -1], arcs[(n + 1) % 4, 0]]) for n in range(4)]
    return np.concatenate([curve for pair in zip(arcs, sides, strict=True) for curve in pair])


def stretch(line: Points, start: float, end: float) -> Points:
    """The corners of a line between two shares of its length."""
    along = _lengths(line)
    inside = along[(along > start * along[-1]) & (along < end * along[-1])]
    return _along(line, along, np.concatenate([[start * along[-1]], inside, [end * along[-1]]]))


def dashes(line: Points) -> Points:
    along = _lengths(line)
    starts = np.arange(0, along[-1], _DASH)
    ends = np.minimum(starts + 0.45 * _DASH, along[-1])
    return polyline(np.stack([_along(line, along, starts), _along(line, along, ends)], axis=1))


def _lengths(line: Points) -> Points:
    return np.concatenate([[0], np.hypot(*np.diff(line, axis=0).T).cumsum()])


def _along(line: Points, lengths: Points, wanted: Points) -> Points:
    return np.stack([np.interp(wanted, lengths, axis) for axis in line.T], axis=-1)


def badge(label: int, x: float, y: float, radius: float) -> Points:
    """A circle for the positive class, and a diamond of about its area for the negative."""
    if label > 0:
        return ellipse(x, y, radius, radius)
    wide, tall = 1.08 * radius, 1.3 * radius
    return polyline([(x + wide, y), (x, y + tall), (x - wide, y), (x, y - tall)], closed=True)
