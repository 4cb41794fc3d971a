"""Kernels on sequences, trees and vectors, learners that use them, and a verifier of their runs."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from perceptron_core.errors import InputError as InputError
    from perceptron_core.errors import WorkError as WorkError
    from perceptron_core.estimator import KernelPerceptron as KernelPerceptron
    from perceptron_core.examples import Vector as Vector
    from perceptron_core.explanation import Explanation as Explanation
    from perceptron_core.kernels import *  # noqa: F403
    from perceptron_core.learners.options import Learning as Learning
    from perceptron_core.run import learn as learn
    from perceptron_core.trees import Tree as Tree

# Each name is imported on first use, so that nobody waits for NumPy or scikit-learn in vain.
# The classes that `kernels` exports are here too.
_NAMES = {
    "errors": "InputError WorkError",
    "estimator": "KernelPerceptron",
    "examples": "Vector",
    "explanation": "Explanation",
    "kernels": "parse_kernel",
    "learners.options": "Learning",
    "run": "learn",
    "trees": "Tree",
}
_MODULES = {name: module for module, names in _NAMES.items() for name in names.split()}


def __getattr__(name: str) -> Any:
    if name == "verify":  # the package, which would hide a function of the same name
        return import_module(f"{__name__}.verify")
    if name == "__all__":
        return sorted({*_MODULES, *import_module(f"{__name__}.kernels").__all__})
    if name in _MODULES or (name[:1].isupper() and name in __getattr__("__all__")):
        return getattr(import_module(f"{__name__}.{_MODULES.get(name, 'kernels')}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__getattr__("__all__"), "verify"]
