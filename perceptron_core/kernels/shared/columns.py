"""Choosing which implicit features an explanation's table shows."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from heapq import nlargest
from itertools import filterfalse, islice

from perceptron_core.examples import Tokens
from perceptron_core.explanation import MOST_COLUMNS, Column
from perceptron_core.kernels.parts import by_turns


def keep_columns(columns: Iterable[Column]) -> list[Column]:
    """Of the smallest sizes: shared features, a's own and b's own, in the ratio 5 : 2 : 2."""
    sides: dict[tuple[bool, bool], list[Column]] = defaultdict(list)
    for column in sorted(columns, key=lambda column: -abs(column.a) - abs(column.b)):
        if column.a or column.b:
            sides[bool(column.a), bool(column.b)].append(column)
    queue = [
        ((rank + 0.5) / (5 if all(side) else 2), column)
        for side, members in sides.items()
        for rank, column in enumerate(by_turns(members, _size))
    ]
    kept = [column for _, column in sorted(queue, key=lambda entry: entry[0])[:MOST_COLUMNS]]
    return sorted(kept, key=lambda column: (_size(column), not column.a, column.label, column.term))


def _size(column: Column) -> int:
    return len(column.label or column.term)


def run_columns(a: Tokens, b: Tokens, sizes: range, decay: float = 1.0) -> list[Column]:
    """Runs of these sizes by their counts, where a pair of runs weighs decay^(size - 1)."""
    columns: list[Column] = []
    for size in sizes:
        in_a, in_b = _counted(a, size), _counted(b, size)
        shared = {run: min(in_a[run], in_b[run]) for run in filter(in_b.__contains__, in_a)}
        runs = nlargest(MOST_COLUMNS, shared, shared.__getitem__)
        for text, other in (a, in_b), (b, in_a):
            runs += islice(filterfalse(other.__contains__, _by_count(text, size)), MOST_COLUMNS)
        weight = decay ** ((size - 1) / 2)
        columns += (Column(run, in_a[run] * weight, in_b[run] * weight) for run in runs)
    return keep_columns(columns)


@lru_cache(maxsize=128)  # each example is in many pairs
def _counted(tokens: Tokens, size: int) -> Counter[Tokens]:
    return Counter(zip(*(tokens[at:] for at in range(size)), strict=False))


@lru_cache(maxsize=128)
def _by_count(tokens: Tokens, size: int) -> list[Tokens]:
    return [run for run, _ in _counted(tokens, size).most_common()]
