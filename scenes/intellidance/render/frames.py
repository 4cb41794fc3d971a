"""The frames of a beat, in any order."""

from collections.abc import Iterator
from functools import lru_cache

from PIL import Image

from intellidance.render.raster.canvas import Canvas
from intellidance.stage.picture import PictureView
from intellidance.timeline.beats import Picture

_AT_ONCE = 120  # frames whose geometry is held at once, which bounds memory
_canvas = lru_cache(maxsize=2)(Canvas)  # kept, since beats share a backdrop and much else


def draw(picture: Picture, frames: range, theme: str, size: tuple[int, int]) -> Iterator[Canvas]:
    """The same canvas again and again, showing each of the frames in turn."""
    canvas, parts = _canvas(*size), -(-len(frames) // _AT_ONCE)
    for part in range(parts):
        some = frames[len(frames) * part // parts : len(frames) * (part + 1) // parts]
        view = PictureView(picture, theme, some, size[0])
        for frame in some:
            canvas.draw((layer.mobject, layer.key) for layer in view.layers(frame))
            yield canvas


def still(
    picture: Picture, frame: int, theme: str = "dark", size: tuple[int, int] = (1920, 1080)
) -> Image.Image:
    """One frame, pixel for pixel as the film has it before encoding."""
    return next(draw(picture, range(frame, frame + 1), theme, size)).image()
