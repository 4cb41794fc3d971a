"""Everything that a run of frames needs, worked out once for each costume that asks."""

from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from intellidance.motion.skeleton import Joint, Poses
from intellidance.stage.costumes import Costume
from intellidance.stage.drawing.anatomy import Anatomy, Patch
from intellidance.stage.drawing.head import features, head
from intellidance.stage.drawing.limbs import arm, leg
from intellidance.stage.drawing.machine import lights
from intellidance.stage.drawing.paints import Colours, colours
from intellidance.stage.drawing.solids import Curves, Numbers, flat
from intellidance.stage.drawing.sweeps import Sweep, outline_all, sheen
from intellidance.stage.drawing.trunk import trunk


class Drawing(NamedTuple):
    """One costume in every frame. The pieces' points lie end to end."""

    points: Curves
    spans: list[slice]
    order: NDArray[np.intp]  # (frames, pieces), far to near
    colours: Colours  # (frames, pieces, 3)
    solid: NDArray[np.intp]  # the points that make up the silhouette


class Outlines:
    """A figure over many frames."""

    def __init__(self, view: Poses, height: Numbers) -> None:
        self._height = np.reshape(height, (-1, 1))
        pelvis = view[:, Joint.PELVIS, None]
        self._origin = flat(pelvis)
        self._figure = Anatomy((view - pelvis) / np.maximum(self._height, 1e-9)[..., None])
        self._drawings: dict[Costume, Drawing] = {}

    def dressed(self, costume: Costume) -> Drawing:
        if costume not in self._drawings:
            self._drawings[costume] = self._draw(costume)
        return self._drawings[costume]

    def _draw(self, costume: Costume) -> Drawing:
        pieces = [*trunk(self._figure, costume), *head(self._figure, costume)]
        pieces += lights(self._figure) if costume.machine else features(self._figure)
        for side in "LR":
            pieces += leg(self._figure, side, costume) + arm(self._figure, side, costume)
        paths = _paths(pieces)
        points = np.concatenate([curves for path in paths for curves in path], axis=1)
        points *= self._height
        points += self._origin
        sizes = [sum(curves.shape[1] for curves in path) for path in paths]
        spans = [slice(*ends) for ends in pairwise(accumulate(sizes, initial=0))]
        depths = np.stack([piece.depth for piece in pieces], axis=1)
        fills = np.empty((*depths.shape, 3))
        for i, piece in enumerate(pieces):
            fills[:, i] = colours(piece, costume)
        solid = np.flatnonzero(np.repeat([not piece.inner for piece in pieces], sizes))
        return Drawing(points, spans, np.argsort(depths, axis=1, kind="stable"), fills, solid)


def _paths(pieces: list[Patch]) -> list[list[Curves]]:
    shapes = [shape for piece in pieces if not piece.sheen for shape in piece.shapes]
    swept = outline_all([shape for shape in shapes if isinstance(shape, Sweep)])

    def curves(shape: Curves | Sweep, piece: Patch) -> Curves:
        if not isinstance(shape, Sweep):
            return shape
        return sheen(swept[shape], piece.sheen) if piece.sheen else swept[shape]

    return [[curves(shape, piece) for shape in piece.shapes] for piece in pieces]
