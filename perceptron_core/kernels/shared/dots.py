"""Dot products between explicit feature vectors, dense or sparse."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptron_core.kernels.items import Floats, Ints


class Sparse(NamedTuple):
    features: Ints  # each at most once, but negative for any that is unknown to the index
    values: Floats


def products(rows: Floats, matrix: Floats) -> Floats:
    """`rows @ matrix.T`. A single row goes without BLAS, whose threads spin on a busy machine."""
    values: Floats = np.einsum("ik,jk->ij", rows, matrix) if len(rows) == 1 else rows @ matrix.T
    return values


class Dots:
    """A matrix where most entries are filled, else an inverted index: memory is linear."""

    def __init__(self, vectors: Sequence[Sparse]) -> None:
        self.size = len(vectors)
        owners = np.repeat(np.arange(self.size), [len(vector.values) for vector in vectors])
        values = np.concatenate([vector.values for vector in vectors])
        listed = np.concatenate([vector.features for vector in vectors])
        self._features = np.unique(listed)
        columns = np.searchsorted(self._features, listed)
        self.squares: Floats = np.bincount(owners, values**2, self.size).astype(float)
        self.matrix: Floats | None = None
        if self.size * len(self._features) <= 4 * len(values):
            self.matrix = np.zeros((self.size, len(self._features)))
            self.matrix[owners, columns] = values
        else:
            from scipy.sparse import csr_array

            shape = len(self._features), self.size
            self._by_feature = csr_array((values, (columns, owners)), shape=shape)

    def rows(self, queries: Sequence[Sparse]) -> Floats:
        if self.matrix is not None:
            return products(np.array([self.spread(query)[0] for query in queries]), self.matrix)
        return np.array([self._sparse_row(query) for query in queries], dtype=float)

    def spread(self, query: Sparse) -> tuple[Floats, Floats]:
        """The query as a row of the matrix, and its values that have no column there."""
        known, columns = self._locate(query)
        row = np.zeros(len(self._features))
        row[columns] = query.values[known]
        return row, query.values[~known]

    def _locate(self, query: Sparse) -> tuple[NDArray[np.bool_], Ints]:
        columns = np.searchsorted(self._features, query.features)
        known = columns < np.searchsorted(self._features, query.features, "right")
        return known, columns[known]

    def _sparse_row(self, query: Sparse) -> Floats:
        known, columns = self._locate(query)
        return np.asarray(query.values[known] @ self._by_feature[columns])
