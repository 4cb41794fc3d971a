"""The face and the hair, which show where a dancer is looking."""

from collections.abc import Callable

import numpy as np

from intellidance.stage.costumes import Costume, Hair
from intellidance.stage.drawing.figure import JUST, Axes, Figure, Piece
from intellidance.stage.drawing.solids import Curves, Sweep, ball, flat, hemisphere, lens, ramp

DOWN = np.array([0.0, -1.0, 0.0])


def head(figure: Figure, costume: Costume) -> list[Piece]:
    axes = figure.head
    skull = axes.oval(0.008, -0.002, 0.0405, 0.047, 0.046)
    jaw = Sweep(
        axes.oval(0.002, 0.004, 0.039, 0.035, 0.04),
        axes.oval(-0.018, 0.009, 0.04, 0.02, 0.036),
        axes.oval(-0.038, 0.016, 0.03, 0.014, 0.028),
        axes.oval(-0.047, 0.027, 0.012, 0.011, 0.012),
    )
    nose = Sweep(ball(axes.at(0, 0.004, 0.037), 0.005), ball(axes.at(0, -0.017, 0.048), 0.0048))
    # Upright, the chin is over the neck; only a head bowed well away goes behind the shoulders.
    depth = axes.origin[:, 2] + 0.03
    scalp = axes.oval(0.0095, -0.003, 0.044, 0.0505, 0.05)
    poles, loose = STYLES[costume.hairstyle]
    hair = [hemisphere(scalp, axes.way(*pole)) for pole in poles]
    pieces = [
        Piece("face", [skull.outline(), jaw.outline(), nose.outline()], depth),
        Piece("hair", hair, depth + JUST),
        Piece(
            "trim", _visor(axes) if costume.hairstyle == "helmet" else _eyes(axes), depth + 2 * JUST
        ),
    ]
    if loose:
        pieces.append(Piece("hair", loose(axes), depth - 0.04 * axes.ahead[:, 2] - 0.01))
    return pieces


def _eyes(axes: Axes) -> list[Curves]:
    """Lowered lashes, which narrow to nothing as they go round the side of the head."""
    eyes = []
    for side in (1, -1):
        seen = ramp(axes.way(0.55 * side, 0, 0.83)[:, 2], 0.0, 0.45)
        middle = flat(axes.at(0.0175 * side, -0.002, 0.036))
        half, sag = flat(axes.way(0.008 * side, 0.0008, -0.004)) * seen, -flat(axes.up) * seen
        eyes.append(lens(middle - half, middle + half, 0.0058 * sag, 0.0016 * sag))
    return eyes


def _visor(axes: Axes) -> list[Curves]:
    return _eyes(axes)


def _bun(axes: Axes) -> list[Curves]:
    return [ball(axes.at(0, 0.048, -0.043), 0.0225).outline()]


def _topknot(axes: Axes) -> list[Curves]:
    return [axes.oval(0.069, -0.018, 0.022, 0.019, 0.022).outline()]


def _chignon(axes: Axes) -> list[Curves]:
    return [axes.oval(-0.012, -0.052, 0.029, 0.023, 0.022).outline()]


def _curls(axes: Axes) -> list[Curves]:
    return [axes.oval(0.024, -0.018, 0.059, 0.056, 0.056).outline()]


def _ponytail(axes: Axes) -> list[Curves]:
    root = axes.at(0, 0.04, -0.05)
    crest = root + axes.way(0, 0.002, -0.02)
    fall = crest + axes.way(0, -0.01, -0.012)
    tail = Sweep(
        ball(crest, 0.012),
        ball(fall + 0.02 * DOWN, 0.027),
        ball(crest + 0.06 * DOWN, 0.012),
        ball(fall + 0.095 * DOWN, 0.002),
    )
    return [Sweep(ball(root, 0.009), ball(crest, 0.012)).outline(), tail.outline()]


Pole = tuple[float, float, float]
PARTED: tuple[Pole, ...] = ((0.42, 0.62, -0.66), (-0.42, 0.62, -0.66))
SWEPT: tuple[Pole, ...] = ((0.3, 0.8, -0.52), (-0.45, 0.5, -0.74))
BACK: tuple[Pole, ...] = ((0, 0.76, -0.65), (0, 0.3, -0.95))

# The halves of the scalp that hair covers, and whatever stands out from it.
STYLES: dict[Hair, tuple[tuple[Pole, ...], Callable[[Axes], list[Curves]] | None]] = {
    "bun": (PARTED, _bun),
    "topknot": (BACK, _topknot),
    "chignon": (SWEPT, _chignon),
    "curls": (BACK, _curls),
    "ponytail": (SWEPT, _ponytail),
    "crop": (SWEPT, None),
    "helmet": (BACK, None),
}
