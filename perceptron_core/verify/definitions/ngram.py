"""The n-gram kernel: the dot product of the counts of runs of tokens."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import chain, repeat
from operator import mul

import numpy as np

from perceptron_core.examples import Item, Tokens
from perceptron_core.explanation import Column, Part
from perceptron_core.verify.cursor import require, require_fields
from perceptron_core.verify.definitions import base, matrices
from perceptron_core.verify.definitions.base import Definition, Implicit, Name, Row, Truth, Weighed
from perceptron_core.verify.numbers import Wide

_FEW = 48  # up to this many examples, comparing one by one is quicker than an index


@lru_cache(maxsize=64)
def offsets_of(tokens: Tokens) -> dict[str, list[int]]:
    places = defaultdict(list)
    for offset, token in enumerate(tokens):
        places[token].append(offset)
    return dict(places)


@lru_cache(maxsize=2**12)
def starts_of(run: Tokens, tokens: Tokens) -> list[int]:
    return [i for i in offsets_of(tokens).get(run[0], ()) if tokens[i : i + len(run)] == run]


@lru_cache(maxsize=2 * _FEW)
def _counted(tokens: Tokens, sizes: range) -> Counter[Tokens]:
    shifts = ([tokens[step:] for step in range(size)] for size in sizes)
    return Counter(chain.from_iterable(zip(*each, strict=False) for each in shifts))


def _dot(ours: Counter[Tokens], theirs: Counter[Tokens]) -> float:
    return float(sum(map(mul, ours.values(), map(theirs.get, ours, repeat(0)))))


def run_names(tokens: Tokens, sizes: range) -> Iterable[Name]:
    return ((tokens[i : i + size], ()) for size in sizes for i in range(len(tokens) - size + 1))


@dataclass(frozen=True)
class NgramDefinition(Definition):
    form = "tokens"
    length: int
    min_length: int

    def is_kernel(self) -> bool:
        return base.whole(self.min_length) and base.whole(self.length, self.min_length)

    def _runs(self, item: Item) -> Counter[Tokens]:
        tokens = base.tokens_of(item)
        return _counted(tokens, range(self.min_length, min(self.length, len(tokens)) + 1))

    def own(self, item: Item) -> float:
        counts = self._runs(item).values()
        return float(np.log(float(sum(map(mul, counts, counts)))))

    def coordinates(self, items: Sequence[Item]) -> tuple[matrices.Matrix, int] | None:
        texts, sizes = [*map(base.tokens_of, items)], range(self.min_length, self.length + 1)
        return matrices.side_by_side([each.matrix for each in matrices.of_runs(texts, sizes)]), 1

    def against(self, items: Sequence[Item]) -> Row:
        if len(items) <= _FEW:
            each = [*map(self._runs, items)]
            return lambda item: Wide(np.log([*map(partial(_dot, self._runs(item)), each)]))
        postings = base.FeatureLists(map(self._runs, items))

        def row(item: Item) -> Wide:
            owners, mine, theirs = postings.shared(self._runs(item))
            return Wide(np.log(np.bincount(owners, mine * theirs, len(items))))

        return row

    def feature(self, label: Tokens, item: Item) -> Wide:
        return Wide.of(len(starts_of(label, base.tokens_of(item))))

    def shown_at(self, label: Tokens, tokens: Tokens) -> list[int]:
        """Of a feature that is present, the occurrence that a part should point to."""
        first = starts_of(label, tokens)[0]
        return list(range(first, first + len(label)))

    def parts(self, a: Item, b: Item) -> Callable[[Part], Truth]:
        def truth(part: Part) -> Truth:
            label = self._checked(part.label)
            require_fields(part, form="tokens", size=len(label))
            weight = self.feature(label, a) * self.feature(label, b)
            require(weight.log > -np.inf, "the two examples do not share it")
            for name, item, positions in (("in_a", a, part.in_a), ("in_b", b, part.in_b)):
                offsets, tokens = base.offsets(item, positions), base.tokens_of(item)
                require(tuple(tokens[i] for i in offsets) == label, f"{name} holds other tokens")
                require(offsets == self.shown_at(label, tokens), f"{name} is the wrong occurrence")
            return Truth(weight, label, label[:-1])

        return truth

    def column(self, column: Column, item: Item) -> Wide:
        require_fields(column, term=())
        return self.feature(self._checked(column.label), item)

    def features(self, item: Item) -> Iterable[Name]:
        return run_names(base.tokens_of(item), self.table_sizes)

    @property
    def table_sizes(self) -> range:
        return range(self.min_length, self.length + 1)[:3]

    def _checked(self, label: Tokens) -> Tokens:
        require(self.min_length <= len(label) <= self.length, "no feature has that length")
        return label

    def candidates(self, a: Item, b: Item, limit: int) -> base.Candidates:
        shorter = replace(self, length=min(self.length, self.min_length + limit - 1))
        ours, theirs = shorter._runs(a), shorter._runs(b)
        shared = list(ours.keys() & theirs.keys())
        sizes = np.array([len(run) for run in shared], np.intp)
        return base.Candidates(sizes, np.log([ours[run] * theirs[run] for run in shared]))

    def listed_sizes(self) -> range:
        return self.table_sizes

    def weigh(self, marked: Sequence[tuple[Item, float]], sizes: range) -> Weighed:
        texts, factors = zip(*((base.tokens_of(item), f) for item, f in marked), strict=True)
        sums = (each.sums(np.array(factors)) for each in matrices.of_runs(texts, sizes))
        weights = {Implicit(len(run), run): weight for run, weight in chain.from_iterable(sums)}
        return weights, set(weights)

    def holding(self, item: Item) -> Callable[[Implicit], bool]:
        tokens = base.tokens_of(item)
        present = set(tokens)

        def holds(name: Implicit) -> bool:
            runs = zip(*(tokens[step:] for step in range(name.size)), strict=False)
            return name.label in runs

        return lambda name: present.issuperset(name.label) and (name.size == 1 or holds(name))

    def filling(self, a: Item, b: Item) -> base.Filling:
        x, y = base.tokens_of(a), base.tokens_of(b)
        spots, following = offsets_of(y), np.zeros(len(y) + 1)
        found = [np.array(spots.get(token, ()), np.intp) for token in x]
        runs = [np.zeros(0)]  # for each row, the longest run that ends at each of its matches
        for matched in found:
            runs.append(np.minimum(following[matched] + 1, self.length))
            following = np.zeros(len(y) + 1)
            following[matched + 1] = runs[-1]
        rows = np.repeat(np.arange(len(x)), np.array([*map(len, found)], np.intp))
        columns, longest = np.concatenate([rows[:0], *found]), np.concatenate(runs)
        lengths = (longest[:, None] > np.arange(longest.max(initial=0))).astype(float)
        values = np.maximum(longest - self.min_length + 1, 0)
        return base.Filling((len(x), len(y)), rows, columns, values, lengths)

    def pieces(self, item: Item) -> int:
        return self._runs(item).total()

    def count(self, items: Sequence[Item]) -> base.SpaceSize:
        letters = len({token for item in items for token in base.tokens_of(item)})
        total = self.length - self.min_length + 1
        if letters != 1:
            total = (letters ** (self.length + 1) - letters**self.min_length) // (letters - 1)
        return base.SpaceSize("possible", "exactly", total)
