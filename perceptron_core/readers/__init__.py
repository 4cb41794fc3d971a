"""From the files that a lecturer already has to a dataset, and an account of how they were read."""

from importlib import import_module
from typing import TYPE_CHECKING

from perceptron_core.readers.options import Reading
from perceptron_core.readers.understanding import Understanding

if TYPE_CHECKING:
    from perceptron_core.readers.loading import load

__all__ = ["Reading", "Understanding", "load"]


def __getattr__(name: str) -> object:
    """`load` is imported on first use: every command needs the options, but only some read."""
    if name != "load":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module(f"{__name__}.loading").load
