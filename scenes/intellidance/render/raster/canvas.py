"""Layers to frames, redrawing only what differs from the frame before.

A tile is painted afresh, from the backdrop up, whenever the layers that touch it change. So
what was drawn earlier decides only how much work a frame takes, never its pixels.
"""

from collections.abc import Hashable, Iterable
from itertools import count
from typing import NamedTuple

import numpy as np
from manim import VMobject
from numpy.typing import NDArray
from PIL import Image

from intellidance.render.raster import tiles
from intellidance.render.raster.camera import RunCamera
from intellidance.render.raster.runs import Runs


class _Sprite(NamedTuple):
    runs: Runs
    tiles: tiles.Tiles
    serial: int


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self._camera = RunCamera(width, height)
        self._grid = -(-height // tiles.TILE_HEIGHT), -(-width // tiles.TILE_WIDTH)
        self._pixels = np.zeros((height, width), np.uint32)
        self._backdrop, self._backdrop_serial = np.zeros_like(self._pixels), 0
        self._yuv = np.zeros((height * 3 // 2, width), np.uint8)
        self._signatures = np.zeros(self._grid[0] * self._grid[1], np.uint64)
        self._unconverted = np.ones(self._grid, bool)
        self._kept: dict[Hashable, _Sprite] = {}
        self._serials = count(1)

    def draw(self, layers: Iterable[tuple[VMobject, Hashable | None]]) -> None:
        """Draw mobjects far to near, the first one opaque. An equal key means an equal look."""
        sprites, kept = [], {}
        signatures = np.zeros_like(self._signatures)
        for mobject, key in layers:
            sprite = self._kept.get(key) or self._sprite(mobject)
            if key is not None:
                kept[key] = sprite
            tiles.sign(signatures, sprite.tiles, sprite.serial)
            sprites.append(sprite)
        changed = (signatures != self._signatures).reshape(self._grid)
        tiles.restore(self._pixels, self._painted(sprites[0]), changed)
        for sprite in sprites[1:]:
            tiles.paint(self._pixels, sprite.runs, sprite.tiles, changed)
        self._kept, self._signatures = kept, signatures
        self._unconverted |= changed

    def image(self) -> Image.Image:
        size = self._camera.pixel_width, self._camera.pixel_height
        return Image.frombytes("RGB", size, self._pixels.data, "raw", "RGBX")

    def yuv(self) -> NDArray[np.uint8]:
        """The frame as planar 4:2:0, in an array that the next call reuses."""
        tiles.convert(self._pixels, self._unconverted, self._yuv)
        self._unconverted[:] = False
        return self._yuv

    def _painted(self, backdrop: _Sprite) -> tiles.Pixels:
        """The backdrop is kept as pixels, since its gradients make very many runs."""
        if backdrop.serial != self._backdrop_serial:
            self._backdrop[:], self._backdrop_serial = 0, backdrop.serial
            tiles.paint(self._backdrop, backdrop.runs, backdrop.tiles, np.ones(self._grid, bool))
        return self._backdrop

    def _sprite(self, mobject: VMobject) -> _Sprite:
        runs = self._camera.runs(mobject)
        return _Sprite(runs, tiles.touched(runs, *self._grid), next(self._serials))
