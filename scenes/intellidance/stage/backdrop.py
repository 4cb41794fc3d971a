"""The empty stage: a glowing back wall, and a floor that catches the glow."""

from functools import lru_cache

import numpy as np

from intellidance.stage import paths
from intellidance.stage.drawing.paints import Colours
from intellidance.stage.lighting import Lighting, Mix, lighting
from intellidance.stage.painting import Coat, Layer, Stratum, coat
from intellidance.timeline.frame import HEIGHT, WIDTH

# Manim's gradients run one way only, so the backdrop is upright strips, each shaded downwards.
_STRIPS, _STOPS = 160, 20
_WALL, _FLOOR = (-760, -430, -190, 0), (0, 150, 400)  # pixels below the horizon of their colours


def backdrop(theme_name: str, mix: Mix, horizon: float) -> Layer:
    key = theme_name, mix, round(min(max(horizon, -_FLOOR[-1]), 2 * HEIGHT))
    return Layer(_coats(*key), key, (Stratum.BACKDROP, 0))


@lru_cache(maxsize=4)
def _coats(theme_name: str, mix: Mix, horizon: int) -> list[Coat]:
    light, line = lighting(theme_name, mix), min(max(horizon, 0), HEIGHT)
    # Each reaches under its neighbours, so that no seam shows at any size of frame.
    wall = _strips(0, line + 4, _shaded(light, True, 0 - horizon, line + 4 - horizon))
    floor = _strips(line, HEIGHT, _shaded(light, False, line - horizon, HEIGHT - horizon))
    return [wall] * (line > 0) + [floor] * (line < HEIGHT)


def _shaded(light: Lighting, is_wall: bool, top: int, bottom: int) -> Colours:
    """(strips, stops, RGB), between two distances below the horizon."""
    across, down = np.linspace(-1, 1, _STRIPS)[:, None, None], np.linspace(top, bottom, _STOPS)
    places, colours = (_WALL, light.wall) if is_wall else (_FLOOR, light.floor)
    base = np.stack([np.interp(down, places, channel) for channel in colours.T], axis=-1)
    reach, strength = (330, 0.62) if is_wall else (150, 0.62 - 0.3 * light.gloss)
    glow = strength * np.exp(-((across / 0.62) ** 2) - (down[:, None] / reach) ** 2)
    lit = base + glow * (light.glow - base)
    return np.asarray(lit + 0.22 * across**4 * (light.wall[0] - lit))


def _strips(top: int, bottom: int, colours: Colours) -> Coat:
    width = WIDTH // _STRIPS
    box = paths.polyline([(0, top), (width + 4, top), (width + 4, bottom), (0, bottom)], True)
    boxes = paths.places(box) + width * np.arange(_STRIPS)[:, None]
    return coat(boxes, colours, np.ones((_STRIPS, _STOPS)))
