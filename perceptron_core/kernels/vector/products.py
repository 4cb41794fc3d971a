"""Products of a few of some items' plain features, as features of a power series."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import combinations_with_replacement
from typing import Any, Self

import numpy as np

from perceptron_core.examples import Item, Vector
from perceptron_core.kernels.items import Floats, tokens_of
from perceptron_core.kernels.shared.listing import Listing, affordable, column_sums
from perceptron_core.kernels.vector.plain import plain_features
from perceptron_core.trace.events import MOST_LISTED, Feature


def orders(term: Sequence[Any]) -> int:
    """In how many orders a term's factors can be multiplied."""
    if len(set(term)) == len(term):
        return math.factorial(len(term))
    return math.factorial(len(term)) // math.prod(map(math.factorial, Counter(term).values()))


class Products(Listing):
    """A key is a term: the indices or the words that are multiplied, ascending, with repeats."""

    form = "term"

    def __init__(
        self,
        items: Sequence[Item],
        sizes: range,
        coefficients: Mapping[int, Decimal],
        envelope: Callable[[Floats], Decimal],
    ) -> None:
        super().__init__(items, sizes)
        self._roots = {degree: each.sqrt() for degree, each in coefficients.items()}
        self._envelope = envelope

    @classmethod
    def of(
        cls,
        items: Sequence[Item],
        coefficients: Mapping[int, Decimal],
        envelope: Callable[[Floats], Decimal],
    ) -> Self | None:
        """None where even the lowest degree, if it is above 1, has too many terms."""
        widths = Counter(len(_plain(item)) for item in items)

        def terms(size: int) -> int:
            return sum(math.comb(width + size - 1, size) * n for width, n in widths.items())

        degrees = range(max(1, min(coefficients)), max(coefficients) + 1)
        if degrees[0] > 1 and terms(degrees[0]) > MOST_LISTED:
            return None
        return cls(items, affordable(degrees, terms), coefficients, envelope)

    def _root(self, degree: int, plain: Mapping[Any, float]) -> float:
        envelope = self._envelope(np.array([*plain.values()], float))
        return float(self._roots[degree] * envelope)

    def features(self, item: Item) -> Iterator[tuple[tuple[Any, ...], float]]:
        plain = _plain(item)
        for size in self.sizes:
            root = self._root(size, plain)
            for term in combinations_with_replacement(sorted(plain), size):
                start = root * math.exp(math.log(orders(term)) / 2)
                yield term, math.prod(map(plain.__getitem__, term), start=start)

    def weights(self, factors: Sequence[float]) -> dict[Hashable, tuple[float, float]]:
        """Among many items only the plain features are searched, and those all at once."""
        if self.sizes != range(1, 2):
            return super().weights(factors)
        matrix, keys = plain_features(self.items)
        roots = [f * self._root(1, _plain(x)) for f, x in zip(factors, self.items, strict=True)]
        order = sorted(range(len(keys)), key=keys.__getitem__)
        return column_sums([(keys[at],) for at in order], matrix[:, order], roots)

    def constant(self, item: Item) -> float | None:
        return self._root(0, _plain(item)) if 0 in self._roots else None

    def holders(self, keys: Sequence[tuple[Any, ...]], item: Item) -> list[bool]:
        return [*map(set(_plain(item)).issuperset, keys)]

    def named(self, key: tuple[Any, ...]) -> Feature:
        if isinstance(key[0], str):
            return Feature(label=key, size=len(key))
        return Feature(term=key, size=len(key))


def _plain(item: Item) -> Mapping[Any, float]:
    if isinstance(item, Vector):
        return {index: value for index, value in item.entries().items() if value}
    return Counter(tokens_of(item, "linear"))
