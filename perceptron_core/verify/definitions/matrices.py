"""Many examples' features at once, as sparse matrices with a row for each example."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from perceptron_core.examples import Tokens, Vector
from perceptron_core.verify.numbers import Floats

Matrix: TypeAlias = Any  # a SciPy array of compressed rows


class Listed(NamedTuple):
    matrix: Matrix
    name: Callable[[int], Any]  # of a column

    def sums(self, factors: Floats) -> Iterator[tuple[Any, tuple[float, float]]]:
        """For each feature that some row has: its weighted sum, and the size of the terms."""
        totals, sizes = factors @ self.matrix, abs(factors) @ abs(self.matrix)
        for column in np.unique(self.matrix.indices[self.matrix.data != 0]).tolist():
            yield self.name(column), (totals.item(column), sizes.item(column))


def from_rows(values: Any, columns: Any, widths: Any, width: int) -> Matrix:
    from scipy.sparse import csr_array

    starts = np.append(0, np.cumsum(widths)).astype(np.int32)
    matrix = csr_array((values, columns.astype(np.int32), starts), shape=(len(widths), width))
    matrix.sum_duplicates()
    return matrix


def side_by_side(matrices: Sequence[Matrix]) -> Matrix:
    from scipy.sparse import hstack

    return hstack(matrices, format="csr") if len(matrices) > 1 else matrices[0]


def with_constant(matrix: Matrix, value: float) -> Matrix:
    """With one more column, the same in every row."""
    ones = np.ones(matrix.shape[0], int)
    return side_by_side([matrix, from_rows(float(value) * ones, 0 * ones, ones, 1)])


def of_vectors(vectors: Sequence[Vector]) -> Listed:
    listed = (range(len(v.values)) if v.indices is None else v.indices for v in vectors)
    columns, indices = _numbered(chain.from_iterable(listed))
    values = np.fromiter(chain.from_iterable(vector.values for vector in vectors), float)
    widths = [len(vector.values) for vector in vectors]
    return Listed(from_rows(values, columns, widths, len(indices)), indices.__getitem__)


def of_runs(texts: Sequence[Sequence[Any]], sizes: range) -> Iterator[Listed]:
    """The counts of runs, a matrix for each size, or one with no column if no text is so long.

    The texts are laid end to end. A run that crosses from one to the next is numbered with the
    others, but is not counted.
    """
    letters, alphabet = _numbered(chain.from_iterable(texts))
    lengths = np.array([*map(len, texts)])
    owners, runs = np.repeat(np.arange(len(texts), dtype=np.int32), lengths), letters
    if lengths.max() < sizes[0]:
        yield Listed(from_rows(np.zeros(0), letters[:0], 0 * lengths, 0), alphabet.__getitem__)
    for size in range(1, min(sizes[-1], lengths.max()) + 1):
        if size > 1:
            runs = _renumbered(runs[:-1].astype(np.int64) * len(alphabet) + letters[size - 1 :])
        if size in sizes:
            starts = np.zeros(runs.max() + 1, np.int32)
            starts[runs] = np.arange(len(runs), dtype=np.int32)

            def name(column: int, size: int = size, starts: Any = starts) -> Tokens:
                start = starts.item(column)
                return tuple(map(alphabet.__getitem__, letters[start : start + size].tolist()))

            inside = runs[owners[: len(runs)] == owners[size - 1 :]]
            widths = (lengths - size + 1).clip(0)
            yield Listed(from_rows(np.ones(len(inside)), inside, widths, len(starts)), name)


def _renumbered(keys: Any) -> Any:
    """The keys' ranks, from 0 with no gaps. `np.unique` would take three times the memory."""
    order = np.argsort(keys)
    keys, numbers = keys[order], np.zeros(len(keys), np.int32)
    numbers[order[1:]] = np.cumsum(keys[1:] != keys[:-1], dtype=np.int32)
    return numbers


def _numbered(keys: Iterator[Any]) -> tuple[Any, list[Any]]:
    """Each key's number, and the key of each number."""
    numbers: dict[Any, int] = defaultdict(count().__next__)
    return np.fromiter(map(numbers.__getitem__, keys), np.int32), list(numbers)
