"""Small implicit features, written out, so as to see which of them a model weighs most."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, ClassVar

import numpy as np

from perceptron_core.examples import Item
from perceptron_core.kernels.shared.coordinates import Matrix
from perceptron_core.trace.events import MOST_LISTED, Feature, FeatureForm

_SIZES = 3


class Listing(ABC):
    """The features of some sizes that some items have. Each is known by a key."""

    form: ClassVar[FeatureForm]

    def __init__(self, items: Sequence[Item], sizes: range) -> None:
        self.items, self.sizes = items, sizes

    @abstractmethod
    def features(self, item: Item) -> Iterable[tuple[Hashable, float]]:
        """Each occurrence of a feature in the item, and what it adds to that feature's value."""

    @abstractmethod
    def holders(self, keys: Sequence[Any], item: Item) -> list[bool]:
        """Whether the item has each of these features."""

    @abstractmethod
    def named(self, key: Any) -> Feature:
        """The feature with this key, without its weight and counts."""

    def constant(self, item: Item) -> float | None:
        """The value of the feature of size 0, if there is one."""
        return None

    def weights(self, factors: Sequence[float]) -> dict[Hashable, tuple[float, float]]:
        """Each feature's sum over the items of factor times value, and its terms' total size."""
        sums: dict[Hashable, float] = defaultdict(float)
        sizes: dict[Hashable, float] = defaultdict(float)
        for item, factor in zip(self.items, factors, strict=True):
            for key, value in self.features(item):
                sums[key] += factor * value
                sizes[key] += abs(factor * value)
        return {key: (total, sizes[key]) for key, total in sums.items()}


def column_sums(
    keys: Sequence[Hashable], matrix: Matrix, factors: Sequence[float]
) -> dict[Hashable, tuple[float, float]]:
    """What `Listing.weights` gives, from a matrix with a row for each item and these columns.

    The keys are in order of first occurrence here too, since that order breaks ties of weight.
    """
    totals, sizes = np.array(factors) @ matrix, np.abs(factors) @ abs(matrix)
    items, columns = matrix.nonzero()
    firsts = np.full(len(keys), len(factors))
    np.minimum.at(firsts, columns, items.astype(firsts.dtype))
    met = firsts.argsort(kind="stable")[: np.count_nonzero(firsts < len(factors))]
    sums = zip(totals[met].tolist(), sizes[met].tolist(), strict=True)
    return dict(zip(map(keys.__getitem__, met.tolist()), sums, strict=True))


def affordable(sizes: range, occurrences: Callable[[int], int]) -> range:
    """The smallest size, and up to two more while all their occurrences are few enough to list."""
    total = 0
    for size in sizes[:_SIZES]:
        total += occurrences(size)
        if total > MOST_LISTED and size > sizes[0]:
            return range(sizes[0], size)
    return sizes[:_SIZES]
