"""The pool's kernel values, and each part and column at its stated place."""

import math
from collections.abc import Hashable, Sequence

from perceptron_core.examples import Item, Vector
from perceptron_core.explanation import Part
from perceptron_core.trace.events import Compare, SharedPart
from perceptron_core.trees import Tree
from perceptron_core.verify import algebra
from perceptron_core.verify.cursor import Cursor, Wrong, require, require_fields
from perceptron_core.verify.numbers import TINY, TOLERANCE, Wide, require_wide
from perceptron_core.verify.premises import Premises
from perceptron_core.verify.tables import check_table

_LOG_LIMIT = math.log(1e300)  # beyond this, either way, raw values are left out


def check_comparisons(cursor: Cursor, given: Premises, pool: Sequence[int]) -> None:
    spec = given.spec
    gram = None if spec.unknown else algebra.Gram(spec, given.items, pool)
    for first, a in enumerate(pool):
        if gram:
            bases = gram.bases(a)
            values = algebra.evaluate(spec.expression, bases).ab
            multipliers = algebra.multipliers(spec.expression, bases)
        for place, b in enumerate(pool[first:], first):
            pair, line = cursor.take(Compare, a=a, b=b), cursor.line
            check: _Placed = _Placed(given.items[a], given.items[b])
            if gram:
                require_wide("value", pair.value, values[place])
                factors = [multiplier[place] for multiplier in multipliers]
                check = _Recomputed(given, pair, bases[0].ab[place], factors)
            parts = _take_parts(cursor, pair, check)
            weights = [pair.remainder, *(part.weight for part in parts)]
            total, size = math.fsum(weights), sum(map(abs, weights))
            if not abs(total - pair.value) <= TOLERANCE * size + TINY:
                raise Wrong(f"its parts and remainder add up to {total}, not {pair.value}", line)


class _Placed:
    """All that can be asked of a part of an unknown kernel: that it lies within its examples."""

    def __init__(self, a: Item, b: Item) -> None:
        self.a, self.b = a, b

    def __call__(self, part: Part, index: int) -> None:
        require(part.parent is None or 0 <= part.parent < index, "its parent must come before it")
        for item, positions in ((self.a, part.in_a), (self.b, part.in_b)):
            if not isinstance(item, Vector):
                places = range(len(item.labels if isinstance(item, Tree) else item))
                require(all(p in places for p in positions), "it lies outside its example")


class _Recomputed(_Placed):
    def __init__(self, given: Premises, pair: Compare, raw: Wide, factors: list[Wide]) -> None:
        super().__init__(given.items[pair.a], given.items[pair.b])
        self._factors, self._has_raw = factors, pair.raw is not None
        self._indices: dict[Hashable, int] = {}
        self._missed: set[Hashable] = set()  # parents that had not appeared when a child did
        _check_raw(pair, raw, factors)
        bases = given.spec.bases
        check_table(pair.table, bases[0], self.a, self.b)
        self._truths = [base.parts(self.a, self.b) for base in bases] if pair.parts else []

    def __call__(self, part: Part, index: int) -> None:
        require(0 <= part.source < len(self._truths), "its source is no kernel of the spec")
        truth = self._truths[part.source](part)
        require(truth.weight.log > -math.inf, "the two examples do not share it")
        require_wide("weight", part.weight, truth.weight * self._factors[part.source])
        if self._has_raw:
            require_wide("raw", part.raw, truth.weight)
        else:
            require_fields(part, raw=None)
        key, parent = (part.source, truth.key), (part.source, truth.parent)
        require(key not in self._indices, "it repeats an earlier part")
        require(key not in self._missed, "it should come before the parts nested in it")
        require_fields(part, parent=self._indices.get(parent))
        self._indices[key] = index
        self._missed.add(parent)


def _check_raw(pair: Compare, raw: Wide, factors: Sequence[Wide]) -> None:
    logs = [factors[0].log, raw.log if raw.log > -math.inf and raw.share else 0]
    extreme = max(map(abs, logs))
    stated = pair.raw is not None or pair.norm is not None
    if len(factors) > 1 or extreme > _LOG_LIMIT + 1:
        require(not stated, "raw and norm should be left out")
    elif stated or extreme < _LOG_LIMIT - 1:
        require_wide("raw", pair.raw, raw)
        require_wide("norm", pair.norm, factors[0].inverse())


def _take_parts(cursor: Cursor, pair: Compare, check: _Placed) -> list[Part]:
    require(pair.parts >= 0, "its count of parts is negative")
    parts = []
    for index in range(pair.parts):
        parts.append(cursor.take(SharedPart, a=pair.a, b=pair.b, index=index).part)
        check(parts[-1], index)
    return parts
