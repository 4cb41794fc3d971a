"""The marks that mistakes earn."""

from manim import VGroup

from intellidance.stage import paths
from intellidance.stage.drawing.paints import rgb
from intellidance.stage.manim_paths import filled
from intellidance.theme import load_theme
from intellidance.timeline.frame import HEIGHT, WIDTH
from intellidance.timeline.screen import CLASS_INKS
from perceptron_core.errors import InputError


class Mark(VGroup):
    """Round for the positive class (1) and diamond for the negative (-1), at the origin.

    `theme` is "dark" or "light", to suit the background. The rim is a larger shape behind and
    not a stroke, so it scales with the mark.
    """

    def __init__(self, label: int, radius: float = 0.2, theme: str = "dark") -> None:
        if label not in (1, -1):
            raise InputError(f"a mark's label is 1 or -1, not {label!r}")
        super().__init__()
        self.label, inks = label, load_theme(theme).inks
        for ink, share in (("rim", 1.0), (CLASS_INKS[label], 0.82)):
            shape = paths.badge(label, WIDTH / 2, HEIGHT / 2, share * radius * paths.UNIT)
            self.add(filled(shape, rgb(inks[ink])))
