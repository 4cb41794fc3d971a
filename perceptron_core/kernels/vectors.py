"""Items as explicit vectors: numbers as they are, texts and trees as bags of their words."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import chain

import numpy as np

from perceptron_core.errors import InputError
from perceptron_core.examples import Item, Vector
from perceptron_core.kernels.dots import Sparse
from perceptron_core.kernels.items import Codebook, Floats, tokens_of
from perceptron_core.kernels.wide import ZERO, is_roomy


class Space:
    """The features of some items, in which any item of the same kind has a vector."""

    def __init__(self, items: Sequence[Item]) -> None:
        vectors = [item for item in items if isinstance(item, Vector)]
        texts = [tokens_of(item, "linear") for item in items if not isinstance(item, Vector)]
        self.words = Codebook(sorted(set(chain.from_iterable(texts))))
        self.numeric = bool(vectors)
        self._width = next((len(each.values) for each in vectors if each.indices is None), None)

    def vector(self, item: Item) -> Sparse:
        if isinstance(item, Vector) != self.numeric:
            raise InputError("a row of numbers cannot be compared with a text or a tree")
        if not isinstance(item, Vector):
            bag = Counter(tokens_of(item, "linear"))
            return Sparse(self.words.encode(list(bag)), np.array(list(bag.values()), dtype=float))
        values = np.array(item.values, dtype=float)
        if not np.isfinite(values).all():
            raise InputError("a vector holds NaN or infinity, which no kernel can compare")
        if item.indices is not None:
            return Sparse(np.array(item.indices, dtype=np.intp), values)
        if self._width not in (None, len(values)):
            raise InputError(f"the vectors differ in length: {self._width} and {len(values)}")
        return Sparse(np.arange(len(values)), values)


class Pair:
    """Two items as dense vectors `x` and `z` over the `features` that either has."""

    def __init__(self, a: Item, b: Item) -> None:
        self.space = Space([a, b])
        both = self.space.vector(a), self.space.vector(b)
        self.features = np.union1d(both[0].features, both[1].features)
        self.x, self.z = np.zeros((2, len(self.features)))
        for dense, sparse in zip((self.x, self.z), both, strict=True):
            dense[np.searchsorted(self.features, sparse.features)] = sparse.values


@lru_cache(maxsize=128)  # an explanation asks several times, and self-pairs recur
def pair_of(a: Item, b: Item) -> Pair:
    return Pair(a, b)


def dot(x: Floats, z: Floats) -> Decimal:
    with np.errstate(all="ignore"):
        plain = float((x * z).sum())
    if is_roomy(plain):
        return Decimal(plain)
    return sum(
        (Decimal(x[at]) * Decimal(z[at]) for at in np.flatnonzero((x != 0) & (z != 0))), ZERO
    )


def dimensions(items: Sequence[Item]) -> int:
    space = Space(items)
    return max((int(space.vector(item).features.max(initial=-1)) + 1 for item in items), default=0)
