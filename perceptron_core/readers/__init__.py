"""From the files that a lecturer already has to a dataset, and an account of how they were read."""

from perceptron_core.readers.loading import load
from perceptron_core.readers.options import Reading
from perceptron_core.readers.understanding import Understanding

__all__ = ["Reading", "Understanding", "load"]
