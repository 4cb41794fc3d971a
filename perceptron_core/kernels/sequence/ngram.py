"""The dot product of the counts of contiguous runs of tokens."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise

import numpy as np

from perceptron_core.examples import Item, Tokens
from perceptron_core.explanation import MOST_PARTS, Column
from perceptron_core.kernels.index import Index
from perceptron_core.kernels.items import Codebook, Floats, Ints, places, tokens_of
from perceptron_core.kernels.parts import (
    Candidate,
    Key,
    Piece,
    Place,
    keep_with_prefixes,
)
from perceptron_core.kernels.sequence.runs import Runs
from perceptron_core.kernels.sequence.strings import StringKernel
from perceptron_core.kernels.shared.columns import run_columns
from perceptron_core.kernels.shared.coordinates import Coordinates, SparseBlock
from perceptron_core.kernels.shared.dots import Dots, Sparse
from perceptron_core.kernels.shared.grid import Grid, matches
from perceptron_core.kernels.shared.run_counts import RunCounts, levels
from perceptron_core.meaning import is_meaningful

Trie = dict[tuple[int, str], int]  # a run's number, from its prefix's number and its last token


@dataclass(frozen=True)
class NGram(StringKernel):
    name = "ngram"
    length: int = 2

    def value(self, a: Item, b: Item) -> float:
        return _value(self, a, b)

    def parts(self, a: Item, b: Item, limit: int) -> list[Piece]:
        tokens = tokens_of(a, self.name)
        candidates: dict[Key, Candidate] = {}
        starts = {}
        for size, ours, theirs, weights in _shared(
            tokens, tokens_of(b, self.name), self.sizes[:limit]
        ):
            runs, firsts = np.unique(ours, return_index=True)
            heavy = np.lexsort((firsts, -weights[runs]))[: np.count_nonzero(weights)]
            for start in firsts[heavy[: 2 * MOST_PARTS]].tolist():
                run = ours[start]
                label = tokens[start : start + size]
                meaningful = any(map(is_meaningful, label))
                candidates[label] = Candidate(size, float(weights[run]), label[:-1], meaningful)
                starts[label] = start, int((theirs == run).argmax())

        def place(label: Tokens) -> Place:
            in_a, in_b = (range(start, start + len(label)) for start in starts[label])
            return "tokens", label, places(a, in_a), places(b, in_b)

        return keep_with_prefixes(candidates, limit, place)

    def table(self, a: Item, b: Item) -> list[Column]:
        return run_columns(tokens_of(a, self.name), tokens_of(b, self.name), self.sizes[:3])

    def index(self, items: Sequence[Item]) -> Index:
        return _Counts(self, items)

    def coordinates(self, items: Sequence[Item]) -> Coordinates | None:
        counts = RunCounts([tokens_of(item, self.name) for item in items], self.sizes)
        return Coordinates([SparseBlock(counts.matrix)])

    def fill(self, a: Item, b: Item) -> Grid:
        ours, theirs = tokens_of(a, self.name), tokens_of(b, self.name)
        alphabet, longest = Codebook(ours), min(self.length, len(ours), len(theirs))
        rows, columns = matches(alphabet.given, alphabet.encode(theirs), longest)
        runs = np.zeros((len(ours) + 1, len(theirs) + 1), np.int16)  # the longest that ends there
        runs[rows + 1, columns + 1] = 1
        for above, row in pairwise(runs):
            row[1:] *= above[:-1] + 1
        lengths = (np.arange(longest) < runs[rows + 1, columns + 1][:, None]).astype(float)
        values = lengths[:, self.min_length - 1 :].sum(axis=1)
        return Grid((len(ours), len(theirs)), rows, columns, values, lengths)

    def occurrences(self, item: Item) -> Decimal:
        count = len(tokens_of(item, self.name))
        return Decimal(sum(max(0, count - size + 1) for size in self.sizes))

    def listing(self, items: Sequence[Item]) -> Runs:
        return Runs(items, self.sizes)


@lru_cache(maxsize=128)  # an explanation asks several times, and self-pairs recur
def _value(kernel: NGram, a: Item, b: Item) -> float:
    sides = tokens_of(a, kernel.name), tokens_of(b, kernel.name)
    return float(sum(weights.sum() for *_, weights in _shared(*sides, kernel.sizes)))


def _shared(a: Tokens, b: Tokens, sizes: range) -> Iterator[tuple[int, Ints, Ints, Ints]]:
    """Each size at which a run is shared, the runs along each text, and each run's weight."""
    for size, _, runs, different in levels(Codebook(a + b), np.array([len(a), len(b)]), sizes):
        ours, theirs = np.split(runs, [max(0, len(a) - size + 1)])
        weights = np.bincount(ours, minlength=different) * np.bincount(theirs, minlength=different)
        if not weights.any():
            return
        yield size, ours, theirs, weights


class _Counts(Index):
    kernel: NGram

    def __init__(self, kernel: NGram, items: Sequence[Item]) -> None:
        super().__init__(kernel, items)
        self._trie: Trie = {}
        self._dots = Dots([self._counts(item, grow=True) for item in items])

    def _counts(self, item: Item, *, grow: bool) -> Sparse:
        tokens, trie = tokens_of(item, self.kernel.name), self._trie
        level, runs = [0] * len(tokens), []
        for size in range(1, min(self.kernel.length, len(tokens)) + 1):
            keys = zip(level, tokens[size - 1 :], strict=False)
            level = [trie.setdefault(k, len(trie) + 1) if grow else trie.get(k, -1) for k in keys]
            runs += level if size >= self.kernel.min_length else []
        features, counts = np.unique(np.array(runs, dtype=np.intp), return_counts=True)
        return Sparse(features, counts.astype(float))

    def rows(self, queries: Sequence[Item]) -> Floats:
        return self._dots.rows([self._counts(query, grow=False) for query in queries])

    def diagonal(self) -> Floats:
        return self._dots.squares
