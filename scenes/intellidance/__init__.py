"""Films in which a kernel perceptron learns by dancing, and dancers for your own Manim scenes."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from intellidance.pipeline import render as render_lesson
    from intellidance.stage.animations.compare import Compare
    from intellidance.stage.animations.fragment import Fragment
    from intellidance.stage.animations.perform import Perform, PinMark
    from intellidance.stage.dancer import Dancer
    from intellidance.stage.lecture import Lecture
    from intellidance.stage.marks import Mark

__all__ = [
    "Compare",
    "Dancer",
    "Fragment",
    "Lecture",
    "Mark",
    "Perform",
    "PinMark",
    "render_lesson",
]

# Imported on first use: Manim takes a second to load, and most commands never draw.
_HOMES = {
    "Compare": "stage.animations.compare:Compare",
    "Dancer": "stage.dancer:Dancer",
    "Fragment": "stage.animations.fragment:Fragment",
    "Lecture": "stage.lecture:Lecture",
    "Mark": "stage.marks:Mark",
    "Perform": "stage.animations.perform:Perform",
    "PinMark": "stage.animations.perform:PinMark",
    "render_lesson": "pipeline:render",  # `render` itself names a subpackage
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module, attribute = _HOMES[name].split(":")
    return getattr(import_module(f"{__name__}.{module}"), attribute)
