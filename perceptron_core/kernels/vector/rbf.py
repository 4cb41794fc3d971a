"""exp(-gamma |x - z|²): products of any number of features, so infinitely many."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import factorial

import numpy as np

from perceptron_core.examples import Item
from perceptron_core.explanation import DEGREES
from perceptron_core.kernels.counting import Count
from perceptron_core.kernels.index import Index
from perceptron_core.kernels.items import Floats
from perceptron_core.kernels.shared.dots import Sparse
from perceptron_core.kernels.shared.parameters import check_positive
from perceptron_core.kernels.vector.space import VectorIndex, aligned, dot
from perceptron_core.kernels.vector.terms import SeriesKernel


@dataclass(frozen=True)
class RBF(SeriesKernel):
    name = "rbf"
    gamma: float = 1.0

    def __post_init__(self) -> None:
        check_positive(self, "gamma")

    def value(self, a: Item, b: Item) -> Decimal:
        pair = aligned(a, b)
        return self.envelope(pair.x / 2 - pair.z / 2) ** 4  # halves, whose difference is finite

    def envelope(self, x: Floats) -> Decimal:
        return (-Decimal(self.gamma) * dot(x, x)).exp()

    def coefficients(self) -> dict[int, Decimal]:
        return {d: (2 * Decimal(self.gamma)) ** d / factorial(d) for d in range(DEGREES + 1)}

    def index(self, items: Sequence[Item]) -> Index:
        return _Distances(self, items)

    def count(self, items: Sequence[Item]) -> Count:
        return Count(Decimal("Infinity"))


class _Distances(VectorIndex):
    kernel: RBF

    def rows(self, queries: Sequence[Item]) -> Floats:
        vectors = [self.space.vector(query) for query in queries]
        values = self.dots.rows(vectors)
        for row, query, vector in zip(values, queries, vectors, strict=True):
            squares = self.dots.squares + vector.values @ vector.values
            distances = squares - 2 * row
            row[:] = np.exp(-self.kernel.gamma * distances)
            # Far from the origin, |x|² + |z|² - 2 x·z loses the distance between near points.
            doubtful = np.flatnonzero(~(distances > 1e-3 * squares))
            row[doubtful] = self._directly(query, vector, doubtful.tolist())
        return values

    def _directly(self, query: Item, vector: Sparse, columns: list[int]) -> Floats:
        if self.dots.matrix is None:
            return np.array([float(self.kernel.value(query, self.items[at])) for at in columns])
        row, rest = self.dots.spread(vector)
        distances = np.square(self.dots.matrix[columns] - row).sum(axis=1) + rest @ rest
        values: Floats = np.exp(-self.kernel.gamma * distances)
        return values

    def diagonal(self) -> Floats:
        return np.ones(len(self.items))
