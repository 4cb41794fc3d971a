"""What the drawing of one frame may look at."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from intellidance.stage.drawing.paints import Colours, rgb
from intellidance.stage.painting import Coat, Stratum
from intellidance.timeline.camera import View
from intellidance.timeline.curves import Curve, rounded_at
from intellidance.timeline.world import Point3

Coats: TypeAlias = dict[tuple[Stratum, float], list[Coat]]  # by their place in the painting order


class Stance(NamedTuple):
    """Where a figure is."""

    ground: Point3
    chest: tuple[float, float]  # on screen


class Moment(NamedTuple):
    time: float
    view: View
    inks: Mapping[str, str]
    stances: Mapping[int, Stance]
    detail: float = 1.0  # the frame's pixels to one of the screen's, which only images need

    def now(self, curve: Curve) -> float:
        return rounded_at(curve, self.time)

    def colour(self, ink: str) -> Colours:
        return rgb(self.inks[ink])
