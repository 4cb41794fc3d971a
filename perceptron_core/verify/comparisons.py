"""Pairs' kernel values, and each part and column at its stated place."""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations_with_replacement, groupby
from typing import NamedTuple

from perceptron_core.examples import Vector
from perceptron_core.explanation import Part
from perceptron_core.trace.events import Compare, SharedPart
from perceptron_core.trees import Tree
from perceptron_core.verify import algebra
from perceptron_core.verify.columns import check_table
from perceptron_core.verify.cursor import Cursor, Wrong, require, require_fields
from perceptron_core.verify.numbers import (
    LOG_LIMIT,
    TINY,
    TOLERANCE,
    Wide,
    is_left_out,
    require_wide,
)
from perceptron_core.verify.premises import Compared


class Comparison(NamedTuple):
    """A compare event whose value is checked. The lists are empty under a user's own kernel."""

    event: Compare
    line: int
    bases: list[algebra.Values]
    factors: list[Wide]  # what turns each base kernel's value into its share


def comparisons(
    cursor: Cursor, given: Compared, pool: Sequence[int], others: Iterable[tuple[int, int]] = ()
) -> Iterator[Comparison]:
    """Check each pair of the pool and the `others`. After each, the caller must take its parts."""
    spec, pooled = given.spec, {example: place for place, example in enumerate(pool)}
    gram = None if spec.unknown else algebra.Gram(given, pool)
    pairs = sorted({*combinations_with_replacement(pool, 2), *others})
    for a, group in groupby(pairs, key=lambda pair: pair[0]):
        partners = [b for _, b in group]
        found: dict[int, list[algebra.Values]] = {}
        if gram and a in pooled:
            row = gram.bases(a)
            found = {b: [each.at(pooled[b]) for each in row] for b in partners if b in pooled}
        if gram and (rest := [b for b in partners if b not in found]):
            row = algebra.Gram(given, rest).bases(a)
            found |= {b: [each.at(place) for each in row] for place, b in enumerate(rest)}
        for b in partners:
            pair, bases = cursor.take(Compare, a=a, b=b), found.get(b, [])
            yield Comparison(
                pair, cursor.line, bases, _checked_factors(given, pair, bases) if bases else []
            )


def _checked_factors(given: Compared, pair: Compare, bases: list[algebra.Values]) -> list[Wide]:
    """Check the event's own numbers, and give each base kernel's factor."""
    expression = given.spec.expression
    require_wide("value", pair.value, algebra.evaluate(expression, bases).ab[0])
    factors = [factor[0] for factor in algebra.multipliers(expression, bases)]
    check_raw(pair.raw, bases[0].ab, factors)
    if pair.raw is None:
        require_fields(pair, norm=None)
    else:
        require_wide("norm", pair.norm, factors[0].inverse())
    check_table(pair.table, given.spec.bases[0], given.items[pair.a], given.items[pair.b])
    return factors


def take_parts(
    cursor: Cursor, given: Compared, comparison: Comparison, has_raw: Sequence[bool]
) -> list[Part]:
    """`has_raw` says for each base kernel whether its parts state their raw weights."""
    pair = comparison.event
    require(pair.parts >= 0, "its count of parts is negative")
    check = _Recomputed(given, comparison, has_raw) if comparison.bases else _Within(given, pair)
    parts = []
    for index in range(pair.parts):
        parts.append(cursor.take(SharedPart, a=pair.a, b=pair.b, index=index).part)
        check(parts[-1], index)
    weights = [pair.remainder, *(part.weight for part in parts)]
    total, size = math.fsum(weights), sum(map(abs, weights))
    if not abs(total - pair.value) <= TOLERANCE * size + TINY:
        raise Wrong(f"its parts and remainder add up to {total}, not {pair.value}", comparison.line)
    return parts


class _Within:
    """The check of a part under a user's own kernel: only that it lies within its examples."""

    def __init__(self, given: Compared, pair: Compare) -> None:
        self.a, self.b = given.items[pair.a], given.items[pair.b]

    def __call__(self, part: Part, index: int) -> None:
        require(part.parent is None or 0 <= part.parent < index, "its parent must come before it")
        for item, positions in ((self.a, part.in_a), (self.b, part.in_b)):
            if not isinstance(item, Vector):
                places = range(len(item.labels if isinstance(item, Tree) else item))
                require(all(p in places for p in positions), "it lies outside its example")


class _Recomputed:
    """The check of a part under a built-in kernel."""

    def __init__(self, given: Compared, comparison: Comparison, has_raw: Sequence[bool]) -> None:
        a, b = given.items[comparison.event.a], given.items[comparison.event.b]
        self._factors, self._has_raw = comparison.factors, has_raw
        self._indices: dict[Hashable, int] = {}
        self._missed: set[Hashable] = set()  # parents that had not appeared when a child did
        bases = given.spec.bases if comparison.event.parts else []
        self._truths = [base.parts(a, b) for base in bases]

    def __call__(self, part: Part, index: int) -> None:
        require(0 <= part.source < len(self._truths), "its source is no kernel of the spec")
        truth = self._truths[part.source](part)
        require(truth.weight.log > -math.inf, "the two examples do not share it")
        require_wide("weight", part.weight, truth.weight * self._factors[part.source])
        if self._has_raw[part.source]:
            require_wide("raw", part.raw, truth.weight)
        else:
            require_fields(part, raw=None)
        key, parent = (part.source, truth.key), (part.source, truth.parent)
        require(key not in self._indices, "it repeats an earlier part")
        require(key not in self._missed, "it should come before the parts nested in it")
        require_fields(part, parent=self._indices.get(parent))
        self._indices[key] = index
        self._missed.add(parent)


def check_raw(stated: float | None, raw: Wide, factors: Sequence[Wide]) -> None:
    """A lone base kernel's raw value is stated, unless it or its factor leaves a float's range."""
    logs = [factors[0].log, raw.log if raw.log > -math.inf and raw.share else 0]
    extreme = max(map(abs, logs))
    if len(factors) > 1 or extreme > LOG_LIMIT + 1:
        require(is_left_out(stated, raw), "raw should be left out")
    elif stated is not None or extreme < LOG_LIMIT - 1:
        require_wide("raw", stated, raw)
