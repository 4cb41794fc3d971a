"""The number of a kernel's implicit features."""

from collections.abc import Hashable, Iterable
from decimal import Decimal
from typing import Literal, NamedTuple

from perceptron_core.kernels.shared.wide import ONE, ZERO
from perceptron_core.trace.events import EXACT_COUNTS, Features


class Count(NamedTuple):
    number: Decimal  # may be infinite
    scope: Literal["possible", "present"] = "possible"
    bound: Literal["exactly", "at least"] = "exactly"


def count_rooted(fragments: Iterable[tuple[Hashable, Decimal]]) -> Count:
    """A lower bound, from (root, number of fragments) pairs. Unlike roots share no fragment."""
    most: dict[Hashable, Decimal] = {}
    for root, number in fragments:
        most[root] = max(number, most.get(root, ZERO))
    return Count(sum(most.values(), ZERO), "present", "at least")


def to_event(count: Count) -> Features:
    number = count.number
    return Features(
        scope=count.scope,
        bound=count.bound,
        log10=float(max(number, ONE).log10()) if number.is_finite() else None,
        count=int(number) if number < EXACT_COUNTS else None,
    )
