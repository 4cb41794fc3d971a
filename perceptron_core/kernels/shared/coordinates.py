"""Implicit features written out as matrices, for the kernels that have few enough of them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from operator import iadd
from typing import Any, Self, TypeAlias

import numpy as np

from perceptron_core.kernels.items import Floats, Ints
from perceptron_core.trace.events import TIE

Matrix: TypeAlias = Any  # a NumPy array, or a SciPy array of compressed rows
Places: TypeAlias = Sequence[int] | Ints

MOST_PRODUCTS = 2**16  # the most coordinates that a polynomial may have
_LARGEST = 1e40  # above this or below its inverse, sums of products might not fit a float
_BAND = 2**21  # numbers worked on at a time


class Block(ABC):
    """One base kernel: K(a, b) = scales[a] scales[b] (matrix[a] . matrix[b]) ** degree."""

    def __init__(self, matrix: Matrix, degree: int = 1, scales: Floats | None = None) -> None:
        self.matrix, self.degree = matrix, degree
        self.scales: Floats = np.ones(matrix.shape[0]) if scales is None else scales

    @property
    @abstractmethod
    def entries(self) -> Floats:
        """The numbers that the matrix holds."""

    @abstractmethod
    def dot(self, w: Floats, example: int) -> float: ...

    @abstractmethod
    def size(self, w: Floats, example: int) -> float:
        """The sum of the absolute values of the terms of `dot`."""

    @abstractmethod
    def add(self, w: Floats, example: int, times: float) -> None: ...

    @abstractmethod
    def dots(self, w: Floats, examples: Places) -> Floats: ...

    @abstractmethod
    def total(self, examples: Places, weights: Floats) -> Floats:
        """The weighted sum of some examples' coordinates."""

    def zeros(self) -> Floats:
        return np.zeros((self.matrix.shape[1],) * self.degree)

    @cached_property
    def is_signed(self) -> bool:
        return bool(self.entries.min(initial=0) < 0)

    @property
    def magnitudes(self) -> Self:
        """The block of absolute values. Caching `self` would make a cycle, and keep its memory."""
        return self._unsigned if self.is_signed else self

    @cached_property
    def _unsigned(self) -> Self:
        return type(self)(abs(self.matrix), self.degree, self.scales)

    @cached_property
    def own(self) -> Floats:
        """Each example's value with itself, before scaling."""
        squares: Floats = (self.matrix**2).sum(axis=1) ** self.degree
        return squares

    def fits_float(self) -> bool:
        return _lie_within(self.entries, _LARGEST ** (1 / self.degree))

    def values(self, down: Places, across: Places) -> Floats:
        dots = self._products(down, across)
        if self.is_signed:
            dots[np.abs(dots) <= TIE * self.magnitudes._products(down, across)] = 0.0
        return dots**self.degree * np.outer(self.scales[down], self.scales[across])

    def _products(self, down: Places, across: Places) -> Floats:
        products = self.matrix[down] @ self.matrix[across].T
        return np.asarray(products if isinstance(products, np.ndarray) else products.toarray())


class SparseBlock(Block):
    """Of degree 1."""

    @property
    def entries(self) -> Floats:
        return np.asarray(self.matrix.data)

    @cached_property
    def _rows(self) -> tuple[list[int], Ints, Floats]:
        return self.matrix.indptr.tolist(), self.matrix.indices, self.matrix.data

    def dot(self, w: Floats, example: int) -> float:
        starts, features, values = self._rows
        row = slice(starts[example], starts[example + 1])
        return float(w.take(features[row]).dot(values[row]) * self.scales[example])

    def size(self, w: Floats, example: int) -> float:
        starts, features, values = self._rows
        row = slice(starts[example], starts[example + 1])
        return float(np.abs(w.take(features[row]) * values[row]).sum() * self.scales[example])

    def add(self, w: Floats, example: int, times: float) -> None:
        starts, features, values = self._rows
        row = slice(starts[example], starts[example + 1])
        w[features[row]] += times * self.scales[example] * values[row]

    def dots(self, w: Floats, examples: Places) -> Floats:
        return np.asarray((self.matrix @ w * self.scales)[examples])

    def total(self, examples: Places, weights: Floats) -> Floats:
        factors = np.bincount(examples, weights, len(self.scales)) * self.scales
        return np.asarray(factors @ self.matrix)


class DenseBlock(Block):
    """w has an axis for each factor of a product, so examples' products need not be stored."""

    @property
    def entries(self) -> Floats:
        return np.asarray(self.matrix)

    def dot(self, w: Floats, example: int) -> float:
        row = self.matrix[example]
        for _ in range(self.degree):
            w = w.dot(row)
        return float(w * self.scales[example])

    def size(self, w: Floats, example: int) -> float:
        return self.magnitudes.dot(np.abs(w), example)

    def add(self, w: Floats, example: int, times: float) -> None:
        row = self.matrix[example]
        w += reduce(
            np.multiply.outer, [row] * (self.degree - 1), times * self.scales[example] * row
        )

    def dots(self, w: Floats, examples: Places) -> Floats:
        flat = w.reshape(-1, self.matrix.shape[1])
        sums = [(heads @ flat * rows).sum(axis=1) for _, heads, rows in self._bands(examples)]
        return np.concatenate([np.zeros(0), *sums]) * self.scales[examples]

    def total(self, examples: Places, weights: Floats) -> Floats:
        w, factors = self.zeros(), (weights * self.scales[examples])[:, None]
        for band, heads, rows in self._bands(examples):
            w += (heads.T @ (factors[band] * rows)).reshape(w.shape)
        return w

    def _bands(self, examples: Places) -> Iterator[tuple[slice, Floats, Floats]]:
        """Some rows at a time, with their products of all the factors but the last."""
        height = _BAND // self.matrix.shape[1] ** max(1, self.degree - 1) + 1
        for start in range(0, len(examples), height):
            band = slice(start, start + height)
            rows = self.matrix[examples[band]]
            heads = np.ones((len(rows), 1))
            for _ in range(self.degree - 1):
                heads = (heads[:, :, None] * rows[:, None, :]).reshape(len(rows), -1)
            yield band, heads, rows


class Coordinates:
    """Some examples' features under a sum of base kernels: a block for each, side by side."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self.blocks = blocks

    @classmethod
    def of(cls, block: Block) -> Self | None:
        """None if the numbers are too large or small. The caller then uses kernel values."""
        return cls([block]) if block.fits_float() else None

    def scaled(self, factors: Floats | float) -> Self | None:
        for block in self.blocks:
            block.scales = block.scales * factors
        return self if all(_lie_within(block.scales, _LARGEST) for block in self.blocks) else None

    def lengths(self) -> Floats:
        squares = [block.own * block.scales**2 for block in self.blocks]
        return np.asarray(np.sqrt(np.sum(squares, axis=0)))

    def values(self, down: Places, across: Places) -> Floats:
        """Kernel values."""
        values: Floats = reduce(iadd, (block.values(down, across) for block in self.blocks))
        return values


def _lie_within(numbers: Floats, most: float) -> bool:
    """Whether each is 0, or of a size between this and its inverse."""
    sizes = np.abs(numbers)
    return bool(sizes.max(initial=0) < most and sizes.min(initial=1, where=sizes > 0) > 1 / most)
