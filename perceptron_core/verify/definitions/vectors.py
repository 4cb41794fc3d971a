"""Kernels on vectors, and on texts as their counts of tokens."""

import math
from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from perceptron_core.examples import Item, Vector
from perceptron_core.explanation import DEGREES, FACTORS, Column, Part
from perceptron_core.trace.events import MOST_LISTED, TIE
from perceptron_core.verify.cursor import require, require_fields
from perceptron_core.verify.definitions import base, matrices
from perceptron_core.verify.definitions.base import (
    Candidates,
    Definition,
    FeatureLists,
    Implicit,
    Name,
    Row,
    SpaceSize,
    Truth,
    Weighed,
)
from perceptron_core.verify.numbers import Floats, Wide

_LEAST_POWER = -3000  # of 2, below any product of two floats
_MOST_DEGREE, _MOST_PRODUCTS = 5, 2**16  # limits on writing out a polynomial's coordinates


def _features(item: Item) -> Mapping[Any, float]:
    return item.entries() if isinstance(item, Vector) else Counter(base.tokens_of(item))


def _table(items: Sequence[Item]) -> Floats | None:
    """The items as rows, if all are dense vectors of one length."""
    rows = [item.values for item in items if isinstance(item, Vector) and item.indices is None]
    is_table = len(rows) == len(items) and len({*map(len, rows)}) == 1
    return np.array(rows, float) if is_table else None


def _square(features: Mapping[Any, float]) -> float:
    """Added in the same order as the shared features are, so that equal sums cancel exactly."""
    return float(np.cumsum(np.square([0.0, *features.values()]))[-1])


