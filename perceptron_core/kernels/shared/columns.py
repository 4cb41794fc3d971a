"""Choosing which implicit features an explanation's table shows."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache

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
    columns = []
    for size in sizes:
        in_a, in_b = _counted(a, size), _counted(b, size)
        weight = decay ** ((size - 1) / 2)
        for side in in_a & in_b, _only(in_a, in_b), _only(in_b, in_a):
            for run, _ in side.most_common(MOST_COLUMNS):
                columns.append(Column(run, in_a[run] * weight, in_b[run] * weight))
    return keep_columns(columns)


@lru_cache(maxsize=128)  # each example is in many pairs
def _counted(tokens: Tokens, size: int) -> Counter[Tokens]:
    return Counter(zip(*(tokens[at:] for at in range(size)), strict=False))


def _only(ours: Counter[Tokens], theirs: Counter[Tokens]) -> Counter[Tokens]:
    return Counter({run: count for run, count in ours.items() if run not in theirs})
