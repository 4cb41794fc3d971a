"""The locality-improved and codon-improved kernels: matches by position, in a sliding window."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import ClassVar

import numpy as np

from perceptron_core.examples import Item
from perceptron_core.explanation import WINDOWS, Column, Part
from perceptron_core.verify.cursor import Wrong, require, require_fields
from perceptron_core.verify.definitions import base
from perceptron_core.verify.definitions.base import Definition, Implicit, Name, Row, Truth
from perceptron_core.verify.numbers import Floats, Wide

Match = tuple[int, int]
Matches = tuple[Match, ...]


@dataclass(frozen=True)
class LocalityDefinition(Definition):
    form = "placed"
    window: int
    inner: int
    outer: int
    shifts: ClassVar[tuple[int, ...]] = (0,)  # position q matches a[q + s] with b[q + t]

    def is_kernel(self) -> bool:
        return all(map(base.whole, (self.window, self.inner, self.outer))) and self.window % 2 == 1

    def effort(self, items: Sequence[Item]) -> float:
        return (60 + 3 * self.window) * base.mean_size(items)

    def _windows(self, matches: Floats) -> Floats:
        """The log of each window's weight. Window p covers `matches[p - window + 1 : p + 1]`."""
        half, width = self.window // 2, matches.shape[-1]
        sums = np.zeros((*matches.shape[:-1], width + self.window - 1))
        for j in range(self.window):
            sums[..., j : j + width] += (1 - abs(j - half) / (half + 1)) * matches
        return self.inner * np.log(sums)

    def against(self, items: Sequence[Item]) -> Row:
        texts = [base.tokens_of(item) for item in items]
        codes = base.codes_for(texts)
        line = np.append(base.encode((token for text in texts for token in text), codes), -2)
        lengths = np.array([[len(text)] for text in texts])
        starts = np.cumsum(lengths, axis=0) - lengths

        def row(item: Item) -> Wide:
            text = base.encode(base.tokens_of(item), codes)
            reach = self.shifts[-1]
            matches = np.zeros((len(items), len(text) + reach + 1))
            for s in self.shifts:
                for t in self.shifts:
                    j = np.arange(len(text)) - s + t
                    theirs = line[np.where((j >= 0) & (j < lengths), starts + j, -1)]
                    matches[:, reach - s : reach - s + len(text)] += theirs == text
            return Wide(self.outer * np.logaddexp.reduce(self._windows(matches), axis=1))

        return row

    def _counted(self, a: Item, b: Item) -> tuple[list[list[Match]], Floats]:
        """The matches that each position counts, and the log of each window's weight."""
        x, y = base.tokens_of(a), base.tokens_of(b)
        shifts = [(s, t) for s in self.shifts for t in self.shifts]
        counted = [
            [(q + s, q + t) for s, t in shifts
             if 0 <= q + s < len(x) and 0 <= q + t < len(y) and x[q + s] == y[q + t]]
            for q in range(-self.shifts[-1], len(x) + 1)
        ]  # fmt: skip
        return counted, self._windows(np.array([len(pairs) for pairs in counted], float))

    def _showing(
        self, a: Item, b: Item
    ) -> tuple[Floats, Callable[[int], Matches], Callable[[Matches], float]]:
        """The windows' logs; the matches that a window shows; the log of those matches' weight."""
        counted, logs = self._counted(a, b)
        rest = (self.outer - 1) * np.logaddexp.reduce(logs)

        @cache
        def shown(p: int) -> Matches:
            """The largest group of the window's matches that are the same distance apart."""
            groups = defaultdict(set)
            for pairs in counted[max(0, p - self.window + 1) : p + 1]:
                for i, j in pairs:
                    groups[j - i].add((i, j))
            return max((tuple(sorted(groups[apart])) for apart in (0, 3, -3)), key=len)

        def weight(pairs: Matches) -> float:
            near = range(pairs[0][0], min(len(logs), pairs[0][0] + self.window + self.shifts[-1]))
            windows = [p for p in near if shown(p) == pairs]
            require(windows, "no window holds those matches")
            return float(np.logaddexp.reduce(logs[windows]) + rest)

        return logs, shown, weight

    def parts(self, a: Item, b: Item) -> Callable[[Part], Truth]:
        x, weight = base.tokens_of(a), self._showing(a, b)[2]

        def truth(part: Part) -> Truth:
            in_a, in_b = base.offsets(a, part.in_a), base.offsets(b, part.in_b)
            require(len(in_a) == len(in_b), "its positions do not pair up")
            pairs = tuple(zip(in_a, in_b, strict=True))
            require_fields(part, form="tokens", label=tuple(x[i] for i in in_a), size=len(pairs))
            return Truth(Wide(weight(pairs)), pairs)

        return truth

    def candidates(self, a: Item, b: Item, limit: int) -> base.Candidates:
        logs, shown, weight = self._showing(a, b)
        sums = np.round(np.exp(logs / self.inner) * (self.window // 2 + 1))  # whole numbers
        heavy = sorted(np.flatnonzero(sums).tolist(), key=lambda p: -sums[p])[:WINDOWS]
        return base.Candidates.of((len(pairs), weight(pairs)) for pairs in set(map(shown, heavy)))

    def _slope(self) -> Floats:
        half = self.window // 2
        return np.array([1 - abs(j) / (half + 1) for j in range(-half, half + 1)])

    def filling(self, a: Item, b: Item) -> base.Filling:
        """A window weighs sum * sum ** (inner - 1). Each match gets its share of the first sum."""
        counted, logs = self._counted(a, b)
        rest = logs * (1 - 1 / self.inner) + (self.outer - 1) * np.logaddexp.reduce(logs)
        rests, slope = np.where(logs > -np.inf, np.exp(rest), 0), self._slope()
        cells: dict[Match, float] = defaultdict(float)
        for q, pairs in enumerate(counted):
            for pair in pairs:
                cells[pair] += float(rests[q : q + self.window] @ slope)
        pairs = sorted(cells)
        shape = len(base.tokens_of(a)), len(base.tokens_of(b))
        rows, columns = (np.array([pair[side] for pair in pairs], np.intp) for side in (0, 1))
        return base.Filling(shape, rows, columns, np.array([cells[pair] for pair in pairs]))

    def listed_sizes(self) -> range:
        return range(1, 2)

    def listed(self, item: Item, size: int) -> Iterable[tuple[Implicit, float]]:
        """A lone position that counted n matches would give `alone * n ^ (inner * outer)`."""
        tokens, alone = base.tokens_of(item), np.sum(self._slope() ** self.inner) ** self.outer
        for q in range(-self.shifts[-1], len(tokens)):
            held = [tokens[q + s] for s in self.shifts if 0 <= q + s < len(tokens)]
            for token in set(held):
                value = np.sqrt(alone) * np.float64(held.count(token)) ** (self.inner * self.outer)
                yield Implicit(1, (token,), place=q), float(value)

    def holding(self, item: Item) -> Callable[[Implicit], bool]:
        placed = {
            (at - s, token) for at, token in enumerate(base.tokens_of(item)) for s in self.shifts
        }
        return lambda name: (name.place, *name.label) in placed

    def column(self, column: Column, item: Item) -> Wide:
        raise Wrong("this kernel has no table")

    def features(self, item: Item) -> Iterable[Name]:
        return ()

    def count(self, items: Sequence[Item]) -> base.SpaceSize:
        placed = {pair for item in items for pair in enumerate(base.tokens_of(item))}
        return base.SpaceSize("present", "at least", len(placed))


@dataclass(frozen=True)
class CodonDefinition(LocalityDefinition):
    shifts = (0, 3)