class _Series(Definition):
    """A kernel that is a sum over products of features, each a multiset `term`."""

    form = "term"

    @abstractmethod
    def log_coefficient(self, degree: int) -> float:
        """For a term of this degree in which no feature repeats."""

    def log_damping(self, features: Mapping[Any, float]) -> float:
        return 0.0

    def _feature(self, term: Sequence[Any], features: Mapping[Any, float]) -> Wide:
        require(list(term) == sorted(term), "its features are out of order")
        repeats = sum(math.lgamma(times + 1) for times in Counter(term).values())
        coefficient = self.log_coefficient(len(term)) - repeats
        require(coefficient > -math.inf, f"this kernel has no term of degree {len(term)}")
        size = Wide(coefficient / 2 + self.log_damping(features))
        for feature in term:
            size *= Wide.of(features.get(feature, 0))
        return size

    def parts(self, a: Item, b: Item) -> Callable[[Part], Truth]:
        in_a, in_b = _features(a), _features(b)

        def truth(part: Part) -> Truth:
            term: tuple[Any, ...] = part.in_a if isinstance(a, Vector) else part.label
            require(all(f in in_a and f in in_b for f in term), "the two do not share it")
            if isinstance(a, Vector):
                require_fields(part, form="term", label=(), in_b=term, size=len(term))
            else:
                form = "tokens" if len(term) == 1 else "term"
                firsts = {"in_a": _first_places(a, term), "in_b": _first_places(b, term)}
                require_fields(part, form=form, size=len(term), **firsts)
            weight = self._feature(term, in_a) * self._feature(term, in_b)
            return Truth(weight, term, term[:-1] or None)

        return truth

    def column(self, column: Column, item: Item) -> Wide:
        if isinstance(item, Vector):
            require_fields(column, label=())
            return self._feature(column.term, _features(item))
        require_fields(column, term=())
        return self._feature(column.label, _features(item))

    def features(self, item: Item) -> Iterator[Name]:
        present = sorted(feature for feature, value in _features(item).items() if value)
        for degree in self.table_degrees():
            for term in combinations_with_replacement(present, degree):
                yield ((), term) if isinstance(item, Vector) else (term, ())

    def table_degrees(self) -> Sequence[int]:
        return 1, 2

    def _degrees(self, most: int) -> list[int]:
        return [degree for degree in range(most + 1) if self.log_coefficient(degree) > -math.inf]

    def candidates(self, a: Item, b: Item, limit: int) -> Candidates:
        ours, theirs = _features(a), _features(b)
        both = np.array([(ours[f], theirs[f]) for f in ours.keys() & theirs.keys()], float)
        logs = np.sort(np.log(np.abs(both.reshape(-1, 2))).sum(axis=1))[::-1]
        logs, damping = logs[logs > -np.inf], self.log_damping(ours) + self.log_damping(theirs)
        found = []
        for degree in self._degrees(DEGREES) or self.listed_sizes():
            terms = logs
            if degree != 1:
                factors = logs[: FACTORS if degree <= DEGREES else 1]
                powers, repeats = _powers(len(factors), degree)
                terms = powers @ factors - repeats
            found.append((degree, terms + self.log_coefficient(degree) + damping))
        return Candidates.of(found)

    def listed_sizes(self) -> range:
        return range(1, 4)

    def is_listable(self, marked: Sequence[Item]) -> bool:
        least = self.listed_sizes()[0]
        widths = (sum(map(bool, _features(item).values())) for item in marked)
        return least == 1 or sum(math.comb(n + least - 1, least) for n in widths) <= MOST_LISTED

    def listed(self, item: Item, size: int) -> Iterator[tuple[Implicit, float]]:
        features = _features(item)
        logs = {f: math.log(abs(value)) for f, value in sorted(features.items()) if value}
        negative = {f for f, value in features.items() if value < 0}
        start = self.log_coefficient(size) / 2 + self.log_damping(features)
        for term in combinations_with_replacement(logs, size):
            log, sign, times = start, 1, 0
            for at, feature in enumerate(term):
                times = times + 1 if at and feature == term[at - 1] else 1
                log += logs[feature] - math.log(times) / 2
                sign = -sign if feature in negative else sign
            name = Implicit(size, (), term) if isinstance(item, Vector) else Implicit(size, term)
            yield name, sign * math.exp(log)

    def weigh(self, marked: Sequence[tuple[Item, float]], sizes: range) -> Weighed:
        """Among many examples only the plain features are searched, and those all at once."""
        if sizes != range(1, 2):
            return super().weigh(marked, sizes)
        roots = [self.log_coefficient(1) / 2 + self.log_damping(_features(x)) for x, _ in marked]
        factors = np.exp(roots) * [factor for _, factor in marked]
        weights = {
            Implicit(1, (), (key,)) if isinstance(key, int) else Implicit(1, key): weight
            for key, weight in base.plain_features([item for item, _ in marked]).sums(factors)
        }
        return weights, set(weights)

    def holding(self, item: Item) -> Callable[[Implicit], bool]:
        features = _features(item)
        return lambda name: all(map(features.get, name.term or name.label))

    def constant(self, item: Item) -> float | None:
        log = self.log_coefficient(0) / 2
        return None if log == -math.inf else float(np.exp(log + self.log_damping(_features(item))))


@cache
def _powers(factors: int, degree: int) -> tuple[Floats, Floats]:
    """For each term, how often each factor is in it; and the log of those counts' factorials."""
    terms = combinations_with_replacement(range(factors), degree)
    powers = [[term.count(factor) for factor in range(factors)] for term in terms]
    repeats = [sum(math.lgamma(times + 1) for times in each) for each in powers]
    return np.array(powers, float).reshape(len(powers), factors), np.array(repeats, float)


def _first_places(item: Item, tokens: Sequence[str]) -> tuple[int, ...]:
    words, places = base.tokens_of(item), base.places_of(item)
    return tuple(places[words.index(token)] for token in tokens)


