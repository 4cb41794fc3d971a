"""The frames of a beat, in any order."""

from collections.abc import Iterator
from functools import lru_cache

from PIL import Image

from intellidance.plan.timeline import Picture
from intellidance.render.canvas import Canvas
from intellidance.stage.stage import Stage

_canvas = lru_cache(maxsize=2)(Canvas)  # kept, since beats share a backdrop and much else


def draw(picture: Picture, frames: range, theme: str, size: tuple[int, int]) -> Iterator[Canvas]:
    """The same canvas again and again, showing each of the frames in turn."""
    stage, canvas = Stage(picture, theme, frames), _canvas(*size)
    for frame in frames:
        canvas.draw(stage.layers(frame))
        yield canvas


def still(
    picture: Picture, frame: int, theme: str = "dark", size: tuple[int, int] = (1920, 1080)
) -> Image.Image:
    """One frame, pixel for pixel as the film has it before encoding."""
    return next(draw(picture, range(frame, frame + 1), theme, size)).image()
