"""Items as explicit vectors: numbers as they are, texts and trees as bags of their words."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_core.errors import InputError
from perceptron_core.examples import Item, Vector
from perceptron_core.kernels.index import BAND, Index
from perceptron_core.kernels.items import Codebook, Floats, tokens_of
from perceptron_core.kernels.kernel import Kernel
from perceptron_core.kernels.shared.dots import Dots, Sparse
from perceptron_core.kernels.shared.wide import ZERO, fits_float
from perceptron_core.trace.events import TIE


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


class Aligned:
    """Two items as dense vectors `x` and `z` over the `features` that either has."""

    def __init__(self, a: Item, b: Item) -> None:
        self.space = Space([a, b])
        both = self.space.vector(a), self.space.vector(b)
        self.features = np.union1d(both[0].features, both[1].features)
        self.x, self.z = np.zeros((2, len(self.features)))
        for dense, sparse in zip((self.x, self.z), both, strict=True):
            dense[np.searchsorted(self.features, sparse.features)] = sparse.values


class VectorIndex(Index):
    """x·z + offset, as `dot` gives it, from which the other vector kernels start."""

    def __init__(self, kernel: Kernel, items: Sequence[Item], offset: float = 0.0) -> None:
        super().__init__(kernel, items)
        self.space, self._offset = Space(items), offset
        self._vectors = [self.space.vector(item) for item in items]
        self._signed = _signed(self._vectors)
        self.dots = Dots(self._vectors)

    @cached_property
    def _magnitudes(self) -> Dots:
        return Dots(_unsigned(self._vectors))

    def rows(self, queries: Sequence[Item]) -> Floats:
        vectors = [self.space.vector(query) for query in queries]
        values = self.dots.rows(vectors)
        values += self._offset
        if self._signed or _signed(vectors):
            for start in range(0, len(vectors), BAND):
                band = values[start : start + BAND]
                sizes = self._magnitudes.rows(_unsigned(vectors[start : start + BAND]))
                band[np.abs(band) <= TIE * (sizes + self._offset)] = 0.0
                band[np.isinf(sizes)] = np.nan
        return values

    def diagonal(self) -> Floats:
        return self.dots.squares + self._offset


def _signed(vectors: list[Sparse]) -> bool:
    return any(vector.values.min(initial=0) < 0 for vector in vectors)


def _unsigned(vectors: list[Sparse]) -> list[Sparse]:
    return [Sparse(features, np.abs(values)) for features, values in vectors]


@lru_cache(maxsize=128)  # an explanation asks several times, and self-pairs recur
def aligned(a: Item, b: Item) -> Aligned:
    return Aligned(a, b)


def dot(x: Floats, z: Floats, offset: float = 0.0) -> Decimal:
    """x·z + offset. Terms that cancel but for rounding, as 0.1 + 0.2 - 0.3 do, give exactly 0."""
    with np.errstate(all="ignore"):
        terms: NDArray[Any] = np.append(x * z, offset)
        if not fits_float(np.abs(terms).sum()):
            shared = np.flatnonzero((x != 0) & (z != 0))
            products = [Decimal(x[at]) * Decimal(z[at]) for at in shared]
            terms = np.array([*products, Decimal(offset)])
    total, size = Decimal(terms.sum()), Decimal(np.abs(terms).sum())
    return total if abs(total) > Decimal(TIE) * size else ZERO


def dimensions(items: Sequence[Item]) -> int:
    if vectors := [item for item in items if isinstance(item, Vector)]:
        return max(v.indices[-1] + 1 if v.indices else len(v.values) for v in vectors)
    return len(Space(items).words)
