"""Everything that a run of frames needs, worked out once for each costume that asks."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

from intellidance.motion.skeleton import Joint, Poses
from intellidance.stage.costumes import Costume
from intellidance.stage.drawing.figure import Figure, Piece
from intellidance.stage.drawing.head import head
from intellidance.stage.drawing.limbs import arm, leg
from intellidance.stage.drawing.solids import Curves, Numbers, flat
from intellidance.stage.drawing.trunk import trunk

FAR = np.array([0.74, 0.72, 0.80])  # what is left of a colour on the far side: a cool shadow
LAMP = np.array([1.0, 0.96, 0.9])


class Drawing(NamedTuple):
    """One costume in every frame. The pieces' points lie end to end."""

    points: Curves
    spans: list[slice]
    order: NDArray[np.intp]  # (frames, pieces), far to near
    colours: NDArray[np.float64]  # (frames, pieces, 3)
    solid: NDArray[np.intp]  # the points that make up the silhouette


class Outlines:
    """A figure over many frames."""

    def __init__(self, view: Poses, height: Numbers) -> None:
        self._height = np.reshape(height, (-1, 1))
        pelvis = view[:, Joint.PELVIS, None]
        self._origin = flat(pelvis)
        self._figure = Figure((view - pelvis) / np.maximum(self._height, 1e-9)[..., None])
        self._drawings: dict[Costume, Drawing] = {}

    def dressed(self, costume: Costume) -> Drawing:
        if costume not in self._drawings:
            self._drawings[costume] = self._draw(costume)
        return self._drawings[costume]

    def _draw(self, costume: Costume) -> Drawing:
        pieces = [*trunk(self._figure, costume), *head(self._figure, costume)]
        for side in "LR":
            pieces += leg(self._figure, side, costume) + arm(self._figure, side, costume)
        points = np.concatenate([curves for piece in pieces for curves in piece.curves], axis=1)
        points *= self._height
        points += self._origin
        sizes = [sum(curves.shape[1] for curves in piece.curves) for piece in pieces]
        spans = [slice(end - size, end) for size, end in zip(sizes, np.cumsum(sizes), strict=True)]
        depths = np.stack([piece.depth for piece in pieces], axis=1)
        colours = np.empty((*depths.shape, 3))
        for i, piece in enumerate(pieces):
            colours[:, i] = _colour(piece, costume)
        solid = np.flatnonzero(np.repeat([not piece.sheen for piece in pieces], sizes))
        return Drawing(points, spans, np.argsort(depths, axis=1, kind="stable"), colours, solid)


@cache
def rgb(colour: str) -> NDArray[np.float64]:
    return np.asarray(np.divide(ImageColor.getrgb(colour)[:3], 255))


def _colour(piece: Piece, costume: Costume) -> NDArray[np.float64]:
    bare = piece.paint in ("face", "feet")
    colour = rgb(costume.skin if bare else getattr(costume, piece.paint))
    glow = 0.2 if piece.sheen else 0.12 if piece.paint == "face" else 0.0
    colour = np.minimum(colour + (LAMP - colour) * glow * 0.7 + colour * glow * 0.3, 1)
    return np.asarray(colour * (1 + np.reshape(piece.shade, (-1, 1)) * (FAR - 1)))
