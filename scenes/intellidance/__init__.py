"""Films in which a kernel perceptron learns by dancing, and dancers for your own Manim scenes."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from intellidance.comparison import render_comparison
    from intellidance.mobjects.compare import Compare
    from intellidance.mobjects.dancer import Dancer
    from intellidance.mobjects.fragment import Fragment
    from intellidance.mobjects.lecture import Lecture
    from intellidance.mobjects.marks import Mark
    from intellidance.mobjects.perform import Perform, PinMark
    from intellidance.pipeline import render as render_lesson

# ONNX Runtime and the model hub report on their use unless these are set before they load. Here
# they are set in every process that could load them, workers and users' own programs included.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")

__all__ = [
    "Compare",
    "Dancer",
    "Fragment",
    "Lecture",
    "Mark",
    "Perform",
    "PinMark",
    "render_comparison",
    "render_lesson",
]

# Imported on first use: Manim takes a second to load, and most commands never draw.
_HOMES = {
    "Compare": "mobjects.compare:Compare",
    "Dancer": "mobjects.dancer:Dancer",
    "Fragment": "mobjects.fragment:Fragment",
    "Lecture": "mobjects.lecture:Lecture",
    "Mark": "mobjects.marks:Mark",
    "Perform": "mobjects.perform:Perform",
    "PinMark": "mobjects.perform:PinMark",
    "render_comparison": "comparison:render_comparison",
    "render_lesson": "pipeline:render",  # `render` itself names a subpackage
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module, attribute = _HOMES[name].split(":")
    return getattr(import_module(f"{__name__}.{module}"), attribute)
