"""The skull, the jaw and the hair."""

import numpy as np

from intellidance.stage.costumes import Costume
from intellidance.stage.drawing.anatomy import JUST, Anatomy, Patch, between
from intellidance.stage.drawing.hair import STYLES, curls
from intellidance.stage.drawing.solids import Numbers, ball, hemisphere, ramp
from intellidance.stage.drawing.sweeps import Sweep

MIRROR = np.array([1, 1, -1])


def head(figure: Anatomy, earlier: Anatomy, costume: Costume) -> list[Patch]:
    axes, depth = figure.head, head_depth(figure)
    skull = axes.oval(0.0105, -0.001, 0.0405, 0.044, 0.045)
    jaw = Sweep(
        axes.oval(0.002, 0.004, 0.039, 0.035, 0.039),
        axes.oval(-0.016, 0.006, 0.04, 0.022, 0.037),
        axes.oval(-0.033, 0.014, 0.03 + 0.004 * costume.broad, 0.014, 0.027),
        axes.oval(-0.039, 0.0235, 0.016 + 0.004 * costume.broad, 0.014, 0.0155),
    )
    nose = Sweep(ball(axes.at(0, -0.007, 0.03), 0.0135), ball(axes.at(0, -0.0155, 0.0462), 0.004))
    scalp = axes.oval(0.0105, -0.003, 0.046, 0.0525, 0.052)
    poles, loose = STYLES[costume.hairstyle]
    turned_away = 0.5 * ramp(-axes.ahead[:, 2], 0.1, 0.8)  # the jaw merges with the neck
    # A head thrown back keeps more of its hairline than in life, or it would look bald.
    kept = 0.7 * np.maximum(-axes.up[:, 2:], 0) * [0, 0, 1]
    hair = [hemisphere(scalp, axes.way(*pole) + kept) for pole in poles]
    if costume.hairstyle == "curls":
        hair.append(hemisphere(curls(figure, earlier), axes.way(0, 0.3, -0.95)))
    far_side = [hemisphere(scalp, axes.way(*pole) * MIRROR) for pole in poles[:2]]
    # Seen from the front, loose hair is behind the neck and the back as well.
    furthest = np.minimum(depth - 0.06, figure["CHEST"][:, 2] - 0.01)
    behind = between(depth - JUST, furthest, ramp(axes.ahead[:, 2], -0.3, 0.3))
    return [
        Patch("face", [skull.outline(), jaw, *[nose] * (not costume.machine)], depth, turned_away),
        Patch("hair", hair, depth + JUST),
        Patch("hair", [*far_side, *loose(figure, earlier)], behind),
    ]


def head_depth(figure: Anatomy) -> Numbers:
    """Never behind a chest whose neckline shows, since the neck must come between the two."""
    neckline = figure.collar.way(0, 0.8, 0.6)[:, 2]
    chest = figure["CHEST"][:, 2] + 0.006 + np.minimum(neckline + 0.15, 0)
    return np.asarray(np.maximum(figure["HEAD"][:, 2] + 0.03, chest))
