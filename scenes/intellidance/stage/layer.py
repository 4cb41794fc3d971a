"""What the stage hands to a camera."""

from collections.abc import Hashable
from typing import NamedTuple

from manim import VMobject


class Layer(NamedTuple):
    """A mobject, updated in place. Layers with equal keys look the same; None promises nothing."""

    mobject: VMobject
    key: Hashable | None
