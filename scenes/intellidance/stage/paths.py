"""Bezier paths in screen pixels, and the plain Manim mobjects that show them."""

from functools import lru_cache
from typing import TypeVar

import numpy as np
from manim import DOWN, CapStyleType, LineJointType, ManimColor, VMobject
from numpy.typing import ArrayLike, NDArray

from intellidance.plan.props import HEIGHT, WIDTH

Points = NDArray[np.float64]
_Path = TypeVar("_Path", bound=VMobject)

UNIT = HEIGHT / 8  # pixels to one of Manim's units
_KAPPA = 0.5523  # the handle of a quarter circle
_QUARTER = np.array([(1, 0), (1, _KAPPA), (_KAPPA, 1), (0, 1)])
_TURN = np.array([(0, 1), (-1, 0)])
_CIRCLE = np.concatenate([_QUARTER @ np.linalg.matrix_power(_TURN, n) for n in range(4)])


def to_manim(pixels: Points) -> Points:
    points = np.zeros((*pixels.shape[:-1], 3))
    points[..., 0] = (pixels[..., 0] - WIDTH / 2) / UNIT
    points[..., 1] = (HEIGHT / 2 - pixels[..., 1]) / UNIT
    return points


def polyline(corners: ArrayLike, closed: bool = False) -> Points:
    points = np.asarray(corners, dtype=float)
    if closed:
        points = np.concatenate([points, points[:1]])
    shares = np.linspace(0, 1, 4)[:, None]
    return np.reshape(points[:-1, None] * (1 - shares) + points[1:, None] * shares, (-1, 2))


def ellipse(x: float, y: float, across: float, down: float) -> Points:
    return np.asarray(_CIRCLE * (across, down) + (x, y))


def capsule(left: float, top: float, right: float, bottom: float) -> Points:
    radius, y = (bottom - top) / 2, (top + bottom) / 2
    west = ellipse(left + radius, y, radius, radius)[4:12]
    east = np.roll(ellipse(right - radius, y, radius, radius), 4, axis=0)[:8]
    return np.concatenate(
        [east, polyline([east[-1], west[0]]), west, polyline([west[-1], east[0]])]
    )


def badge(label: int, x: float, y: float, radius: float) -> Points:
    """A circle for the positive class, and a diamond of about its area for the negative."""
    if label > 0:
        return ellipse(x, y, radius, radius)
    wide, tall = 1.08 * radius, 1.3 * radius
    return polyline([(x + wide, y), (x, y + tall), (x - wide, y), (x, y - tall)], closed=True)


@lru_cache(maxsize=4096)
def rgba(colour: str, opacity: float = 1.0) -> Points:
    return np.array([ManimColor(colour).to_rgba_with_alpha(opacity)])


def rounded(path: _Path) -> _Path:
    path.cap_style, path.joint_type = CapStyleType.ROUND, LineJointType.ROUND
    return path


def blank() -> VMobject:
    """A path with no fill and no stroke; several fill colours run from top to bottom."""
    return rounded(VMobject(stroke_width=0, sheen_direction=DOWN))


def filled(pixels: Points, colours: Points) -> VMobject:
    path = blank()
    path.points, path.fill_rgbas = to_manim(pixels), colours
    return path


def stroke_width(pixels: float) -> float:
    """Manim strokes in hundredths of its unit."""
    return 100 * pixels / UNIT
