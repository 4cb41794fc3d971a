"""Eyes, brows, nose, lips and ear, which show where a dancer is looking."""

from typing import NamedTuple

import numpy as np

from intellidance.stage.drawing.anatomy import JUST, Anatomy, Axes, Patch, twice
from intellidance.stage.drawing.head import head_depth
from intellidance.stage.drawing.solids import (
    Curves,
    Numbers,
    Points,
    anticlockwise,
    dot,
    ellipsoid,
    flat,
    heading,
    lens,
    ramp,
)


class Gaze(NamedTuple):
    """For the left eye and then the right."""

    outward: Numbers  # from -1 to 1
    openness: Numbers


class Feature(NamedTuple):
    """A place on the face and its axes, which shrink to nothing as it goes round the head."""

    middle: Points
    outward: Points
    up: Points

    @classmethod
    def on(cls, head: Axes, out: float, up: float, ahead: float) -> "Feature":
        turn = 28 * out
        seen = ramp(head.way(np.sin(turn), 8 * up, np.cos(turn))[:, 2], 0.0, 0.3)
        outward = (
            np.cos(turn) * flat(head.left)
            + 0.05 * turn * flat(head.up)
            - np.sin(turn) * _level(head)
        )
        return cls(flat(head.at(out, up, ahead)), outward * seen, flat(head.up) * seen)

    def lens(
        self,
        start: Numbers | float,
        end: Numbers | float,
        low: Numbers | float,
        high: Numbers | float,
    ) -> Curves:
        first, last = (self.middle + share * self.outward for share in (start, end))
        return lens(first, last, low * self.up, high * self.up)

    def disc(self, wide: float, tall: Numbers) -> Curves:
        half, up = wide * self.outward, 4 / 3 * tall * self.up
        start, end = self.middle - half, self.middle + half
        return anticlockwise(start, start - up, end - up, end, end, end + up, start + up, start)


def _level(head: Axes) -> Points:
    """Straight ahead, with most of a nod left out: it would look like a change of expression."""
    ahead, up = flat(head.ahead), heading(flat(head.up))
    return np.asarray(ahead - 0.75 * up * (ahead * up.conj()).real)


def gaze(figure: Anatomy, earlier: Anatomy) -> Gaze:
    """Eyes go further than the head has turned, lead it as it turns, and drop as it bows."""
    head = figure.head
    turned = 1.9 * dot(head.ahead, figure.chest.left) - 2.2 * dot(earlier.head.ahead, head.left)
    left = np.tanh(turned[:, 0])
    bowed = ramp(-dot(head.ahead, figure.chest.up)[:, 0], 0.12, 0.5)
    return Gaze(np.concatenate([left, -left]), twice(1 - 0.6 * bowed))


def features(figure: Anatomy, earlier: Anatomy) -> list[Patch]:
    head, depth = figure.head, head_depth(figure) + JUST / 2
    sides, (looking, openness) = head.sides(), gaze(figure, earlier)
    eye, brow = Feature.on(sides, 0.0172, -0.004, 0.0355), Feature.on(sides, 0.018, 0.0085, 0.0365)
    lid = 0.0056 * openness
    iris = eye._replace(middle=eye.middle + 0.0032 * looking * eye.outward + 0.0007 * eye.up)
    dark = [
        iris.disc(0.0043, 0.0036 * openness),
        eye.lens(-0.0082, 0.0108, lid - 0.0016, lid + 0.0018),
        brow._replace(outward=brow.outward - 0.1 * brow.up).lens(-0.0088, 0.0098, 0.0022, 0.0046),
    ]
    nostrils = Feature.on(head, 0, -0.0185, 0.044).lens(-0.0056, 0.0056, -0.0038, -0.0006)
    side = head.left[:, 2:]
    size = ramp(np.abs(side), 0.1, 0.5)
    ear = ellipsoid(
        head.at(0.039 * np.sign(side), -0.007, 0.0),
        size * head.way(0, 0.0105, -0.002),
        size * 0.0062 * head.ahead,
    )
    return [
        Patch("whites", [eye.lens(-0.0078, 0.0082, -0.0038 * openness, lid)], depth, inner=True),
        Patch("lashes", dark, depth + JUST / 10, inner=True),
        Patch("lips", [_lips(sides)], depth, inner=True),
        Patch("skin", [ear.outline(), nostrils, _nose(head)], depth + JUST, 0.35, inner=True),
    ]


def _nose(head: Axes) -> Curves:
    """The shaded side of the nose, which has no width from straight ahead."""
    out = ramp(head.ahead[:, 2:], 0.1, 0.5)
    line = (0.0, 0.0), (-0.012, 0.003), (-0.023, 0.016), (-0.0205, -0.002)
    return anticlockwise(*(flat(head.at(0, up * out, 0.042 + ahead * out)) for up, ahead in line))


def _lips(sides: Axes) -> Curves:
    """Half a mouth on each side, so that it shows in profile, with its corner a little lifted."""
    seen = ramp(sides.way(0.45, -0.2, 0.87)[:, 2], -0.15, 0.15)
    parting, up = flat(sides.at(0, -0.0305, 0.0408)), seen * flat(sides.up)
    out = seen * (0.0102 * flat(sides.left) - 0.0065 * _level(sides))
    lower, upper, corner = parting - 0.0036 * up, parting + 0.0018 * up, parting + out + 0.001 * up
    below = lower - 0.1 * out, lower + 0.5 * out, corner - 0.25 * out - 0.0025 * up, corner
    return anticlockwise(
        *below, corner, corner - 0.4 * out, upper + 0.35 * out + 0.002 * up, upper - 0.1 * out
    )
