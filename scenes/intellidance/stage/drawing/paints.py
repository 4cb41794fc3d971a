"""The colour of each piece of a costume, in light and in shade."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

from intellidance.stage.costumes import Costume
from intellidance.stage.drawing.anatomy import Paint, Patch

Colours = NDArray[np.float64]  # (..., 3), from 0 to 1

FAR = np.array([0.75, 0.71, 0.78])  # what is left of a colour on the far side: a cool shadow
SHADOW = np.array([0.86, 0.81, 0.86])
STEEL = np.array([0.7, 0.72, 0.78])
LAMP = np.array([1.0, 0.97, 0.93])


@cache
def rgb(colour: str) -> Colours:
    return np.asarray(np.divide(ImageColor.getrgb(colour)[:3], 255))


def colours(piece: Patch, costume: Costume) -> Colours:
    colour = _palette(costume)[piece.paint]
    far = STEEL if costume.machine else FAR
    if piece.edge is not None:
        colour = _lighter(colour, 0.75) if costume.machine else colour * SHADOW
    return np.asarray(np.minimum(colour * (1 + np.reshape(piece.shade, (-1, 1)) * (far - 1)), 1))


@cache
def _palette(costume: Costume) -> dict[Paint, Colours]:
    skin, top = rgb(costume.skin), rgb(costume.top)
    lips = skin * ([0.84, 0.7, 0.72] if costume.broad else [0.86, 0.55, 0.62])
    return {
        "skin": skin,
        "face": _lighter(skin, 0.34 if costume.machine else 0.05),
        "hair": rgb(costume.hair),
        "top": top,
        "legs": rgb(costume.legs),
        "skirt": _lighter(top, 0.22),
        "whites": _lighter(skin, 0.85),
        "lashes": rgb("#232842" if costume.machine else "#38222a"),
        "lips": lips,
        "glow": rgb("#9dffe6"),
    }


def _lighter(colour: Colours, amount: float) -> Colours:
    return np.asarray(np.minimum(colour + amount * (0.7 * (LAMP - colour) + 0.3 * colour), 1))
