"""The neck, the face and the hair, which show where a dancer is looking."""

import numpy as np

from intellidance.stage.costumes import Costume
from intellidance.stage.drawing.anatomy import HEM, JUST, Anatomy, Axes, Patch, between
from intellidance.stage.drawing.hair import STYLES, curls
from intellidance.stage.drawing.solids import (
    Curves,
    Numbers,
    ball,
    ellipsoid,
    flat,
    hemisphere,
    lens,
    ramp,
)
from intellidance.stage.drawing.sweeps import Sweep

MIRROR = np.array([1, 1, -1])


def head(figure: Anatomy, costume: Costume) -> list[Patch]:
    axes, depth = figure.head, head_depth(figure)
    skull = axes.oval(0.008, -0.002, 0.0405, 0.047, 0.046)
    jaw = Sweep(
        axes.oval(0.002, 0.004, 0.039, 0.035, 0.04),
        axes.oval(-0.016, 0.007, 0.04, 0.022, 0.037),
        axes.oval(-0.034, 0.015, 0.029 + 0.004 * costume.broad, 0.016, 0.027),
        axes.oval(-0.043, 0.025, 0.012 + 0.004 * costume.broad, 0.012, 0.013),
    )
    nose = Sweep(ball(axes.at(0, 0.002, 0.038), 0.005), ball(axes.at(0, -0.016, 0.045), 0.0045))
    scalp = axes.oval(0.0095, -0.003, 0.045, 0.0515, 0.051)
    poles, loose = STYLES[costume.hairstyle]
    turned_away = 0.42 * ramp(-axes.ahead[:, 2], 0.1, 0.8)  # the jaw merges with the neck
    hair = [hemisphere(scalp, axes.way(*pole)) for pole in poles]
    if costume.hairstyle == "curls":
        hair.append(hemisphere(curls(axes), axes.way(0, 0.3, -0.95)))
    pieces = [
        _neck(figure, costume, depth),
        Patch("face", [skull.outline(), jaw, nose], depth, turned_away),
        Patch("hair", hair, depth + JUST),
    ]
    far_side = [hemisphere(scalp, axes.way(*pole) * MIRROR) for pole in poles[:2]]
    behind = depth - JUST - 0.06 * ramp(axes.ahead[:, 2], -0.3, 0.3)  # at most, the neck too
    return [*pieces, Patch("hair", [*far_side, *loose(axes)], behind)]


def head_depth(figure: Anatomy) -> Numbers:
    return figure["HEAD"][:, 2] + 0.03


def _neck(figure: Anatomy, costume: Costume, head_depth: Numbers) -> Patch:
    root, nape = figure.collar.at(0, 0, -0.004), figure.head.at(0, -0.022, -0.008)
    radius = 0.0195 + 0.003 * costume.broad
    neck = Sweep(
        figure.collar.oval(0.002, -0.004, 0.024, HEM, 0.0235),
        ball(between(root, nape, 0.3), radius),
        ball(between(root, nape, 0.6), radius),
        ball(nape, radius + 0.002),
    )
    depth = np.minimum(figure["CHEST"][:, 2], head_depth - 0.03) - JUST
    return Patch("skin", [neck], depth, 0.2)


def features(figure: Anatomy) -> list[Patch]:
    """Lowered lashes, brows, lips and the nearer ear."""
    axes, depth = figure.head, head_depth(figure) + JUST / 2
    eyes = [_feature(axes, (x, -0.003, 0.036), 0.008, -0.0062, -0.0014) for x in (0.0172, -0.0172)]
    brows = [_feature(axes, (x, 0.0085, 0.037), 0.009, 0.0012, 0.0036) for x in (0.018, -0.018)]
    lips = _feature(axes, (0, -0.0305, 0.038), 0.0088, -0.0056, 0.0026)
    side = axes.left[:, 2:]
    size = ramp(np.abs(side), 0.1, 0.5)
    ear = ellipsoid(
        axes.at(0.039 * np.sign(side), -0.007, 0.0),
        size * axes.way(0, 0.0105, -0.002),
        size * 0.0062 * axes.ahead,
    )
    return [
        Patch("skin", [ear.outline()], depth + JUST, inner=True),
        Patch("lashes", eyes + brows, depth, inner=True),
        Patch("lips", [lips], depth, inner=True),
    ]


def _feature(
    axes: Axes, at: tuple[float, float, float], half: float, low: float, high: float
) -> Curves:
    """A lens on the face, which narrows to nothing as it goes round the side of the head."""
    turn = 30 * at[0]
    seen = ramp(axes.way(np.sin(turn), 8 * at[1], np.cos(turn))[:, 2], -0.05, 0.4)
    middle, up = flat(axes.at(*at)), flat(axes.up) * seen
    across = flat(axes.way(np.cos(turn), 0.15 * turn, -np.sin(turn))) * half * seen
    return lens(middle - across, middle + across, low * up, high * up)
