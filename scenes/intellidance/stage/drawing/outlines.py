"""A body's paths and colours in many frames, worked out once for each costume."""

from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from intellidance.motion.skeleton import Joint, Poses
from intellidance.stage.costumes import Costume
from intellidance.stage.drawing.anatomy import Anatomy, Patch
from intellidance.stage.drawing.arms import arms
from intellidance.stage.drawing.face import features
from intellidance.stage.drawing.head import head
from intellidance.stage.drawing.legs import legs
from intellidance.stage.drawing.machine import lights
from intellidance.stage.drawing.paints import Colours, colours
from intellidance.stage.drawing.skirt import skirt
from intellidance.stage.drawing.solids import Curves, Numbers, flat
from intellidance.stage.drawing.sweeps import Sweep, crescent, outline_all
from intellidance.stage.drawing.trunk import trunk
from intellidance.timeline.frame import FPS

EARLIER = 0.1  # seconds
TRAIL = round(EARLIER * FPS)  # the same in frames


class Drawing(NamedTuple):
    """One costume in every frame. The pieces' points lie end to end."""

    points: Curves
    spans: NDArray[np.intp]  # where each piece's points start and stop
    order: NDArray[np.intp]  # (frames, pieces), far to near
    colours: Colours  # (frames, pieces, 3)
    solid: NDArray[np.intp]  # the points that make up the silhouette

    def painted(
        self, frame: int, tint: Colours | float, amount: float
    ) -> tuple[NDArray[np.intp], Colours]:
        """The pieces' spans from far to near, and a row of RGBA for each, so far towards `tint`."""
        order, fills = self.order[frame], np.ones((len(self.spans), 1, 4))
        colours = self.colours[frame].take(order, axis=0)
        fills[:, 0, :3] = colours * (1 - amount) + tint * amount if amount else colours
        return self.spans.take(order, axis=0), fills


class Outlines:
    """A figure's shapes, from joints that are already projected and its height in each frame.

    Skirts, hair and eyes follow through if given the joints of `EARLIER` seconds before. Project
    those through each frame's own camera, or they will also trail behind the camera's moves.
    """

    def __init__(self, view: Poses, height: Numbers, earlier: Poses | None = None) -> None:
        self._height = np.reshape(height, (-1, 1))
        pelvis, scale = view[:, Joint.PELVIS, None], np.maximum(self._height, 1e-9)[..., None]
        self._origin = flat(pelvis)
        self._figure = Anatomy((view - pelvis) / scale)
        self._earlier = self._figure if earlier is None else Anatomy((earlier - pelvis) / scale)
        self._drawings: dict[Costume, Drawing] = {}

    def dressed(self, costume: Costume) -> Drawing:
        if costume not in self._drawings:
            self._drawings[costume] = self._draw(costume)
        return self._drawings[costume]

    def _draw(self, costume: Costume) -> Drawing:
        figure, earlier, frames = self._figure, self._earlier, len(self._origin)
        pieces = [*trunk(figure, costume), *head(figure, earlier, costume)]
        pieces += (lights if costume.machine else features)(figure, earlier)
        pieces += [*legs(figure, costume), *arms(figure, costume)]
        pieces += skirt(figure, earlier, costume) if costume.skirt else []
        paths, inner = _paths(pieces, frames)
        points = np.concatenate([curves for path in paths for curves in path], axis=1)
        points *= self._height
        points += self._origin
        sizes = [sum(curves.shape[1] for curves in path) for path in paths]
        spans = np.array(list(pairwise(accumulate(sizes, initial=0))))
        depths = np.concatenate([piece.depth for piece in pieces]).reshape(-1, frames).T
        fills = [np.broadcast_to(colours(p, costume), (len(p.depth), 3)) for p in pieces]
        return Drawing(
            points,
            spans,
            np.argsort(depths, axis=1, kind="stable"),
            np.concatenate(fills).reshape(-1, frames, 3).swapaxes(0, 1),
            np.flatnonzero(~np.repeat(inner, sizes)),
        )


def _paths(pieces: list[Patch], frames: int) -> tuple[list[list[Curves]], list[bool]]:
    """The curves of each path, and whether it lies inside the silhouette."""
    shapes = [shape for piece in pieces if piece.edge is None for shape in piece.shapes]
    swept = outline_all([shape for shape in shapes if isinstance(shape, Sweep)])
    paths: list[list[Curves]] = []
    inner = []
    for piece in pieces:
        outlines = [swept[shape] if isinstance(shape, Sweep) else shape for shape in piece.shapes]
        if piece.edge is not None:
            outlines = [crescent(outline, piece.edge) for outline in outlines]
        rows = len(piece.depth)
        for first in range(0, rows, frames):
            paths.append(
                [
                    outline[row : row + frames]
                    for outline in outlines
                    for row in range(first, len(outline), rows)
                ]
            )
            inner.append(piece.inner)
    return paths, inner
