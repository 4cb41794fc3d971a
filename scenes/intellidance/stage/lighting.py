"""The light at one moment, and the soft shapes that it casts."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from intellidance.stage import paths
from intellidance.stage.drawing.paints import Colours, rgb
from intellidance.stage.painting import Coat, coat, rgba
from intellidance.theme import load_theme
from intellidance.timeline.beats import Light
from intellidance.timeline.curves import value_at
from intellidance.timeline.frame import Point

Mix = tuple[tuple[str, float], ...]  # looks and their shares

_SLICES = 14  # of a beam


class Lighting(NamedTuple):
    """The fields of a `Look`, blended."""

    wall: Colours
    floor: Colours
    glow: Colours
    key: Colours
    haze: Colours
    lamp: float
    gloss: float


def mix_at(light: Light, time: float) -> Mix:
    shares = ((name, round(value_at(curve, time), 3)) for name, curve in light.looks)
    return tuple((name, share) for name, share in shares if share)


@lru_cache(maxsize=64)
def lighting(theme_name: str, mix: Mix) -> Lighting:
    looks = [load_theme(theme_name).looks[name] for name, _ in mix]

    def numbers(value: float | str | tuple[str, ...]) -> object:
        if isinstance(value, tuple):
            return list(map(rgb, value))
        return rgb(value) if isinstance(value, str) else value

    shares = [share for _, share in mix]
    fields = ([numbers(getattr(look, name)) for look in looks] for name in Lighting._fields)
    return Lighting._make(np.average(np.array(field), 0, shares) for field in fields)


def soft_ellipse(
    centre: Point, radii: Point, colour: Colours, opacity: float, rings: int
) -> list[Coat]:
    """Manim has no radial gradient. These rings do not overlap, so no rounding piles up."""
    shares = np.linspace(1, 0, rings + 1)
    edges = paths.to_manim(shares[:, None, None] * paths.ellipse(0, 0, *radii) + centre)
    strengths = opacity * (1 - (shares[:-1] - 0.5 / rings) ** 2) ** 2
    return [
        Coat(np.concatenate([edges[n], edges[n + 1, ::-1]]), rgba(colour, strengths[n]))
        for n in range(rings)
    ]


def beam(foot: Point, size: float, lighting: Lighting, colour: Colours, power: float) -> list[Coat]:
    """A cone from above the frame, in slices that pale towards its edges."""
    (x, y), shares = foot, np.linspace(-1, 1, _SLICES + 1)
    top, source = -20.0, x + 0.12 * lighting.lamp * y
    high, low = source + 0.05 * size * shares, x + 0.62 * size * shares
    fade = power * np.array([0.12, 0.1, 0.075, 0.055, 0.04, 0])
    return [
        coat(
            paths.polyline(
                [(high[n], top), (high[n + 1], top), (low[n + 1], y), (low[n], y)], True
            ),
            colour,
            fade * (1 - (shares[n] + 1 / _SLICES) ** 2) ** 1.5,
        )
        for n in range(_SLICES)
    ]
