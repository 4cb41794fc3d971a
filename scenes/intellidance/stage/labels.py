"""A line of text as a mobject, for scenes that place things in Manim's own units."""

import numpy as np
from manim import VMobject

from intellidance import typeset
from intellidance.stage.manim_paths import blank


def label(text: str, size: float, colour: str, bold: bool = False) -> VMobject:
    """`size` is the em. The middle of the baseline is at the origin."""
    letters = typeset.outline(text, size, bold) - [typeset.width(text, size, bold) / 2, 0]
    path = blank().set_fill(colour, 1)
    path.points = np.column_stack([letters, np.zeros(len(letters))])
    return path
