"""The drawn body: flat filled paths, updated in place from outlines made for many frames."""

from functools import cache

import numpy as np
from manim import VGroup
from numpy.typing import NDArray

from intellidance.motion.skeleton import REST
from intellidance.stage.costumes import Costume, dress
from intellidance.stage.drawing.outlines import Outlines
from intellidance.stage.drawing.paints import Colours
from intellidance.stage.drawing.solids import Points
from intellidance.stage.manim_paths import blank


class Body(VGroup):
    """A dancer in the costume of this number, or the silver machine for None."""

    def __init__(self, costume: int | None = 0) -> None:
        super().__init__()
        self.costume = dress(costume)
        self.submobjects = [blank() for _ in range(_count(self.costume))]

    def show(  # type: ignore[override]
        self, outlines: Outlines, frame: int, *, tint: Colours | float = 0, amount: float = 0
    ) -> None:
        """Take this frame's pose, with every colour moved by `amount` towards `tint`."""
        drawing = outlines.dressed(self.costume)
        points = _in_space(drawing.points[frame])
        spans, fills = drawing.painted(frame, tint, amount)
        for path, (start, stop), fill in zip(self.submobjects, spans.tolist(), fills, strict=True):
            path.points, path.fill_rgbas = points[start:stop], fill


@cache
def _count(costume: Costume) -> int:
    return len(Outlines(REST[None], np.ones(1)).dressed(costume).spans)


def _in_space(points: Points) -> NDArray[np.float64]:
    spatial = np.zeros((len(points), 3))
    spatial[:, 0], spatial[:, 1] = points.real, points.imag
    return spatial
