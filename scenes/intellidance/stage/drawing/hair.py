"""Hairstyles: the halves of the scalp that hair covers, and whatever stands out from it."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from intellidance.stage.costumes import Hair
from intellidance.stage.drawing.anatomy import DOWN, Anatomy, trailing
from intellidance.stage.drawing.solids import Curves, Oval, ball, dot, unit
from intellidance.stage.drawing.sweeps import Sweep

Poles = tuple[tuple[float, float, float], ...]  # left, up, ahead
Loose = Callable[[Anatomy, Anatomy], Sequence[Curves | Sweep]]  # given the figure now and earlier

_REACH = 0.11  # how far the head must just have moved for the hair to stream
PARTED: Poles = ((0.36, 0.72, -0.59), (-0.36, 0.72, -0.59), (0, 0.36, -0.93))
SWEPT: Poles = ((0.25, 0.86, -0.44), (-0.4, 0.62, -0.68), (0, 0.36, -0.93))
BACK: Poles = ((0, 0.82, -0.57), (0, 0.36, -0.93))


def curls(figure: Anatomy, earlier: Anatomy) -> Oval:
    head = figure.head
    bounce = 0.006 * trailing(earlier.head.origin, head.origin, _REACH)
    return head._replace(origin=head.origin + bounce).oval(0.025, -0.017, 0.061, 0.057, 0.057)


def _tail(figure: Anatomy, earlier: Anatomy, up: float, length: float) -> list[Sweep]:
    """It springs from the back of the head, hangs, and streams the more towards its tip."""
    head, before = figure.head, earlier.head
    root, crest = head.at(0, up, -0.044), head.at(0, up + 0.003, -0.064)
    # Measured well behind the head, so that a turn flings it out as well as back.
    wind = trailing(before.at(0, up, -0.09), head.at(0, up, -0.09), _REACH)
    swung = before.ahead - head.ahead
    wind -= np.tanh(dot(swung, swung)) * head.ahead
    first = crest + 0.22 * length * unit(DOWN - 0.9 * head.ahead + 0.6 * wind)
    middle = first + 0.28 * length * unit(DOWN + 1.1 * wind)
    late = middle + 0.25 * length * unit(DOWN + 0.2 * head.ahead + 1.6 * wind)
    tip = late + 0.25 * length * unit(DOWN - 0.35 * head.ahead + 2.6 * wind)
    locks = zip(
        figure.off_the_floor(np.array([crest, first, middle, late, tip])),
        (0.0115, 0.021, 0.0175, 0.01, 0.0015),
        strict=True,
    )
    return [
        Sweep(ball(root - 0.008 * head.up, 0.016), ball(crest, 0.0115)),
        Sweep(*(ball(*lock) for lock in locks)),
    ]


def _crest(figure: Anatomy, _: Anatomy) -> list[Sweep]:
    head = figure.head
    handles = head.oval(0.032, -0.04, 0.03, 0.034, 0.026), ball(head.at(0, 0.036, -0.07), 0.013)
    return [
        Sweep(
            head.oval(0.016, -0.006, 0.036, 0.042, 0.043),
            *handles,
            ball(head.at(0, 0.046, -0.1), 0.002),
        )
    ]


def _knot(*oval: float) -> Loose:
    return lambda figure, _: [figure.head.oval(*oval).outline()]


STYLES: dict[Hair, tuple[Poles, Loose]] = {
    "bun": (PARTED, _knot(0.052, -0.043, 0.025, 0.023, 0.023)),
    "topknot": (BACK, _knot(0.072, -0.018, 0.024, 0.02, 0.024)),
    "chignon": (SWEPT, _knot(-0.008, -0.054, 0.031, 0.024, 0.023)),
    "curls": (BACK, lambda figure, earlier: [curls(figure, earlier).outline()]),
    "ponytail": (SWEPT, partial(_tail, up=0.04, length=0.15)),
    "plait": (PARTED, partial(_tail, up=-0.004, length=0.17)),
    "crop": (SWEPT, lambda *_: []),
    "crest": (BACK, _crest),
}
