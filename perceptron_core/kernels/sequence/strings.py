"""The base of the kernels whose features are strings of `min_length` to `length` tokens."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from perceptron_core.examples import Item
from perceptron_core.kernels.counting import Count
from perceptron_core.kernels.items import tokens_of
from perceptron_core.kernels.kernel import Kernel
from perceptron_core.kernels.shared.parameters import check_whole
from perceptron_core.kernels.shared.wide import ZERO


@dataclass(frozen=True)
class StringKernel(Kernel):
    length: int
    min_length: int = 1

    def __post_init__(self) -> None:
        check_whole(self, "length", 10_000)
        check_whole(self, "min_length", self.length)

    @property
    def sizes(self) -> range:
        return range(self.min_length, self.length + 1)

    def count(self, items: Sequence[Item]) -> Count:
        alphabet = Decimal(len({token for item in items for token in tokens_of(item, self.name)}))
        return Count(sum((alphabet**size for size in self.sizes), ZERO))
