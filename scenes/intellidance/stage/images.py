"""An image as plain paths: a strip for each column of the frame's pixels, shaded down its rows.

So it is drawn like all else, and exactly. Manim's `ImageMobject` does not smooth what it shrinks,
and fails with Pillow 13.
"""

from functools import lru_cache
from io import BytesIO

import numpy as np
from PIL import Image

from intellidance.stage import paths
from intellidance.stage.moment import Moment
from intellidance.stage.painting import Coat, coat
from intellidance.stage.paths import Points
from intellidance.timeline import screen
from intellidance.timeline.frame import Box


def image_coat(image: screen.Image, moment: Moment) -> Coat:
    strips, columns = _strips(image.png, image.box, moment.detail)
    return coat(strips, columns[..., :3], moment.now(image.opacity) * columns[..., 3])


@lru_cache(maxsize=2)
def _strips(png: bytes, box: Box, detail: float) -> tuple[Points, Points]:
    """Their outlines, and for each a stop of RGBA at the middle of every pixel."""
    left, top, right, bottom = (round(detail * side) for side in box)
    size = max(right - left, 1), max(bottom - top, 1)
    pixels = np.asarray(Image.open(BytesIO(png)).resize(size, Image.Resampling.LANCZOS))
    # A gradient's ends lie on its path's, so a strip reaches half-way into a clear row at each.
    columns = np.pad(pixels, ((1, 1), (0, 0), (0, 0))).transpose(1, 0, 2)
    starts = np.flatnonzero([True, *(columns[1:] != columns[:-1]).any(axis=(1, 2))])
    high, low = top - 0.5, top + size[1] + 0.5
    sides = zip(left + starts, left + np.append(starts[1:], size[0]), strict=True)
    corners = np.array([[(a, high), (b, high), (b, low), (a, low)] for a, b in sides]) / detail
    return paths.polyline(corners, closed=True), columns[starts] / 255
