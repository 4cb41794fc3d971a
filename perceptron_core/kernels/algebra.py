"""Sums, products and positive multiples of kernels are kernels."""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import reduce
from operator import iadd, imul
from typing import Any

from perceptron_core.errors import InputError
from perceptron_core.examples import Item
from perceptron_core.formula import Formula
from perceptron_core.kernels.counting import Count
from perceptron_core.kernels.index import Index
from perceptron_core.kernels.items import Floats
from perceptron_core.kernels.kernel import Kernel
from perceptron_core.kernels.shared.coordinates import Block, Coordinates
from perceptron_core.kernels.shared.parameters import is_number, spell
from perceptron_core.kernels.shared.wide import ONE, ZERO


@dataclass(frozen=True)
class Combination(Kernel):
    kernels: tuple[Kernel, ...]

    @abstractmethod
    def combine(self, values: Iterable[Floats]) -> Floats:
        """The combination's values from those of its kernels. It overwrites the first array."""

    @property
    def bases(self) -> tuple[Kernel, ...]:
        return tuple(base for kernel in self.kernels for base in kernel.bases)

    def value(self, a: Item, b: Item) -> Decimal:
        return self.weigh(a, b)[0]

    def index(self, items: Sequence[Item]) -> Index:
        return _Combined(self, items)

    def _count(self, items: Sequence[Item], join: Callable[[list[Decimal]], Any]) -> Count | None:
        counts = [count for kernel in self.kernels if (count := kernel.count(items))]
        if len(counts) < len(self.kernels):
            return None
        if len(counts) == 1:
            return counts[0]
        numbers = [count.number for count in counts]
        exact = all(count.bound == "exactly" for count in counts)
        number = join(numbers) if max(numbers).is_finite() else max(numbers)
        return Count(number, "possible", "exactly" if exact else "at least")


@dataclass(frozen=True)
class Sum(Combination):
    """The features of all its kernels, side by side."""

    def __post_init__(self) -> None:
        flat = (each.kernels if isinstance(each, Sum) else (each,) for each in self.kernels)
        object.__setattr__(self, "kernels", sum(flat, ()))

    def combine(self, values: Iterable[Floats]) -> Floats:
        return reduce(iadd, values)

    def weigh(self, a: Item, b: Item) -> tuple[Decimal, list[Decimal]]:
        values, factors = zip(*(kernel.weigh(a, b) for kernel in self.kernels), strict=True)
        return sum(values, ZERO), [factor for each in factors for factor in each]

    def coordinates(self, items: Sequence[Item]) -> Coordinates | None:
        blocks: list[Block] = []
        for kernel in self.kernels:
            if not (found := kernel.coordinates(items)):
                return None
            blocks += found.blocks
        return Coordinates(blocks)

    def count(self, items: Sequence[Item]) -> Count | None:
        return self._count(items, sum)

    @property
    def formula(self) -> Formula:
        return Formula("sum", {}, tuple(each.formula for each in self.kernels))

    def __str__(self) -> str:
        return " + ".join(map(str, self.kernels))


@dataclass(frozen=True)
class Product(Combination):
    """Its features are all the products of one feature from each kernel. `scale` multiplies it."""

    scale: float = 1.0

    def __post_init__(self) -> None:
        scale, kernels = self.scale, list[Kernel]()
        for each in self.kernels:
            scale *= each.scale if isinstance(each, Product) else 1
            kernels += each.kernels if isinstance(each, Product) else (each,)
        if not (is_number(scale) and scale > 0):
            raise InputError(f"a kernel's multiplier must be a number above 0, not {spell(scale)}")
        object.__setattr__(self, "kernels", tuple(kernels))
        object.__setattr__(self, "scale", float(scale))

    def combine(self, values: Iterable[Floats]) -> Floats:
        product: Floats = reduce(imul, values)
        product *= self.scale
        return product

    def weigh(self, a: Item, b: Item) -> tuple[Decimal, list[Decimal]]:
        """The parts of each of n kernels are scaled to add up to an nth of the product."""
        values, factors = zip(*(kernel.weigh(a, b) for kernel in self.kernels), strict=True)
        scale = Decimal(self.scale)
        return math.prod(values, start=scale), [
            factor * math.prod(values[:at] + values[at + 1 :], start=scale) / len(values)
            for at, each in enumerate(factors)
            for factor in each
        ]

    def coordinates(self, items: Sequence[Item]) -> Coordinates | None:
        found = self.kernels[0].coordinates(items) if len(self.kernels) == 1 else None
        return found and found.scaled(math.sqrt(self.scale))

    def count(self, items: Sequence[Item]) -> Count | None:
        return self._count(items, lambda numbers: math.prod(numbers, start=ONE))

    @property
    def formula(self) -> Formula:
        operands = tuple(each.formula for each in self.kernels)
        return Formula("product", {"scale": self.scale}, operands)

    def __str__(self) -> str:
        factors = [f"({each})" if isinstance(each, Sum) else str(each) for each in self.kernels]
        scaled = self.scale != 1 or len(factors) == 1
        return " * ".join([spell(self.scale), *factors] if scaled else factors)


class _Combined(Index):
    def __init__(self, kernel: Combination, items: Sequence[Item]) -> None:
        super().__init__(kernel, items)
        self._combine = kernel.combine
        self._indexes = [each.index(items) for each in kernel.kernels]

    def rows(self, queries: Sequence[Item]) -> Floats:
        return self._combine(index.rows(queries) for index in self._indexes)

    def square(self) -> Floats:
        return self._combine(index.square() for index in self._indexes)

    def diagonal(self) -> Floats:
        return self._combine(index.diagonal().copy() for index in self._indexes)