@dataclass(frozen=True)
class PolynomialDefinition(_Series):
    """(a . b + offset) ^ degree"""

    degree: int
    offset: float

    def is_kernel(self) -> bool:
        return base.whole(self.degree) and self.offset >= 0

    def against(self, items: Sequence[Item]) -> Row:
        postings = FeatureLists(map(_features, items))

        def row(item: Item) -> Wide:
            owners, mine, theirs = postings.shared(_features(item))
            # Each item's products are counted in units of its largest, so that none overflows.
            (x, x_power), (z, z_power) = np.frexp(mine), np.frexp(theirs)
            powers = np.where(x * z != 0, x_power + z_power, _LEAST_POWER)
            unit = np.full(
                len(items), math.frexp(self.offset)[1] if self.offset else _LEAST_POWER, np.int32
            )
            np.maximum.at(unit, owners, powers)
            products, offset = (
                np.ldexp(x * z, powers - unit[owners]),
                np.ldexp(float(self.offset), -unit),
            )
            dot = np.bincount(owners, products, len(items)) + offset
            size = np.bincount(owners, np.abs(products), len(items)) + offset
            share = np.where(np.abs(dot) > TIE * size, dot / size, 0)
            # A power has about its base's relative error, so cancellation in the base counts once.
            kept = np.maximum(np.abs(share), 1e-4)
            rest = self.degree - 1
            log = self.degree * (np.log(size) + unit * math.log(2)) + rest * np.log(kept)
            return Wide(log, share * (share / kept) ** rest)

        return row

    def coordinates(self, items: Sequence[Item]) -> tuple[matrices.Matrix, int] | None:
        rows = matrices.with_constant(base.plain_features(items).matrix, math.sqrt(self.offset))
        products = max(rows.shape[1] - (not self.offset), 2) ** self.degree
        is_small = self.degree == 1 or (self.degree <= _MOST_DEGREE and products <= _MOST_PRODUCTS)
        return (rows, self.degree) if is_small else None

    def own(self, item: Item) -> float:
        length = math.hypot(math.sqrt(self.offset), *_features(item).values())
        return 2 * self.degree * math.log(length) if length else -math.inf

    def listed_sizes(self) -> range:
        return range(1 if self.offset else self.degree, self.degree + 1)[:3]

    def table_degrees(self) -> Sequence[int]:
        return range(1, self.degree + 1)[:2] if self.offset else [self.degree]

    def log_coefficient(self, degree: int) -> float:
        spare = self.degree - degree
        if spare < 0 or (spare and not self.offset):
            return -math.inf
        offsets = spare * math.log(self.offset) if spare else 0
        return math.lgamma(self.degree + 1) - math.lgamma(spare + 1) + offsets

    def count(self, items: Sequence[Item]) -> SpaceSize:
        features = {feature for item in items for feature in _features(item)}
        width = max(features, default=-1) + 1 if isinstance(items[0], Vector) else len(features)
        symbols = width + bool(self.offset)
        return SpaceSize("possible", "exactly", math.comb(symbols + self.degree - 1, self.degree))


@dataclass(frozen=True)
class LinearDefinition(PolynomialDefinition):
    """a . b"""

    degree: int = field(default=1, init=False)
    offset: float = field(default=0, init=False)


@dataclass(frozen=True)
class RbfDefinition(_Series):
    """exp(-gamma |a - b|²)"""

    gamma: float

    def is_kernel(self) -> bool:
        return self.gamma > 0

    def against(self, items: Sequence[Item]) -> Row:
        if (table := _table(items)) is not None:
            in_general = cache(partial(self._by_features, items))
            return lambda item: (
                Wide(-self.gamma * np.square(table - alone).sum(axis=1))
                if (alone := _table([item])) is not None and alone.shape[1] == table.shape[1]
                else in_general()(item)
            )
        return self._by_features(items)

    def effort(self, items: Sequence[Item]) -> float:
        return super().effort(items) / (1 if _table(items) is None else 6)

    def _by_features(self, items: Sequence[Item]) -> Row:
        vectors = [_features(item) for item in items]
        postings, squares = FeatureLists(vectors), np.array([_square(vector) for vector in vectors])

        def row(item: Item) -> Wide:
            vector = _features(item)
            owners, mine, theirs = postings.shared(vector)
            apart, of_mine, of_theirs = (
                np.bincount(owners, values**2, len(items))
                for values in (mine - theirs, mine, theirs)
            )
            return Wide(-self.gamma * (apart + (_square(vector) - of_mine) + (squares - of_theirs)))

        return row

    def own(self, item: Item) -> float:
        return 0.0

    def log_coefficient(self, degree: int) -> float:
        return degree * math.log(2 * self.gamma)

    def log_damping(self, features: Mapping[Any, float]) -> float:
        return -self.gamma * _square(features)

    def count(self, items: Sequence[Item]) -> SpaceSize:
        return SpaceSize("possible", "exactly", None)
