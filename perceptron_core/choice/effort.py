"""What a kernel costs on some data, in seconds on an ordinary core.

These are formulas and never timings, so that the choice is the same on every machine.
"""

from collections.abc import Sequence

from perceptron_core.examples import Item, size_of
from perceptron_core.kernels import Kernel, Locality, NGram, Subsequence, TreeKernel

_NANOSECOND = 1e-9
_HELD_OUT = 150_000  # nanoseconds of a trial's training, for each example
_EXAMPLE, _TOKEN = 100_000, 1000  # to read, record and verify one
_STAGED = 5000  # explaining and verifying the staged pairs costs about so many kernel values


class Effort:
    def __init__(self, kernel: Kernel, sample: Sequence[Item]) -> None:
        sizes = [size_of(item) for item in sample]
        self._size = sum(sizes) / len(sizes)
        costs = [_costs(base, self._size) for base in kernel.bases]
        self._encoding, self._value = map(sum, zip(*costs, strict=True))

    def of_trial(self, examples: int) -> float:
        each = _HELD_OUT + self._encoding + examples / 2 * self._value
        return examples * each * _NANOSECOND

    def of_run(self, examples: int, mistakes: float) -> float:
        """Learning from so many, with so many mistakes, and verifying the trace."""
        each = _EXAMPLE + _TOKEN * self._size + self._encoding + mistakes * (self._value + 15)
        return (examples * each + _STAGED * self._value) * _NANOSECOND


def _costs(base: Kernel, size: float) -> tuple[float, float]:
    """Nanoseconds to encode one example of this size, and for one value."""
    match base:
        case NGram():
            return 500 * size * base.length, 10 + size * len(base.sizes)
        case Subsequence():
            return 300 * size, 20 + 0.15 * size**2 * base.length
        case Locality():
            return 300 * size, 40 * (size + base.window)
        case TreeKernel():
            return 1000 * size, 10 + size**2 / 60
    return 20_000 + 300 * size, 15 + size / 3
