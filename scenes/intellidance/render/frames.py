"""The frames of a beat, in any order."""

from collections.abc import Iterator
from functools import lru_cache

from PIL import Image

from intellidance.render.raster.canvas import Canvas
from intellidance.stage.picture import PictureView
from intellidance.timeline.beats import Picture

_canvas = lru_cache(maxsize=2)(Canvas)  # kept, since beats share a backdrop and much else


def draw(picture: Picture, frames: range, theme: str, size: tuple[int, int]) -> Iterator[Canvas]:
    """The same canvas again and again, showing each of the frames in turn."""
    canvas, view = _canvas(*size), PictureView(picture, theme, frames, size[0])
    for frame in frames:
        canvas.draw(view.layers(frame))
        yield canvas


def still(
    picture: Picture, frame: int, theme: str = "dark", size: tuple[int, int] = (1920, 1080)
) -> Image.Image:
    """One frame of the film, before it is dithered and encoded."""
    return next(draw(picture, range(frame, frame + 1), theme, size)).image()
