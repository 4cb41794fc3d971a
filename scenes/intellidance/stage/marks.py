"""The marks that mistakes earn."""

from manim import Circle, Polygon, VGroup, VMobject

from intellidance.theme import load_theme
from perceptron_core.errors import InputError


class Mark(VGroup):
    """Round for the positive class (+1) and diamond for the negative (-1), centred on the origin.

    The rim is a larger shape behind, not a stroke, so it scales with the mark.
    """

    def __init__(self, label: int, radius: float = 0.2, theme: str = "dark") -> None:
        if label not in (1, -1):
            raise InputError(f"a mark's label is 1 or -1, not {label!r}")
        inks = load_theme(theme).inks
        rim, face = _shape(label, radius), _shape(label, 0.8 * radius)
        rim.set_fill(inks["light"], 1)
        face.set_fill(inks["positive" if label > 0 else "negative"], 1)
        super().__init__(rim, face)
        self.set_stroke(width=0)
        self.label = label


def _shape(label: int, radius: float) -> VMobject:
    if label > 0:
        return Circle(radius)
    wide, tall = 1.08 * radius, 1.3 * radius  # about the circle's area
    return Polygon((wide, 0, 0), (0, tall, 0), (-wide, 0, 0), (0, -tall, 0))
