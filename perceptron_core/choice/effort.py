"""What a kernel costs on some data, in seconds on an ordinary core.

These are formulas and never timings, so that the choice is the same on every machine.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from perceptron_core.examples import Item, size_of
from perceptron_core.kernels import (
    RBF,
    Dependency,
    Identity,
    Kernel,
    Linear,
    Locality,
    NGram,
    Polynomial,
    Subsequence,
    Tagged,
    TreeKernel,
)
from perceptron_core.kernels.shared.coordinates import MOST_PRODUCTS
from perceptron_core.kernels.vector.space import dimensions

_NANOSECOND = 1e-9
_HELD_OUT = 100_000  # nanoseconds of a trial's training, for each example
_EXAMPLE, _TOKEN = 200_000, 1500  # nanoseconds to read, record and verify one
_SUMMING = 15  # nanoseconds to add one kernel value to a score
_STAGED = 2000  # explaining and verifying the staged pairs costs about this many kernel values


class _Costs(NamedTuple):
    """In nanoseconds."""

    encoding: float  # of one example
    value: float
    listed: float | None = None  # for one example in a whole run with a weight vector, if any


class Effort:
    def __init__(self, kernel: Kernel, sample: Sequence[Item]) -> None:
        self._size = sum(map(size_of, sample)) / len(sample)
        encodings, values, listed = zip(
            *(_costs(k, self._size, sample) for k in kernel.bases), strict=True
        )
        self._costs = _Costs(sum(encodings), sum(values), None if None in listed else sum(listed))

    def of_trial(self, examples: int) -> float:
        each = _HELD_OUT + self._costs.encoding + examples / 2 * self._costs.value
        return examples * each * _NANOSECOND

    def of_run(self, examples: int, mistakes: float) -> float:
        """The seconds to learn, write the trace and verify it."""
        encoding, value, listed = self._costs
        learning = encoding + mistakes * (value + _SUMMING) if listed is None else listed
        each = _EXAMPLE + _TOKEN * self._size + learning
        return (examples * each + _STAGED * value) * _NANOSECOND


def _costs(base: Kernel, size: float, sample: Sequence[Item]) -> _Costs:
    vectors = _Costs(20_000 + 300 * size, 15 + size / 3)
    match base:
        case NGram():
            runs = size * len(base.sizes)
            return _Costs(200 * size * base.length, 10 + runs, 1200 * runs)
        case Subsequence():
            return _Costs(300 * size, 20 + 0.2 * size**2 * base.length)
        case Locality():
            return _Costs(300 * size, 40 * (size + base.window))
        case TreeKernel() | Dependency() | Tagged():
            return _Costs(1000 * size, 10 + size**2 / 60)
        case Identity():
            return _Costs(100 * size, 2, 60_000)
        case Linear() | Polynomial(degree=1):
            return vectors._replace(listed=0)
        case Polynomial() if (terms := (dimensions(sample) + 1) ** base.degree) <= MOST_PRODUCTS:
            return vectors._replace(listed=20 * terms)
        case Polynomial() | RBF():
            return vectors
    return _Costs(0, math.inf)  # a user's own kernel may cost anything
