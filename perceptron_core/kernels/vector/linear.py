"""x·z. On text this is the bag-of-words kernel."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from perceptron_core.examples import Item
from perceptron_core.kernels.counting import Count
from perceptron_core.kernels.index import Index
from perceptron_core.kernels.shared.coordinates import Coordinates
from perceptron_core.kernels.shared.wide import ONE
from perceptron_core.kernels.vector.plain import products_of
from perceptron_core.kernels.vector.space import VectorIndex, aligned, dimensions, dot
from perceptron_core.kernels.vector.terms import SeriesKernel


@dataclass(frozen=True)
class Linear(SeriesKernel):
    name = "linear"
    is_linear = True

    def value(self, a: Item, b: Item) -> Decimal:
        pair = aligned(a, b)
        return dot(pair.x, pair.z)

    def coefficients(self) -> dict[int, Decimal]:
        return {1: ONE}

    def index(self, items: Sequence[Item]) -> Index:
        return VectorIndex(self, items)

    def coordinates(self, items: Sequence[Item]) -> Coordinates | None:
        return products_of(items, 0, 1)

    def count(self, items: Sequence[Item]) -> Count:
        return Count(Decimal(dimensions(items)))
