"""The identity kernel: 1 for equal examples. It has no parts, no table and no listed features."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from perceptron_core.examples import Item, Vector
from perceptron_core.explanation import Column, Part
from perceptron_core.verify.cursor import Wrong
from perceptron_core.verify.definitions import base, matrices
from perceptron_core.verify.definitions.base import (
    Candidates,
    Definition,
    Implicit,
    Name,
    Row,
    SpaceSize,
    Truth,
)
from perceptron_core.verify.numbers import Wide


def without_zeros(item: Item) -> Hashable:
    """Equal for equal items, whether or not a vector lists its zeros."""
    if isinstance(item, Vector):
        is_there = [*map(bool, item.values)]
        indices = range(len(is_there)) if item.indices is None else item.indices
        return *compress(indices, is_there), *compress(item.values, is_there)
    return item


@dataclass(frozen=True)
class IdentityDefinition(Definition):
    def is_kernel(self) -> bool:
        return True

    def against(self, items: Sequence[Item]) -> Row:
        keys = [without_zeros(item) for item in items]
        codes = base.codes_for([keys])
        theirs = base.encode(keys, codes)
        return lambda item: Wide(np.where(theirs == codes.get(without_zeros(item)), 0, -np.inf))

    def coordinates(self, items: Sequence[Item]) -> tuple[matrices.Matrix, int]:
        return next(matrices.of_runs([[without_zeros(x)] for x in items], range(1, 2))).matrix, 1

    def own(self, item: Item) -> float:
        return 0.0

    def effort(self, items: Sequence[Item]) -> float:
        return 10

    def parts(self, a: Item, b: Item) -> Callable[[Part], Truth]:
        def truth(part: Part) -> Truth:
            raise Wrong("the identity kernel has no parts")

        return truth

    def candidates(self, a: Item, b: Item, limit: int) -> Candidates:
        return Candidates.of([])

    def column(self, column: Column, item: Item) -> Wide:
        raise Wrong("the identity kernel has no table")

    def features(self, item: Item) -> Iterable[Name]:
        return ()

    def count(self, items: Sequence[Item]) -> SpaceSize:
        return SpaceSize("present", "at least", len(set(map(without_zeros, items))))

    def is_listable(self, marked: Sequence[Item]) -> bool:
        return False

    def listed_sizes(self) -> range:
        return range(0)

    def holding(self, item: Item) -> Callable[[Implicit], bool]:
        return lambda _: False
