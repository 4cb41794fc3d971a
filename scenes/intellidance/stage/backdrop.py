"""The empty stage: a lit back wall, a floor, and darker wings."""

from functools import lru_cache

import numpy as np
from manim import RIGHT, VGroup

from intellidance.plan.props import HEIGHT, WIDTH
from intellidance.stage.layer import Layer
from intellidance.stage.paths import Points, filled, polyline, rgba
from intellidance.theme import load_theme


def _band(top: float, bottom: float) -> Points:
    return polyline([(0, top), (WIDTH, top), (WIDTH, bottom), (0, bottom)], closed=True)


@lru_cache(maxsize=4)
def backdrop(theme_name: str, horizon: int) -> Layer:
    theme = load_theme(theme_name)
    wall = filled(_band(0, horizon + 4), np.concatenate([rgba(c) for c in theme.wall]))
    floor = filled(_band(horizon, HEIGHT), np.concatenate([rgba(c) for c in theme.floor]))
    shades = [rgba(theme.wall[0], 0.5 * x * x) for x in np.linspace(-1, 1, 11)]
    wings = filled(_band(0, HEIGHT), np.concatenate(shades))
    wings.sheen_direction = RIGHT
    return Layer(VGroup(wall, floor, wings), ("backdrop", theme_name, horizon))
