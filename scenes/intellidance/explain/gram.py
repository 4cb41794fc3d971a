"""The kernel values of a few examples, each with each."""

from collections.abc import Sequence
from itertools import product
from math import comb, floor, log10, sqrt
from typing import NamedTuple

from intellidance.explain.numbers import places_for, rounded, written
from intellidance.explain.run import Run


class GramCell(NamedTuple):
    text: str
    strength: float  # against the largest value between two different examples, from 0 to 1
    shade: float  # the same against the largest of all, and raised so that small values show
    met: bool  # whether training had to compare the two


class Gram(NamedTuple):
    cells: dict[tuple[int, int], GramCell]
    exponent: int  # of the power of ten that is taken out of every text, so that they stay short


def gram(run: Run, examples: Sequence[int]) -> Gram:
    values = {(a, b): run.trace.value(a, b) for a, b in product(examples, repeat=2)}
    largest = max(map(abs, values.values())) or 1
    exponent = 0 if 0.1 <= largest < 1000 else floor(log10(largest))
    values = {pair: value / 10.0**exponent for pair, value in values.items()}
    top = max((value for (a, b), value in values.items() if a != b), default=0)
    places = min(places_for([top or 1]), places_for(list(values.values())) + 2)
    places = min(places, 2 if top >= 0.03 else 3)
    cells = {
        pair: GramCell(
            written(rounded(value, places)).removesuffix(".00") if value else "0",
            min(max(value / top, 0), 1) if top > 0 else 0,
            sqrt(max(value, 0) * 10.0**exponent / largest),
            run.met(*pair),
        )
        for pair, value in values.items()
    }
    return Gram(cells, exponent)


def possible_pairs(examples: int) -> int:
    """Unordered, and each with itself too."""
    return comb(examples + 1, 2)
