"""Many items' plain features as one matrix: numbers as they are, texts as counts of words."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from perceptron_core.examples import Item, Vector
from perceptron_core.kernels.items import starts_of, tokens_of
from perceptron_core.kernels.shared.coordinates import (
    MOST_PRODUCTS,
    Block,
    Coordinates,
    DenseBlock,
    Matrix,
    SparseBlock,
)
from perceptron_core.kernels.shared.run_counts import RunCounts


class Plain(NamedTuple):
    matrix: Matrix  # dense where the vectors are
    keys: Sequence[Any]  # each column's index or word

    def listed_in(self, rows: int) -> int:
        """How many of the features are listed in the first `rows` rows."""
        if isinstance(self.matrix, np.ndarray):
            return len(self.keys)
        return int(np.count_nonzero(np.bincount(self.matrix.indices[: self.matrix.indptr[rows]])))

    def block(self, offset: float, degree: int = 1) -> Block:
        """For (x·z + offset)^degree: the offset is one more feature, which every item has."""
        constant = np.full((self.matrix.shape[0], int(offset > 0)), offset**0.5)
        if isinstance(self.matrix, np.ndarray):
            return DenseBlock(np.hstack([self.matrix, constant]), degree)
        if degree > 1:
            return DenseBlock(np.hstack([self.matrix.toarray(), constant]), degree)
        from scipy.sparse import csr_array, hstack

        return SparseBlock(hstack([self.matrix, csr_array(constant)], format="csr"))


def plain_features(items: Sequence[Item]) -> Plain:
    vectors = [item for item in items if isinstance(item, Vector)]
    if not vectors:
        counts = RunCounts([tokens_of(item, "linear") for item in items], range(1, 2))
        return Plain(counts.matrix, counts.alphabet.keys)
    values = np.fromiter(chain.from_iterable(vector.values for vector in vectors), float)
    widths = [len(vector.values) for vector in vectors]
    if len(set(widths)) == 1 and widths[0] and all(vector.indices is None for vector in vectors):
        return Plain(values.reshape(len(vectors), -1), range(widths[0]))
    from scipy.sparse import csr_array

    listed = chain.from_iterable(v.indices or range(len(v.values)) for v in vectors)
    indices, columns = np.unique(np.fromiter(listed, np.intp), return_inverse=True)
    shape = len(vectors), len(indices)
    return Plain(csr_array((values, columns, starts_of(widths)), shape=shape), indices.tolist())


def products_of(items: Sequence[Item], offset: float, degree: int) -> Coordinates | None:
    """A polynomial's coordinates, unless they are too many or the items cannot be compared."""
    vectors = [item for item in items if isinstance(item, Vector)]
    widths = {len(vector.values) for vector in vectors if vector.indices is None}
    if 0 < len(vectors) < len(items) or len(widths) > 1:
        return None
    plain = plain_features(items)
    width = len(plain.keys) + bool(offset)
    if not width or (degree > 1 and max(width, 2) ** degree > MOST_PRODUCTS):
        return None
    return Coordinates.of(plain.block(offset, degree))
