"""The subsequence kernel: runs with gaps allowed, each occurrence weighing decay ^ span."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

import numpy as np

from perceptron_core.examples import Item, Tokens
from perceptron_core.explanation import MOST_PARTS
from perceptron_core.verify.definitions import base
from perceptron_core.verify.definitions.base import (
    Candidates,
    Filling,
    Implicit,
    Integers,
    Name,
    Row,
    Weighed,
)
from perceptron_core.verify.definitions.chains import Chains
from perceptron_core.verify.definitions.gapped import beam, weigh_gapped
from perceptron_core.verify.definitions.ngram import NgramDefinition, offsets_of
from perceptron_core.verify.numbers import Floats, Wide

_WIDEST = 10**6  # the most features that are written out for one text
_MOST_STORED = 15 * 10**6  # the most that are kept for all the texts


@dataclass(frozen=True)
class SubsequenceDefinition(NgramDefinition):
    decay: float

    def is_kernel(self) -> bool:
        return super().is_kernel() and 0 < self.decay <= 1

    def own(self, item: Item) -> float:
        return base.Definition.own(self, item)

    def coordinates(self, items: Sequence[Item]) -> None:
        return None

    def feature(self, label: Tokens, item: Item) -> Wide:
        return Wide(_occurrences(label, base.tokens_of(item), self.decay)[0])

    def shown_at(self, label: Tokens, tokens: Tokens) -> list[int]:
        """The first occurrence of least span, each token as early as it can be."""
        offsets = [_occurrences(label, tokens, self.decay)[1]]
        for token in label[1:]:
            offsets.append(tokens.index(token, offsets[-1] + 1))
        return offsets

    def features(self, item: Item) -> Iterator[Name]:
        tokens = base.tokens_of(item)
        waiting: list[tuple[Tokens, int]] = [((), 0)]  # each with the offset after its earliest end
        while waiting:
            label, start = waiting.pop()
            if len(label) in self.table_sizes:
                yield label, ()
            if len(label) < self.table_sizes[-1]:
                last = len(tokens) - max(1, self.min_length - len(label))  # leave room for the rest
                ends = {tokens[at]: at + 1 for at in range(last, start - 1, -1)}
                waiting += [((*label, token), end) for token, end in ends.items()]

    def effort(self, items: Sequence[Item]) -> float:
        return min(self._efforts([base.tokens_of(item) for item in items])) / len(items)

    def _efforts(self, texts: Sequence[Tokens]) -> tuple[float, float]:
        """Rough nanoseconds for a row: by writing out the features, and by matching tokens."""
        letters, total = len(base.codes_for(texts)), sum(map(len, texts))
        matches = sum(n * n for n in Counter(chain(*texts)).values()) / len(texts)
        matching = 300 * len(texts) + 5 * total + 15 * self.length * matches
        if not letters or self.length > 12 or self.decay < 1e-6 or letters**self.length > _WIDEST:
            return math.inf, matching
        stored = sum(len(set(text)) ** self.length for text in texts)
        a_token = 4000 + 4 * letters ** (self.length - 1)
        writing = 3 * letters**self.length + a_token * total / len(texts) + stored
        return writing if stored <= _MOST_STORED else math.inf, matching

    def against(self, items: Sequence[Item]) -> Row:
        texts = [base.tokens_of(item) for item in items]
        codes = base.codes_for(texts)
        writing, matching = self._efforts(texts)
        encoded = [base.encode(text, codes) for text in texts]
        row = self._by_features(encoded) if writing < matching else self._chains(encoded).logs
        return lambda item: Wide(row(base.encode(base.tokens_of(item), codes)))

    def _chains(self, texts: Sequence[Integers]) -> Chains:
        return Chains(texts, range(self.min_length, self.length + 1), self.decay)

    def candidates(self, a: Item, b: Item, limit: int) -> Candidates:
        sizes = range(self.min_length, self.length + 1)[:MOST_PARTS]
        return Candidates.of(beam(base.tokens_of(a), base.tokens_of(b), sizes, self.decay))

    def weigh(self, marked: Sequence[tuple[Item, float]], sizes: range) -> Weighed:
        """A string is listed if it occurs without a gap. Its weight counts every occurrence."""
        names = list(super().weigh(marked, sizes)[0])
        texts = [(base.tokens_of(item), factor) for item, factor in marked]
        weights = weigh_gapped([name.label for name in names], texts, self.decay)
        return dict(zip(names, weights, strict=True)), set(names)

    def holding(self, item: Item) -> Callable[[Implicit], bool]:
        tokens = base.tokens_of(item)

        def holds(name: Implicit) -> bool:
            at = -1
            for token in name.label:
                if token not in tokens[at + 1 :]:
                    return False
                at = tokens.index(token, at + 1)
            return True

        return holds

    def filling(self, a: Item, b: Item) -> Filling:
        codes = base.codes_for([base.tokens_of(b)])
        x, y = (base.encode(base.tokens_of(item), codes) for item in (a, b))
        chains = self._chains([y])
        rows, columns, lengths = chains.endings(x)
        values, faint = lengths[:, self.min_length - 1 :].sum(axis=1), chains.may_underflow(x)
        return Filling((len(x), len(y)), rows, columns, values, lengths, may_underflow=faint)

    def pieces(self, item: Item) -> int:
        count = len(base.tokens_of(item))
        return sum(math.comb(count, n) for n in range(self.min_length, min(count, self.length) + 1))

    def _by_features(self, texts: Sequence[Integers]) -> Callable[[Integers], Floats]:
        from scipy.sparse import csr_array

        letters = 1 + max(int(text.max(initial=0)) for text in texts)
        indices, values = [], []
        for text in texts:
            features = self._written_out(text, letters)
            indices.append(np.flatnonzero(features > 0).astype(np.int32))
            values.append(features[indices[-1]])
        starts = np.cumsum([0, *map(len, indices)], dtype=np.int32)
        stored = np.concatenate(values), np.concatenate(indices), starts
        matrix = csr_array(stored, shape=(len(texts), len(features)))
        return lambda text: np.log(matrix @ self._written_out(text, letters))

    def _written_out(self, text: Integers, letters: int) -> Floats:
        """Every feature. The empty one is number 0, and u then c is `u * letters + c + 1`."""
        width = sum(letters**size for size in range(self.length + 1))
        features = np.zeros(width)
        begun = np.zeros((width - 1) // letters)  # weighed from their first token up to here
        for letter in text.tolist():
            begun[0] = 1
            begun *= self.decay
            if letter >= 0:
                features[letter + 1 :: letters] += begun
                extended = begun[letter + 1 :: letters]
                extended += begun[: len(extended)].copy()
        features[: sum(letters**size for size in range(self.min_length))] = 0
        return features


@lru_cache(maxsize=64)
def _places(tokens: Tokens) -> dict[str, Integers]:
    return {token: np.array(offsets) for token, offsets in offsets_of(tokens).items()}


@lru_cache(maxsize=2**14)
def _occurrences(label: Tokens, tokens: Tokens, decay: float) -> tuple[float, int]:
    """The log of the weight of a subsequence's occurrences, and where the tightest starts."""
    places = _places(tokens)
    if any(token not in places for token in label):
        return -math.inf, 0
    ends = latest_starts = places[label[0]]
    logs = -ends * math.log(decay)
    for token in label[1:]:
        following = places[token][places[token] > ends[0]]
        if not len(following):
            return -math.inf, 0
        previous = np.searchsorted(ends, following) - 1
        logs, latest_starts = np.logaddexp.accumulate(logs)[previous], latest_starts[previous]
        ends = following
    weight = np.logaddexp.reduce(logs + (ends + 1) * math.log(decay))
    return float(weight), int(latest_starts[(ends - latest_starts).argmin()])
