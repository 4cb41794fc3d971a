"""Painting runs, only in the tiles of a frame that have changed.

A pixel is one word, with ten bits each for red, green and blue: four times the level from 0 to
255, plus two. The two spare bits keep gradients smooth until they are dithered.
"""

import math

import numpy as np
from numpy.typing import NDArray

from intellidance.render.raster.runs import Covers, Floats, Words
from perceptron_core.compiling import compiled
from perceptron_core.lanes import LANES, load, store, whole

Pixels = NDArray[np.int32]  # rows of whole tiles, with room to spare on the right
Mask = NDArray[np.bool_]  # one flag a tile
Tiles = NDArray[np.uint32]  # indices into the flattened grid

TILE_WIDTH, TILE_HEIGHT = 32, 8
_CHUNKS = TILE_WIDTH // LANES  # across a tile
# Shifts from a row or a chunk to its tile. They are quicker than numba's signed division.
_DOWN, _ACROSS = TILE_HEIGHT.bit_length() - 1, _CHUNKS.bit_length() - 1


@compiled
def blank(height: int, columns: int) -> Pixels:
    """Made here, since numba starts an array where a chunk of it loads fastest."""
    return np.zeros((height, columns * TILE_WIDTH), np.int32)


@compiled
def touched(runs: Words, rows: int, columns: int) -> Tiles:
    seen, top, bottom = np.zeros(rows * columns, np.bool_), rows, 0
    for run in range(len(runs)):
        row, start, count = runs[run, 0] >> _DOWN, runs[run, 1], runs[run, 2]
        first = np.uintp(row * columns + (start >> _ACROSS))
        last = np.uintp(row * columns + (start + count - 1 >> _ACROSS))
        seen[first] = seen[last] = True
        if last - first > 1:
            for between in range(first, last):
                seen[between] = True
        top, bottom = min(top, row), max(bottom, row + 1)
    tiles, used = np.empty(max(bottom - top, 0) * columns, np.uint32), 0
    for tile in range(top * columns, bottom * columns):
        tiles[np.uintp(used)] = tile
        used += seen[np.uintp(tile)]
    return tiles[:used]


@compiled
def sign(signatures: NDArray[np.uint64], tiles: Tiles, serial: int) -> None:
    """Fold a coat's number into the hash of the coats that each of its tiles shows, in order."""
    for tile in tiles:
        mixed = (signatures[tile] ^ np.uint64(serial)) * np.uint64(0x9E3779B97F4A7C15)
        signatures[tile] = mixed ^ (mixed >> np.uint64(32))


@compiled
def paint(pixels: Pixels, runs: Words, covers: Covers, tiles: Tiles, changed: Mask) -> None:
    """Lay the runs over the pixels of the changed tiles."""
    flags, wanted = changed.reshape(-1), False
    for tile in tiles:
        wanted |= flags[tile]
    chunks, across = pixels.reshape(-1, LANES), pixels.shape[1] // LANES
    for run in range(len(runs) if wanted else 0):
        y, first, count, colour = runs[run, 0], runs[run, 1], runs[run, 2], runs[run, 3]
        row = (y >> _DOWN) * changed.shape[1]
        if count == 1 and not flags[np.uintp(row + (first >> _ACROSS))]:
            continue
        cover, alpha = whole(load(covers, run)), ((colour >> 24 & 255) * 4112 + 128) >> 8
        cover = cover + (cover >> 7)  # out of 256, and alpha out of 4096: so 20 bits of fraction
        kept, bias = (1 << 20) - cover * alpha, 3 * alpha // 2
        red = cover * (((colour & 255) << 14) + bias) + (1 << 19)
        green = cover * (((colour >> 8 & 255) << 14) + bias) + (1 << 19)
        blue = cover * (((colour >> 16 & 255) << 14) + bias) + (1 << 19)
        for chunk in range(first, first + count):
            if flags[np.uintp(row + (chunk >> _ACROSS))]:
                under = load(chunks, y * across + chunk)
                over = ((under & 1023) * kept + red) >> 20
                over = over | (((under >> 10 & 1023) * kept + green) >> 10) & (1023 << 10)
                over = over | ((under >> 20) * kept + blue) & (1023 << 20)
                store(chunks, y * across + chunk, over)


@compiled
def restore(pixels: Pixels, backdrop: Pixels, changed: Mask) -> None:
    chunks, behind = pixels.reshape(-1, LANES), backdrop.reshape(-1, LANES)
    for y in range(len(pixels)):
        for tile in range(changed.shape[1]):
            if changed[y // TILE_HEIGHT, tile]:
                for chunk in range(_CHUNKS):
                    place = (y * changed.shape[1] + tile) * _CHUNKS + chunk
                    store(chunks, place, load(behind, place))


def wash(pixels: Pixels, sides: Words, top: float, bottom: float, colours: Floats) -> None:
    """Paint upright strips between these sides, with opaque colours that run from the top down.

    A backdrop is made of these. As runs, its gradients would take many times as long.
    """
    levels = 4 * 255 * colours[..., :3].clip(0, 1).transpose(1, 2, 0) + 2
    _wash(pixels, sides, top, bottom, np.ascontiguousarray(levels, np.float32))


@compiled
def _wash(
    pixels: Pixels, sides: Words, top: float, bottom: float, levels: NDArray[np.float32]
) -> None:
    words = np.zeros(len(sides) - 1, np.int32)
    for y in range(max(int(top + 1e-6), 0), min(math.ceil(bottom), len(pixels))):
        place = min(max((y + 0.5 - top) / (bottom - top), 0.0), 1.0) * (len(levels) - 1)
        upper, lower = levels[int(place)], levels[min(int(place) + 1, len(levels) - 1)]
        part, row = np.float32(place - int(place)), pixels[y]
        for channel in range(3):
            for strip in range(len(words)):
                rise = lower[channel, strip] - upper[channel, strip]
                level = np.int32(upper[channel, strip] + part * rise)
                words[strip] = words[strip] >> 10 | level << 20
        for strip in range(len(words)):
            left, right, word = np.uintp(sides[strip]), np.uintp(sides[strip + 1]), words[strip]
            if top > y > 0 and left < right:  # a row that the strips only partly cover
                word = _mixed(word, row[left], top - y)
            for x in range(left, right):
                row[x] = word


@compiled
def _mixed(word: int, other: int, share: float) -> int:
    mixed = 0
    for shift in range(0, 30, 10):
        mixed |= (
            int((1 - share) * (word >> shift & 1023) + share * (other >> shift & 1023)) << shift
        )
    return mixed
