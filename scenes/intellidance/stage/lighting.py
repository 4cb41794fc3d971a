"""The light at one moment, and the soft shapes that it casts."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from intellidance.stage import paths
from intellidance.stage.drawing.paints import Colours, rgb
from intellidance.stage.painting import Coat, coat
from intellidance.stage.paths import Places, Points
from intellidance.theme import load_theme
from intellidance.timeline.beats import Light
from intellidance.timeline.curves import value_at
from intellidance.timeline.frame import Point

Mix = tuple[tuple[str, float], ...]  # looks and their shares

_SLICES = 16  # on either side of a beam
_OVERLAP = 3  # rings over each point: two translucent shapes that only abut leave a dark seam
_FADE = np.array([0.12, 0.1, 0.075, 0.055, 0.04, 0])  # a beam's opacity, from the top down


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
    centre: complex, radii: Point, colour: Colours, opacity: float, rings: int
) -> Coat:
    """Manim has no radial gradient, so this is rings, which step evenly in opacity."""
    across, down, shares = _rings(rings)
    points = across * radii[0] + down * radii[1] + centre
    return coat(points, colour, 1 - (1 - opacity * shares) ** (1 / _OVERLAP))


@cache
def _rings(count: int) -> tuple[Places, Places, Points]:
    """Within the unit circle: their points' two parts, and their shares of the opacity."""
    shares = np.arange(count + _OVERLAP) / count
    edges = np.sqrt(1 - np.sqrt(shares.clip(0, 1)))[:, None] * paths.places(
        paths.ellipse(0, 0, 1, 1)
    )
    points = np.hstack([edges[:count], edges[_OVERLAP:, ::-1]]).ravel()
    return (
        points.real + 0j,
        1j * points.imag,
        (shares[:count, None] + _OVERLAP / 2 / count).clip(0, 1),
    )


def beam(foot: complex, size: float, lighting: Lighting, colour: Colours, power: float) -> Coat:
    """A cone from above the frame, in pairs of slices that pale evenly towards its edges."""
    across, down, shares = _slices()
    source = complex(foot.real + 0.12 * lighting.lamp * foot.imag, -20)
    points = source + down * (foot - source) + size * across
    return coat(points, colour, power * shares * _FADE)


@cache
def _slices() -> tuple[Points, Points, Points]:
    """Their points, in body heights across and as a share of the way down, and their strengths."""
    strengths = np.linspace(1, 0, _SLICES + 1)
    edges = np.sqrt(1 - strengths ** (2 / 3))
    high, low = 0.05 * edges, 0.62 * edges + 1j
    corners = np.stack([high[:-1], high[1:], low[1:], low[:-1]], axis=1)
    both = np.stack([corners, -corners[:, ::-1].conj()], axis=1)
    points = paths.polyline(np.stack([both.real, both.imag], axis=-1), closed=True)
    return points[:, 0], points[:, 1], strengths[:-1, None] - 0.5 / _SLICES
