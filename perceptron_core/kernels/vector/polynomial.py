"""(x·z + offset)^degree: every product of up to `degree` features."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import comb

from perceptron_core.examples import Item
from perceptron_core.explanation import MOST_PARTS
from perceptron_core.kernels.counting import Count
from perceptron_core.kernels.index import Index
from perceptron_core.kernels.items import Floats
from perceptron_core.kernels.shared.coordinates import Coordinates
from perceptron_core.kernels.shared.parameters import check_positive, check_whole
from perceptron_core.kernels.shared.wide import ONE
from perceptron_core.kernels.vector.plain import products_of
from perceptron_core.kernels.vector.space import VectorIndex, aligned, dimensions, dot
from perceptron_core.kernels.vector.terms import SeriesKernel


@dataclass(frozen=True)
class Polynomial(SeriesKernel):
    name = "polynomial"
    degree: int = 2
    offset: float = 1.0

    def __post_init__(self) -> None:
        check_whole(self, "degree")
        check_positive(self, "offset", or_zero=True)

    def value(self, a: Item, b: Item) -> Decimal:
        pair = aligned(a, b)
        return dot(pair.x, pair.z, self.offset) ** self.degree

    def coefficients(self) -> dict[int, Decimal]:
        if not self.offset:
            return {self.degree: ONE}
        return {
            d: comb(self.degree, d) * Decimal(self.offset) ** (self.degree - d)
            for d in range(min(self.degree + 1, MOST_PARTS))
        }

    def index(self, items: Sequence[Item]) -> Index:
        return _Powers(self, items, self.offset)

    def coordinates(self, items: Sequence[Item]) -> Coordinates | None:
        return products_of(items, self.offset, self.degree)

    def count(self, items: Sequence[Item]) -> Count:
        factors = dimensions(items) + bool(self.offset)
        return Count(Decimal(comb(factors + self.degree - 1, self.degree)))


class _Powers(VectorIndex):
    kernel: Polynomial

    def rows(self, queries: Sequence[Item]) -> Floats:
        values = super().rows(queries)
        values **= self.kernel.degree
        return values

    def diagonal(self) -> Floats:
        return super().diagonal() ** self.kernel.degree
