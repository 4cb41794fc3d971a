"""A kernel's implicit features written out, where they are few, so that checking is linear."""

from collections.abc import Sequence
from functools import reduce
from typing import Any, TypeAlias

import numpy as np

from perceptron_core.trace.events import TIE
from perceptron_core.verify import algebra
from perceptron_core.verify.definitions.base import Integers
from perceptron_core.verify.definitions.matrices import Matrix
from perceptron_core.verify.numbers import Floats
from perceptron_core.verify.premises import Compared

Sums: TypeAlias = tuple[Floats, Floats]  # signed sums, and what they would be with no sign

_LOG_LIMIT = 100  # the log of a coordinate must be closer to 0 than this


class Space:
    """One base kernel: an example's features are the products of `degree` entries of its row."""

    def __init__(self, matrix: Matrix, degree: int, own: Floats, scales: Floats) -> None:
        """`own` are the logs of the examples' values with themselves, before scaling."""
        self.squares: Floats = np.exp(own) * scales**2
        self._degree, self._starts = degree, matrix.indptr.tolist()
        matrix.data *= np.repeat(scales ** (1 / degree), np.diff(matrix.indptr))
        self.is_signed = bool((matrix.data < 0).any())
        self._rows = matrix if degree == 1 else matrix.toarray()
        self._sizes = abs(self._rows) if self.is_signed else self._rows
        self._w, self._w_sizes = np.zeros((2, *[matrix.shape[1]] * degree))

    def add(self, example: int, weight: float) -> None:
        """Add an example to the running weight vector."""
        at: Any = slice(None)
        if self._degree == 1:
            at, products = self._entries(example)
        else:
            products = row = self._rows[example]
            for _ in range(self._degree - 1):
                products = products[..., None] * row
        self._w[at] += weight * products
        self._w_sizes[at] += abs(weight * products)

    def score(self, example: int) -> float:
        """An example's score under the running weight vector."""
        if self._degree == 1:
            at, values = self._entries(example)
            return float(self._w.take(at).dot(values))
        return float(reduce(np.dot, [self._rows[example]] * self._degree, self._w))

    def size(self, example: int) -> float:
        """The sum of the absolute values of that score's terms."""
        if self._degree == 1:
            at, values = self._entries(example)
            return float(self._w_sizes.take(at).dot(abs(values)))
        return float(reduce(np.dot, [self._sizes[example]] * self._degree, self._w_sizes))

    def scores(self, weights: Floats, examples: Integers) -> Sums:
        """The examples' scores, where w is the sum of all the rows with these weights."""
        sides = (self._rows, weights), (self._sizes, abs(weights))
        value, size = (self._scores(rows, each, examples) for rows, each in sides)
        return value, size

    def values(self, supports: Integers, examples: Integers) -> Sums:
        """Kernel values, with a row for each support."""
        down, across = self._rows[supports], self._rows[examples].T
        value = size = _dense(down @ across)
        if self.is_signed:
            size = _dense(abs(down) @ abs(across))
            value = np.where(abs(value) > TIE * size, value, 0)
        return value**self._degree, size**self._degree

    def _entries(self, example: int) -> tuple[Integers, Floats]:
        start, stop = self._starts[example : example + 2]
        return self._rows.indices[start:stop], self._rows.data[start:stop]

    def _scores(self, rows: Any, weights: Floats, examples: Integers, given: int = 0) -> Floats:
        """Loop over all the factors but two, which take one matrix product. `given` are done."""
        if self._degree == 1:
            return np.asarray((rows @ (weights @ rows))[examples])
        scored = rows[examples]
        if self._degree - given == 2:
            return np.asarray((scored @ (rows.T * weights @ rows) * scored).sum(axis=1))
        inner = (self._scores(rows, weights * column, examples, given + 1) for column in rows.T)
        return np.asarray(sum(column * each for column, each in zip(scored.T, inner, strict=True)))


def spaces_of(given: Compared) -> list[Space] | None:
    """One for each base kernel.

    None if two bases are multiplied, or if any has too many features or numbers of extreme size.
    """
    expression = given.spec.expression
    around = (operation for enclosing in expression.enclosures() for operation in enclosing)
    if given.spec.unknown or any(e.operation == "product" and len(e.terms) > 1 for e in around):
        return None
    listed = []
    for base in given.spec.bases:
        if not (found := base.coordinates(given.items)):
            return None
        listed.append(found)
        if not _is_in_range(abs(found[0].data), found[1]):
            return None
    own = [degree * np.log(matrix.power(2).sum(axis=1)) for matrix, degree in listed]
    scales = [np.exp(logs / 2) for logs in algebra.self_factors(expression, own)]
    if not all(_is_in_range(each, 1) for each in scales):
        return None
    given.known_own.update(enumerate(np.transpose(own).tolist()))
    return [Space(*found, *each) for found, *each in zip(listed, own, scales, strict=True)]


def summed(pairs: Sequence[Sums]) -> Sums:
    value, size = np.sum(pairs, axis=0)
    return value, size


def _dense(matrix: Any) -> Floats:
    return matrix if isinstance(matrix, np.ndarray) else np.asarray(matrix.toarray())


def _is_in_range(sizes: Floats, degree: int) -> bool:
    extremes = sizes.max(initial=1), sizes.min(initial=1, where=sizes > 0)
    return bool(degree * np.abs(np.log(extremes)).max() < _LOG_LIMIT)
