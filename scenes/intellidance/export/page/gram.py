"""The heat map of the examples that the film shows, and the pair that each square opens.

The trace compares all of its pool with each other, and anyone else only within a guess. So the map
is a square block, with further rows under it that have gaps.
"""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from intellidance.explain.pair import Pair
from intellidance.explain.run import Run

Ids = tuple[int, int]


class Square(NamedTuple):
    pair: Pair
    heat: float  # from -1 to 1


class HeatMap(NamedTuple):
    rows: list[int]  # within the block, the positive class first
    block: int  # so many of the rows are all compared with each other
    columns: list[int]  # the first rows: enough of them that every pair has a square
    squares: dict[Ids, Square]  # each pair both ways round
    opened: Ids
    coldest: str
    hottest: str
    has_negative: bool

    @property
    def pairs(self) -> list[Pair]:
        return list(dict.fromkeys(square.pair for square in self.squares.values()))


def gram(run: Run, shown: Sequence[int], compared: Sequence[Ids]) -> HeatMap | None:
    """Pairs that the film `compared` keep their order, and the last of them is open at first."""
    if not shown:
        return None
    trace = run.trace
    ordered = sorted(shown, key=lambda example: (-run.label(example), run.is_test(example)))
    block = [example for example in ordered if example in trace.pool]
    columns = block + _hubs(run, [example for example in ordered if example not in block])
    rows = list(dict.fromkeys([*columns, *ordered]))
    pairs: dict[Ids, Pair] = {}
    for a, b in (*combinations_with_replacement(rows, 2), *compared):
        if trace.compared(a, b):
            pairs[a, b] = pairs[b, a] = run.pair(a, b)
    if not pairs:
        return None

    # The scale leaves out the diagonal, whose large values would make all other squares pale.
    ranked = sorted(pairs.values(), key=lambda pair: pair.explanation.value)
    others = [pair for pair in ranked if pair.ids[0] != pair.ids[1] and pair.explanation.value]
    hottest = max(others or ranked, key=lambda pair: abs(pair.explanation.value))
    top, least = abs(hottest.explanation.value) or 1, ranked[0].explanation.value
    # Long sequences are all much alike, and a scale from 0 would show no difference.
    low = least if 0 < least < top else 0
    a, b = [hottest.ids, *compared][-1]
    return HeatMap(
        rows=rows,
        block=len(block),
        columns=columns,
        squares={
            ids: Square(pair, min((pair.explanation.value - low) / (top - low), 1))
            for ids, pair in pairs.items()
        },
        opened=(a, b) if b in columns else (b, a),
        coldest=ranked[0].value if low else "0",
        hottest=hottest.value.lstrip("−"),
        has_negative=least < 0,
    )


def _hubs(run: Run, examples: list[int]) -> list[int]:
    """Few enough examples to be columns, such that every compared pair includes one of them."""
    left = {ids for ids in combinations_with_replacement(examples, 2) if run.trace.compared(*ids)}
    hubs = []
    while left:
        hubs.append(max(examples, key=lambda example: sum(example in ids for ids in left)))
        left = {ids for ids in left if hubs[-1] not in ids}
    return hubs
