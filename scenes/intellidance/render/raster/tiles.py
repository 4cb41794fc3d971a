"""Painting runs and converting colour, only in the tiles of a frame that have changed."""

import numpy as np
from numpy.typing import NDArray

from intellidance.render.raster.runs import Runs
from perceptron_core.compiling import compiled

Pixels = NDArray[np.uint32]  # RGBA, one word a pixel
Mask = NDArray[np.bool_]  # one flag a tile
Tiles = NDArray[np.uint32]  # indices into the flattened grid

TILE_WIDTH, TILE_HEIGHT = 64, 8


@compiled
def touched(runs: Runs, rows: int, columns: int) -> Tiles:
    seen = np.zeros(rows * columns, np.bool_)
    tiles, used = np.empty(rows * columns, np.uint32), 0
    for run in range(len(runs)):
        y, x, length = np.int64(runs[run, 0]), np.int64(runs[run, 1]), np.int64(runs[run, 2])
        row = y // TILE_HEIGHT * columns
        for tile in range(row + x // TILE_WIDTH, row + (x + length - 1) // TILE_WIDTH + 1):
            if not seen[np.uint32(tile)]:
                seen[tile], tiles[used], used = True, tile, used + 1
    return tiles[:used].copy()


@compiled
def sign(signatures: NDArray[np.uint64], tiles: Tiles, serial: int) -> None:
    """Fold a layer's number into the hash of the layers that each of its tiles shows, in order."""
    for tile in tiles:
        mixed = (signatures[tile] ^ np.uint64(serial)) * np.uint64(0x9E3779B97F4A7C15)
        signatures[tile] = mixed ^ (mixed >> np.uint64(32))


@compiled
def paint(pixels: Pixels, runs: Runs, tiles: Tiles, changed: Mask) -> None:
    """Lay the runs over the pixels of the changed tiles."""
    flags, wanted = changed.reshape(-1), False
    for tile in tiles:
        wanted |= flags[tile]
    for run in range(len(runs) if wanted else 0):
        y, colour = runs[run, 0], runs[run, 3]
        x, end = np.int64(runs[run, 1]), np.int64(runs[run, 1] + runs[run, 2])
        through = 255 - int(colour >> 24)
        while x < end:
            stop = min(end, (x // TILE_WIDTH + 1) * TILE_WIDTH)
            if not changed[np.uint32(y // TILE_HEIGHT), np.uint32(x // TILE_WIDTH)]:
                pass
            elif through:
                for i in range(np.uint64(x), np.uint64(stop)):
                    pixels[y, i] = colour + _dimmed(pixels[y, i], through)
            else:
                for i in range(np.uint64(x), np.uint64(stop)):
                    pixels[y, i] = colour
            x = stop


@compiled
def _dimmed(colour: int, alpha: int) -> int:
    """Each channel times `alpha / 255`, rounded; two channels share each multiplication."""
    word, by = np.uint32(colour), np.uint32(alpha)
    mask, half, byte = np.uint32(0xFF00FF), np.uint32(0x800080), np.uint32(8)
    even = np.uint32((word & mask) * by + half)
    odd = np.uint32(((word >> byte) & mask) * by + half)
    even = np.uint32(even + ((even >> byte) & mask))
    odd = np.uint32(odd + ((odd >> byte) & mask))
    return np.uint32(((even >> byte) & mask) | (odd & ~mask))  # type: ignore[return-value]


@compiled
def restore(pixels: Pixels, backdrop: Pixels, changed: Mask) -> None:
    height, width = pixels.shape
    for y in range(height):
        for tile in range(changed.shape[1]):
            if changed[y // TILE_HEIGHT, tile]:
                left = tile * TILE_WIDTH
                for x in range(np.uint64(left), np.uint64(min(left + TILE_WIDTH, width))):
                    pixels[y, x] = backdrop[y, x]


@compiled
def convert(pixels: Pixels, changed: Mask, yuv: NDArray[np.uint8]) -> None:
    """Write the changed tiles into a planar 4:2:0 frame, by BT.709 in limited range."""
    height, width = pixels.shape
    area, planes = height * width, yuv.reshape(-1)
    luma = planes[:area].reshape(height, width)
    chroma = planes[area:].reshape(2, height // 2, width // 2)
    for y in range(0, height, 2):
        flags, tile = changed[y // TILE_HEIGHT], 0
        while tile < len(flags):
            first = tile
            while tile < len(flags) and flags[tile]:
                tile += 1
            if tile > first:
                left, right = first * TILE_WIDTH, min(tile * TILE_WIDTH, width)
                upper, lower = pixels[y, left:right], pixels[y + 1, left:right]
                _luma(upper, luma[y, left:right])
                _luma(lower, luma[y + 1, left:right])
                half = slice(left // 2, right // 2)
                _chroma(upper, lower, chroma[0, y // 2, half], chroma[1, y // 2, half])
            tile += 1


@compiled
def _luma(pixels: Pixels, luma: NDArray[np.uint8]) -> None:
    for x in range(len(pixels)):
        pixel = np.int64(pixels[x])
        red, green, blue = pixel & 255, pixel >> 8 & 255, pixel >> 16 & 255
        luma[x] = (11966 * red + 40254 * green + 4064 * blue + (33 << 15)) >> 16


@compiled
def _chroma(upper: Pixels, lower: Pixels, cb: NDArray[np.uint8], cr: NDArray[np.uint8]) -> None:
    """Each sample is the mean of a square of four pixels."""
    for x in range(len(cb)):
        a, b = np.int64(upper[2 * x]), np.int64(upper[2 * x + 1])
        c, d = np.int64(lower[2 * x]), np.int64(lower[2 * x + 1])
        red_blue = (a & 0xFF00FF) + (b & 0xFF00FF) + (c & 0xFF00FF) + (d & 0xFF00FF)
        green = ((a & 0xFF00) + (b & 0xFF00) + (c & 0xFF00) + (d & 0xFF00)) >> 8
        red, blue = red_blue & 1023, red_blue >> 16 & 1023
        cb[x] = (28784 * blue - 6596 * red - 22188 * green + (257 << 17)) >> 18
        cr[x] = (28784 * red - 26145 * green - 2639 * blue + (257 << 17)) >> 18
