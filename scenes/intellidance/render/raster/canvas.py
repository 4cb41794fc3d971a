"""Layers to frames, redrawing only what differs from the frame before.

A tile is painted afresh, from the backdrop up, whenever the coats that touch it change. So
what was drawn earlier decides only how much work a frame takes, never its pixels.
"""

from collections.abc import Hashable, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from PIL import Image

from intellidance.render.raster import tiles
from intellidance.render.raster.colours import Bytes, to_nv12, to_rgbx
from intellidance.render.raster.edges import flatten, thicken
from intellidance.render.raster.runs import Covers, Words, fill
from intellidance.stage.painting import Coat, Layer, Stratum
from intellidance.timeline.frame import HEIGHT, WIDTH

# What lies behind the dancers' shadows (floors, beams) is large and seldom changes. It has pixels
# of its own, so that it is not painted again whenever a dancer moves in front of it.
_DANCERS = Stratum.LIGHT, 0


class _Sprite(NamedTuple):
    runs: Words
    covers: Covers
    tiles: tiles.Tiles
    serial: int


class _Surface:
    """Pixels that show some sprites over other pixels."""

    def __init__(self, height: int, grid: tuple[int, int]) -> None:
        self.pixels = tiles.blank(height, grid[1])
        self._signatures = np.zeros(grid[0] * grid[1], np.uint64)

    def show(self, sprites: list[_Sprite], under: tiles.Pixels, changed: tiles.Mask) -> None:
        """`changed` has the tiles of `under` that have changed, and gains those of the sprites."""
        signatures = np.zeros_like(self._signatures)
        for sprite in sprites:
            tiles.sign(signatures, sprite.tiles, sprite.serial)
        changed |= (signatures != self._signatures).reshape(changed.shape)
        self._signatures = signatures
        tiles.restore(self.pixels, under, changed)
        for sprite in sprites:
            tiles.paint(self.pixels, sprite.runs, sprite.covers, sprite.tiles, changed)


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self._size, self._scale = (width, height), width / WIDTH
        self._shift = 0.5j * (height - HEIGHT * self._scale)
        self._grid = -(-height // tiles.TILE_HEIGHT), width // tiles.TILE_WIDTH + 1
        self._backdrop = tiles.blank(height, self._grid[1])
        self._scenery, self._whole = _Surface(height, self._grid), _Surface(height, self._grid)
        self._pixels = self._whole.pixels
        self._backdrop_key: Hashable | None = None
        self._yuv = np.zeros((height * 3 // 2, self._pixels.shape[1]), np.uint8)
        self._unconverted = np.ones(self._grid, bool)
        self._kept: dict[Hashable, list[_Sprite]] = {}
        self._serials = count(1)

    def draw(self, layers: Sequence[Layer]) -> None:
        """From far to near. The first is the backdrop, each coat of which is a row of strips."""
        (backdrop, *others), kept = layers, {}
        scenery: list[_Sprite] = []
        rest: list[_Sprite] = []
        for coats, key, order in others:
            own = self._kept.get(key) or list(map(self._sprite, coats))
            if key is not None:
                kept[key] = own
            (scenery if not rest and order < _DANCERS else rest).extend(own)
        self._kept, changed = kept, np.zeros(self._grid, bool)
        if backdrop.key is None or backdrop.key != self._backdrop_key:
            self._backdrop_key, changed[:] = backdrop.key, True
            for coat in backdrop.coats:
                self._wash(coat)
        self._scenery.show(scenery, self._backdrop, changed)
        self._whole.show(rest, self._scenery.pixels, changed)
        self._unconverted |= changed

    def image(self) -> Image.Image:
        words = to_rgbx(self._pixels, self._size[0]).astype("<i4", copy=False)
        return Image.frombytes("RGB", self._size, words.data, "raw", "RGBX")

    def yuv(self) -> Bytes:
        """The frame as NV12, x264's own layout of 4:2:0, in an array that the next call reuses."""
        to_nv12(self._pixels, self._unconverted, tiles.TILE_HEIGHT, self._yuv)
        self._unconverted[:] = False
        return self._yuv[:, : self._size[0]]

    def _wash(self, coat: Coat) -> None:
        strips = coat.points.reshape(len(coat.spans), -1) * self._scale + self._shift
        sides = np.append(strips.real.min(axis=1), strips.real.max()).round().clip(0, self._size[0])
        top, bottom = strips.imag.min(), strips.imag.max()
        tiles.wash(self._backdrop, sides.astype(np.int32), top, bottom, coat.colours)

    def _sprite(self, coat: Coat) -> _Sprite:
        edges, ends = flatten(coat.points, coat.spans, self._scale, self._shift, not coat.width)
        if coat.width:
            edges, ends = thicken(edges, ends, coat.width * self._scale / 2)
        runs, covers = fill(edges, ends, coat.colours, *self._size)
        return _Sprite(runs, covers, tiles.touched(runs, *self._grid), next(self._serials))
