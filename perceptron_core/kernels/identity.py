"""1 for equal examples and 0 for all others: each example has one feature of its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from perceptron_core.examples import Item, identity
from perceptron_core.kernels.counting import Count
from perceptron_core.kernels.index import Index
from perceptron_core.kernels.items import Codebook, Floats
from perceptron_core.kernels.kernel import Kernel
from perceptron_core.kernels.shared.coordinates import Coordinates, SparseBlock


@dataclass(frozen=True)
class Identity(Kernel):
    """Added to another kernel, it makes an example's marks count most in its own score.

    The perceptron then memorises an exception quickly, and stops bending the boundary for it.
    """

    name = "identity"

    def value(self, a: Item, b: Item) -> float:
        return float(identity(a) == identity(b))

    def index(self, items: Sequence[Item]) -> Index:
        return _Equals(self, items)

    def coordinates(self, items: Sequence[Item]) -> Coordinates | None:
        from scipy.sparse import csr_array

        ones = np.ones(len(items)), Codebook(map(identity, items)).given, np.arange(len(items) + 1)
        return Coordinates([SparseBlock(csr_array(ones))])

    def count(self, items: Sequence[Item]) -> Count:
        return Count(Decimal(len(set(map(identity, items)))), "present", "at least")


class _Equals(Index):
    def __init__(self, kernel: Kernel, items: Sequence[Item]) -> None:
        super().__init__(kernel, items)
        self._book = Codebook(map(identity, items))

    def rows(self, queries: Sequence[Item]) -> Floats:
        codes = self._book.encode(map(identity, queries))
        return np.equal.outer(codes, self._book.given).astype(float)

    def diagonal(self) -> Floats:
        return np.ones(len(self.items))
