"""The heat map of the staged examples, and what each of its cells opens to."""

from collections.abc import Iterable
from itertools import combinations_with_replacement
from typing import NamedTuple

from intellidance.explain.numbers import number, places_for, rounded, written
from intellidance.explain.run import Run
from intellidance.export.page.examples import Drawn, drawn
from intellidance.export.page.ledger import Ledger, ledger
from intellidance.timeline.beats import Timeline


class Cell(NamedTuple):
    value: str
    heat: float  # from -1 to 1


class Gram(NamedTuple):
    order: list[int]  # the positive class first, so that each class makes a block
    cells: dict[tuple[int, int], Cell]
    coldest: str
    hottest: str
    negative: bool
    examples: dict[int, Drawn]
    pairs: dict[str, Ledger]  # by "a,b", with a <= b


def gram(timeline: Timeline, run: Run) -> Gram:
    order = sorted(timeline.cast.keys() & run.trace.pool, key=lambda example: -run.label(example))
    values = {(a, b): run.trace.value(a, b) for a in order for b in order}
    # Everyone is most like themselves: a scale that reached the diagonal would wash out the rest.
    top = _largest(value for (a, b), value in values.items() if a != b)
    top = top or _largest(values.values()) or 1
    # Long sequences are all much alike, and a scale from 0 would show no difference.
    least = min(values.values(), default=0)
    low = least if 0 < least < top else 0
    places = max(places_for([top]), places_for([top - low]) - 1)
    pairs = list(combinations_with_replacement(sorted(order), 2))
    return Gram(
        order=order,
        cells={
            at: Cell(number(v), max(-1, min((v - low) / (top - low), 1)))
            for at, v in values.items()
        },
        coldest=written(rounded(low, places)) if low else "0",
        hottest=written(rounded(top, places)),
        negative=least < 0,
        examples={example: drawn(run, example) for example in order},
        pairs={f"{a},{b}": ledger(run.pair(a, b)) for a, b in pairs},
    )


def _largest(values: Iterable[float]) -> float:
    return max(map(abs, values), default=0)
