"""From the canvas's pixels to a picture's bytes, and to a video's."""

import numpy as np
from numpy.typing import NDArray

from intellidance.render.raster.tiles import Mask, Pixels
from perceptron_core.compiling import compiled
from perceptron_core.lanes import LANES, Lanes, load, store, swapped

Bytes = NDArray[np.uint8]

# Rounding alike everywhere would cut a gradient into bands. Each row rounds at its own threshold,
# in eighths of a level. Such rows cost the encoder little, whereas it would smooth noise away.
_DITHER = np.array([1, 5, 3, 7])
# BT.709 in limited range, out of 2**16: the weights of red, green and blue in Cb and Cr by turns.
_CHROMA = np.tile(
    np.array([[-6596, 28784], [-22188, -26145], [28784, -2639]], np.int32), LANES // 2
)


@compiled
def to_rgbx(pixels: Pixels, width: int) -> NDArray[np.int32]:
    """With red in the lowest byte."""
    words = np.empty((len(pixels), width), np.int32)
    for y in range(len(pixels)):
        for x in range(width):
            pixel = pixels[y, x]
            words[y, x] = pixel >> 2 & 0xFF | pixel >> 4 & 0xFF00 | pixel >> 6 & 0xFF0000
    return words


@compiled
def to_nv12(pixels: Pixels, changed: Mask, tile_height: int, planes: Bytes) -> None:
    """Write the changed tiles as rows of luma, then half as many of Cb and Cr by turns."""
    chunks, out = pixels.reshape(-1, LANES), planes.reshape(-1, LANES)
    across = pixels.shape[1] // LANES  # widths are in chunks
    tile_width = across // changed.shape[1]
    for y in range(0, len(pixels), 2):
        grey = (128 << 20) + (_DITHER[y // 2 % 4] << 17)
        upper, lower, row = _DITHER[y % 4], _DITHER[(y + 1) % 4], y // tile_height
        for tile in range(changed.shape[1]):
            for chunk in range(tile_width if changed[row, tile] else 0):
                place = y * across + tile * tile_width + chunk
                red, green, blue = _channels(load(chunks, place))
                store(out, place, _luma(red, green, blue, upper))
                red_below, green_below, blue_below = _channels(load(chunks, place + across))
                store(out, place + across, _luma(red_below, green_below, blue_below, lower))
                chroma = (
                    _square(red + red_below) * load(_CHROMA, 0)
                    + _square(green + green_below) * load(_CHROMA, 1)
                    + _square(blue + blue_below) * load(_CHROMA, 2)
                )
                store(out, place + (len(pixels) - y // 2) * across, (chroma + grey) >> 20)


@compiled
def _channels(pixels: Lanes) -> tuple[Lanes, Lanes, Lanes]:
    return pixels & 1023, pixels >> 10 & 1023, pixels >> 20 & 1023


@compiled
def _luma(red: Lanes, green: Lanes, blue: Lanes, eighths: int) -> Lanes:
    black = (16 << 18) - 3 * (11966 + 40254 + 4064) // 2 + (eighths << 15)
    return (11966 * red + 40254 * green + 4064 * blue + black) >> 18


@compiled
def _square(columns: Lanes) -> Lanes:
    """The sum over each square of four pixels, twice."""
    return columns + swapped(columns)
