"""What only the machine has: a visor with two lights for eyes, and a belt with a line of light."""

import numpy as np

from intellidance.stage.drawing.anatomy import JUST, Anatomy, Axes, Patch
from intellidance.stage.drawing.face import Feature, gaze
from intellidance.stage.drawing.head import head_depth
from intellidance.stage.drawing.solids import Curves, flat, ramp


def lights(figure: Anatomy, earlier: Anatomy) -> list[Patch]:
    head, waist = figure.head, figure.waist
    face = head_depth(figure) + 2 * JUST
    belt = np.maximum(figure["CHEST"], figure["PELVIS"])[:, 2] + JUST
    looking, openness = gaze(figure, earlier)
    eyes = Feature.on(head.sides(), 0.016, 0, 0.04)
    eyes = eyes._replace(middle=eyes.middle + 0.004 * looking * eyes.outward)
    return [
        Patch("lashes", [_band(head, 0.042, 0.046, 1.55, 0.0115)], face, inner=True),
        Patch("glow", [eyes.disc(0.0085, 0.0052 * openness)], face + JUST, inner=True),
        Patch("lashes", [_band(waist, 0.056, 0.04, 9, 0.011)], belt, inner=True),
        Patch("glow", [_band(waist, 0.056, 0.04, 9, 0.0034)], belt + JUST, inner=True),
    ]


def _band(part: Axes, wide: float, deep: float, reach: float, half_height: float) -> Curves:
    """What is in view of a ring, to `reach` radians on each side of the part's front."""
    nearest = np.arctan2(deep * part.left[:, 2:], wide * part.ahead[:, 2:])
    start, end = (np.clip(a, nearest - np.pi / 2, nearest + np.pi / 2) for a in (-reach, reach))
    handle = 4 / 3 * np.tan((end - start) / 4)
    angles = np.exp(1j * np.hstack([start, start, end, end]))
    ring = angles * (1 + 1j * handle * np.array([0, 1, -1, 0]))
    left, ahead = flat(part.left)[:, None], flat(part.ahead)[:, None]
    arc = flat(part.origin)[:, None] + wide * ring.imag * left + deep * ring.real * ahead
    up = half_height * flat(part.up)[:, None] * ramp(end - start, 0, 0.5)
    low, high = arc - up, arc[:, ::-1] + up
    ends = [np.linspace(a[:, -1], b[:, 0], 4, axis=1) for a, b in ((low, high), (high, low))]
    return np.concatenate([low, ends[0], high, ends[1]], axis=1)
