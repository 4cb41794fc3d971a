"""The tagging kernel of Collins and Duffy: common runs of tags, each with or without its word."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from heapq import nlargest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_core.errors import InputError
from perceptron_core.examples import Item, Tokens
from perceptron_core.explanation import Column
from perceptron_core.kernels.counting import Count, count_rooted
from perceptron_core.kernels.index import Index
from perceptron_core.kernels.items import Codebook, Floats, Ints, group, places, tokens_of
from perceptron_core.kernels.kernel import Kernel
from perceptron_core.kernels.parts import Candidate, Key, Piece, Place, keep_with_prefixes
from perceptron_core.kernels.shared.columns import run_columns
from perceptron_core.kernels.shared.parameters import check_positive
from perceptron_core.kernels.shared.wide import ONE, Number, widened
from perceptron_core.trees import Tree


@dataclass(frozen=True)
class Tagged(Kernel):
    """A run of n tags weighs decay^(n - 1)."""

    name = "tagged"
    reads = "words"
    decay: float = 0.5

    def __post_init__(self) -> None:
        check_positive(self, "decay", most=1)

    def value(self, a: Item, b: Item) -> Decimal:
        return _value(self, a, b)

    def parts(self, a: Item, b: Item, limit: int) -> list[Piece]:
        (tags, words), (other_tags, other_words) = _tagging(a), _tagging(b)
        starts = (
            (common[at], -i, int(spots[at]))
            for i, spots, common in _Tags(self, [b]).runs(a, self.decay)
            for at in (range(len(spots)) if len(spots) <= limit else [common.argmax()])
        )
        candidates: dict[Key, Candidate] = {}
        for _, back, j in nlargest(limit, starts):
            i, weight = -back, ONE
            for step in range(min(limit, len(tags) - i, len(other_tags) - j)):
                if tags[i + step] != other_tags[j + step]:
                    break
                weight *= 1 + (words[i + step] == other_words[j + step])
                candidates[i, j, step + 1] = Candidate(step + 1, weight, (i, j, step))
                weight *= Decimal(self.decay)

        def place(run: tuple[int, int, int]) -> Place:
            i, j, size = run
            in_a, in_b = places(a, range(i, i + size)), places(b, range(j, j + size))
            return "tokens", tags[i : i + size], in_a, in_b

        return keep_with_prefixes(candidates, limit, place)

    def table(self, a: Item, b: Item) -> list[Column]:
        return run_columns(_tagging(a)[0], _tagging(b)[0], range(1, 4), self.decay)

    def index(self, items: Sequence[Item]) -> Index:
        return _Tags(self, items)

    def count(self, items: Sequence[Item]) -> Count:
        return count_rooted(
            (tag, Decimal(2) ** (left + 1) - 2)
            for item in items
            for left, tag in enumerate(reversed(_tagging(item)[0]), 1)
        )


class _Tags(Index):
    """All the sequences end to end, with a gap after each, and the spots of every tag."""

    kernel: Tagged

    def __init__(self, kernel: Tagged, items: Sequence[Item]) -> None:
        super().__init__(kernel, items)
        taggings = [_tagging(item) for item in items]
        tags, words = ([t for each in taggings for t in (*each[side], None)] for side in (0, 1))
        self._tags, self._words = Codebook(tags), Codebook(words)
        self._spots, self._starts = group(self._tags.given, len(self._tags))
        self._owners = np.repeat(np.arange(len(items)), [len(each[0]) + 1 for each in taggings])

    def runs(self, query: Item, decay: Number) -> Iterator[tuple[int, Ints, NDArray[Any]]]:
        """C between each offset of the query and the spots of its tag, in the decay's own type."""
        tags, words = _tagging(query)
        following = np.full(len(self._owners), decay * 0)
        spots = self._spots[:0]
        codes = zip(self._tags.encode(tags), self._words.encode(words), strict=True)
        for i, (tag, word) in reversed(list(enumerate(codes))):
            last = spots
            spots = self._spots[self._starts[tag] : self._starts[tag + 1]] if tag >= 0 else last[:0]
            common = (1 + (self._words.given[spots] == word)) * (1 + decay * following[spots + 1])
            following[last] = 0
            following[spots] = common
            yield i, spots, common

    def row(self, query: Item) -> Floats:
        values = np.zeros(len(self.items))
        for _, spots, common in self.runs(query, self.kernel.decay):
            np.add.at(values, self._owners[spots], common)
        return values


def _tagging(item: Item) -> tuple[Tokens, Tokens]:
    """The tags and the words, from a tree's preterminals or from word/TAG tokens."""
    if isinstance(item, Tree):
        return tuple(item.labels[item.parents[leaf]] for leaf in item.leaves), item.words
    pairs = [token.rpartition("/") for token in tokens_of(item, "tagged")]
    for pair in pairs:
        if not all(pair):
            raise InputError(
                f"the tagged kernel needs trees, or words such as cat/NOUN, not {''.join(pair)!r}"
            )
    return tuple(tag for *_, tag in pairs), tuple(word for word, *_ in pairs)


@lru_cache(maxsize=128)
def _value(kernel: Tagged, a: Item, b: Item) -> Decimal:
    runs = _Tags(kernel, [b]).runs
    return widened(lambda decay: sum(common.sum() for *_, common in runs(a, decay)), kernel.decay)
