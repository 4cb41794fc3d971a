"""k(a, b) / sqrt(k(a, a) k(b, b)): the cosine between two examples' implicit features."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

import numpy as np

from perceptron_core.errors import InputError
from perceptron_core.examples import Item
from perceptron_core.formula import Formula
from perceptron_core.kernels.counting import Count
from perceptron_core.kernels.index import BAND, Index
from perceptron_core.kernels.items import Floats
from perceptron_core.kernels.kernel import Kernel
from perceptron_core.kernels.shared.coordinates import Coordinates
from perceptron_core.kernels.shared.parameters import refuse
from perceptron_core.kernels.shared.wide import ZERO


@dataclass(frozen=True)
class Normalized(Kernel):
    """0 where either example has no features at all."""

    name = "normalized"
    kernel: Kernel

    def __post_init__(self) -> None:
        if not isinstance(self.kernel, Kernel):
            raise refuse(self, "kernel", "a kernel, as in normalized(tree())")

    @property
    def bases(self) -> tuple[Kernel, ...]:
        return self.kernel.bases

    @property
    def formula(self) -> Formula:
        return Formula(self.name, {}, (self.kernel.formula,))

    def own(self, item: Item) -> Decimal:
        return self._checked(self.kernel.weigh(item, item)[0])

    def _checked(self, value: Decimal) -> Decimal:
        if value < 0:
            raise InputError(f"{self.kernel} is no kernel: an example has {value:.3g} with itself")
        return value

    def weigh(self, a: Item, b: Item) -> tuple[Decimal, list[Decimal]]:
        value, factors = self.kernel.weigh(a, b)
        # A self-value is asked for once, or each further normalized(...) would triple the work.
        norm = self._checked(value) if a is b else (self.own(a) * self.own(b)).sqrt()
        if not norm:
            return ZERO, [ZERO] * len(factors)
        return value / norm, [factor / norm for factor in factors]

    def value(self, a: Item, b: Item) -> Decimal:
        return self.weigh(a, b)[0]

    def index(self, items: Sequence[Item]) -> Index:
        return _Cosines(self, items)

    def coordinates(self, items: Sequence[Item]) -> Coordinates | None:
        if raw := self.kernel.coordinates(items):
            lengths = raw.lengths()
            return raw.scaled(1 / np.where(lengths > 0, lengths, np.inf))
        return None

    def count(self, items: Sequence[Item]) -> Count | None:
        return self.kernel.count(items)

    def __str__(self) -> str:
        return f"normalized({self.kernel})"


class _Cosines(Index):
    kernel: Normalized

    def __init__(self, kernel: Normalized, items: Sequence[Item]) -> None:
        super().__init__(kernel, items)
        self._raw = kernel.kernel.index(items)

    @cached_property
    def _own(self) -> Floats:
        return self._as_divisors(self._raw.diagonal(), self.items)

    def rows(self, queries: Sequence[Item]) -> Floats:
        values = self._raw.rows(queries)
        own = self._as_divisors(self.kernel.kernel.index(queries).diagonal(), queries)
        return self._divide(values, queries, own, self._own)

    def square(self) -> Floats:
        values = self._raw.square()
        own = self._as_divisors(values.diagonal(), self.items)
        return self._divide(values, self.items, own, own)

    def diagonal(self) -> Floats:
        return np.where(np.isinf(self._own), 0.0, 1.0)

    def _as_divisors(self, own: Floats, items: Sequence[Item]) -> Floats:
        """Self-values, ready for `_divide`.

        A true 0 becomes infinity, so that the quotient is 0. One so large or small that a product
        of two might not fit a float becomes NaN, so that its pairs are recomputed in Decimals.
        """
        own = own.copy()
        for at in np.flatnonzero(~((own > 1e-140) & (own < 1e140))).tolist():
            own[at] = np.nan if self.kernel.own(items[at]) else np.inf
        return own

    def _divide(
        self, values: Floats, queries: Sequence[Item], down: Floats, across: Floats
    ) -> Floats:
        for start in range(0, len(values), BAND):
            band = slice(start, start + BAND)
            values[band] /= np.sqrt(np.outer(down[band], across))
        if np.isnan(down).any() or np.isnan(across).any():
            for row, column in zip(*np.nonzero(np.isnan(values)), strict=True):
                values[row, column] = self.kernel.value(queries[row], self.items[column])
        return values
