"""The subsequence kernel: runs with gaps allowed, each occurrence weighing decay ^ span."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from perceptron_core.examples import Item, Tokens
from perceptron_core.verify.definitions import base
from perceptron_core.verify.definitions.base import Integers, Row
from perceptron_core.verify.definitions.ngram import Ngram
from perceptron_core.verify.numbers import Arithmetic, Floats, Wide, in_range

_CELLS = 2**16  # token pairs held at once
_WIDEST = 10**6  # features that can be written out for one text
_MOST_STORED = 15 * 10**6  # and kept for all of them


@dataclass(frozen=True)
class Subsequence(Ngram):
    decay: float

    def is_kernel(self) -> bool:
        return super().is_kernel() and 0 < self.decay <= 1

    def feature(self, label: Tokens, item: Item) -> Wide:
        return Wide(_occurrences(label, base.tokens_of(item), self.decay)[0])

    def is_shown_at(self, label: Tokens, item: Item, offsets: list[int]) -> bool:
        _, least_span = _occurrences(label, base.tokens_of(item), self.decay)
        return offsets == sorted(set(offsets)) and offsets[-1] - offsets[0] + 1 == least_span

    def effort(self, items: Sequence[Item]) -> float:
        return min(self._efforts([base.tokens_of(item) for item in items])) / len(items)

    def _efforts(self, texts: Sequence[Tokens]) -> tuple[float, float]:
        """Rough nanoseconds for a row: by writing out the features, and by matching tokens."""
        letters, total = len(base.codes_for(texts)), sum(map(len, texts))
        matching = 10 * self.length * total**2 / len(texts)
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
        method = self._by_features if writing < matching else self._by_matches
        row = method([base.encode(text, codes) for text in texts])
        return lambda item: Wide(row(base.encode(base.tokens_of(item), codes)))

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

    def _by_matches(self, texts: Sequence[Integers]) -> Callable[[Integers], Floats]:
        batches = _batches(texts)

        def row(text: Integers) -> Floats:
            logs = np.empty(len(texts))
            for owners, others in batches:
                reach = (len(text) + others.shape[1]) / 2 + 2 * self.min_length
                fits = reach * -math.log(self.decay) < 600
                logs[owners] = in_range(partial(self._matched, text, others), plain=fits)
            return logs

        return row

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

    def _matched(self, text: Integers, others: Integers, ring: Arithmetic) -> Floats:
        """Sum over all the chains of matching token pairs (i, j) that rise in both i and j.

        A chain's weight depends only on its first and last pair, so between them it is counted.
        """
        count, width = others.shape
        sizes = min(self.length, len(text), width)
        total = np.full(count, ring.zero)
        above = np.full((sizes, count, 1, width), ring.zero)  # chains that end in earlier strips
        strip = max(1, _CELLS // others.size)
        for top in range(0, len(text), strip):
            rows = text[top : top + strip]
            match = rows[:, None] == others[:, None, :]
            diagonal = np.add.outer(top + np.arange(len(rows)), np.arange(width))
            along = (diagonal - (len(text) + width) / 2) * math.log(self.decay)
            closing = ring.from_log(along + 2 * math.log(self.decay))
            ending = np.where(match, ring.from_log(-along), ring.zero)
            for size in range(1, sizes + 1):
                if size >= self.min_length:
                    weights = ring.times(ending, closing).reshape(count, -1)
                    total = ring.add(total, ring.add.reduce(weights, axis=1))
                if size < sizes:
                    sums = ring.add.accumulate(np.concatenate([above[size], ending], 1), axis=1)
                    above[size] = sums[:, -1:]
                    before = ring.add.accumulate(sums[:, :-1, :-1], axis=2)
                    ending[:, :, 0] = ring.zero
                    np.copyto(ending[:, :, 1:], before, where=match[:, :, 1:])
        return total


def _batches(texts: Sequence[Integers]) -> list[tuple[list[int], Integers]]:
    """Texts of like length side by side, padded with a number that matches nothing."""
    alike = defaultdict(list)
    for owner, text in enumerate(texts):
        alike[int(math.log(len(text) + 8, 1.3))].append(owner)
    batches = []
    for owners in alike.values():
        padded = np.full((len(owners), max(1, *(len(texts[owner]) for owner in owners))), -2)
        for row, owner in zip(padded, owners, strict=True):
            row[: len(texts[owner])] = texts[owner]
        step = max(1, _CELLS // padded.shape[1] // 16)
        batches += [
            (owners[i : i + step], padded[i : i + step]) for i in range(0, len(owners), step)
        ]
    return batches


@lru_cache(maxsize=64)
def _places(tokens: Tokens) -> dict[str, Integers]:
    places = defaultdict(list)
    for offset, token in enumerate(tokens):
        places[token].append(offset)
    return {token: np.array(offsets) for token, offsets in places.items()}


@lru_cache(maxsize=2**14)
def _occurrences(label: Tokens, tokens: Tokens, decay: float) -> tuple[float, int]:
    """The log of the summed weight of a subsequence's occurrences, and their least span."""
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
    return float(weight), int((ends - latest_starts).min()) + 1
