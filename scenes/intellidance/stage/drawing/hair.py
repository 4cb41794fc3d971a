"""Hairstyles: the halves of the scalp that hair covers, and whatever stands out from it."""

from collections.abc import Callable, Sequence

import numpy as np

from intellidance.stage.costumes import Hair
from intellidance.stage.drawing.anatomy import Axes
from intellidance.stage.drawing.solids import Curves, Oval, ball
from intellidance.stage.drawing.sweeps import Sweep

Poles = tuple[tuple[float, float, float], ...]  # left, up, ahead

DOWN = np.array([0.0, -1.0, 0.0])
PARTED: Poles = ((0.36, 0.72, -0.59), (-0.36, 0.72, -0.59), (0, 0.48, -0.88))
SWEPT: Poles = ((0.25, 0.86, -0.44), (-0.4, 0.62, -0.68), (0, 0.48, -0.88))
BACK: Poles = ((0, 0.82, -0.57), (0, 0.48, -0.88))


def curls(head: Axes) -> Oval:
    return head.oval(0.025, -0.017, 0.061, 0.057, 0.057)


def _ponytail(head: Axes) -> list[Sweep]:
    root, crest = head.at(0, 0.04, -0.044), head.at(0, 0.043, -0.066)
    fall = crest + head.way(0, -0.008, -0.012)
    tail = Sweep(
        ball(crest, 0.0125),
        ball(fall + 0.022 * DOWN, 0.029),
        ball(crest + 0.06 * DOWN, 0.012),
        ball(fall + 0.1 * DOWN, 0.002),
    )
    return [Sweep(ball(root, 0.009), ball(crest, 0.0125)), tail]


def _crest(head: Axes) -> list[Sweep]:
    handles = head.oval(0.032, -0.04, 0.03, 0.034, 0.026), ball(head.at(0, 0.036, -0.07), 0.013)
    return [
        Sweep(
            head.oval(0.016, -0.006, 0.036, 0.042, 0.043),
            *handles,
            ball(head.at(0, 0.046, -0.1), 0.002),
        )
    ]


STYLES: dict[Hair, tuple[Poles, Callable[[Axes], Sequence[Curves | Sweep]]]] = {
    "bun": (PARTED, lambda head: [head.oval(0.052, -0.043, 0.025, 0.023, 0.023).outline()]),
    "topknot": (BACK, lambda head: [head.oval(0.072, -0.018, 0.024, 0.02, 0.024).outline()]),
    "chignon": (SWEPT, lambda head: [head.oval(-0.008, -0.054, 0.031, 0.024, 0.023).outline()]),
    "curls": (BACK, lambda head: [curls(head).outline()]),
    "ponytail": (SWEPT, _ponytail),
    "crop": (SWEPT, lambda head: []),
    "crest": (BACK, _crest),
}
