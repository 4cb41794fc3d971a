"""The tagging kernel of Collins and Duffy: common runs of tags, each with or without its word."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_core.errors import InputError
from perceptron_core.examples import Item, Tokens
from perceptron_core.explanation import TAGGED_PLACES, Column
from perceptron_core.kernels.counting import Count, count_rooted
from perceptron_core.kernels.index import Index
from perceptron_core.kernels.items import Codebook, Floats, Ints, group, places, tokens_of
from perceptron_core.kernels.kernel import Kernel
from perceptron_core.kernels.parts import Candidate, Key, Piece, Place, keep_with_prefixes
from perceptron_core.kernels.shared.columns import run_columns
from perceptron_core.kernels.shared.grid import Grid, check_size, gathered
from perceptron_core.kernels.shared.listing import Listing, affordable
from perceptron_core.kernels.shared.parameters import check_positive
from perceptron_core.kernels.shared.wide import ZERO, Number, widened
from perceptron_core.meaning import is_meaningful
from perceptron_core.trace.events import Feature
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
        same_tag, same_word = _equal(tags, other_tags), _equal(words, other_words)
        is_content = np.array([*map(is_meaningful, words[:TAGGED_PLACES])], bool)
        rows, columns = np.nonzero(same_tag)
        equal = meaningful = np.zeros(len(rows), int)  # the counts of such words in each run
        candidates: dict[Key, Candidate] = {}
        for size in range(1, limit + 1):
            ends = rows + size - 1, columns + size - 1
            going = same_tag[ends]
            rows, columns, ends = rows[going], columns[going], (ends[0][going], ends[1][going])
            equal = equal[going] + same_word[ends]
            meaningful = meaningful[going] + (same_word[ends] & is_content[ends[0]])
            for at in np.lexsort((-meaningful, -equal))[:limit].tolist():
                i, j = rows.item(at), columns.item(at)
                weight = Decimal(self.decay) ** (size - 1) * 2 ** equal.item(at)
                candidates[i, j, size] = Candidate(size, weight, (i, j, size - 1))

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

    def fill(self, a: Item, b: Item) -> Grid:
        shape = len(_tagging(a)[0]), len(_tagging(b)[0])
        check_size(*shape)
        return gathered(shape, _Tags(self, [b]).runs(a, self.decay))

    def occurrences(self, item: Item) -> Decimal:
        count = len(_tagging(item)[0])
        return sum(((count - size + 1) * Decimal(2) ** size for size in range(1, count + 1)), ZERO)

    def listing(self, items: Sequence[Item]) -> Listing:
        return _TagRuns(items, self.decay)


class _TagRuns(Listing):
    form = "tags"

    def __init__(self, items: Sequence[Item], decay: float) -> None:
        tokens = sum(len(_tagging(item)[0]) for item in items)
        super().__init__(items, affordable(range(1, 4), lambda size: tokens * 2**size))
        self._decay = decay

    def features(self, item: Item) -> Iterator[tuple[Tokens, float]]:
        choices = _choices(item)
        for size in self.sizes:
            for start in range(len(choices) - size + 1):
                for run in product(*choices[start : start + size]):
                    yield run, self._decay ** ((size - 1) / 2)

    def holders(self, keys: Sequence[Tokens], item: Item) -> list[bool]:
        spots = defaultdict(set)
        for at, names in enumerate(_choices(item)):
            for name in names:
                spots[name].add(at)
        return [
            any(
                all(at + step in spots[name] for step, name in enumerate(key))
                for at in spots[key[0]]
            )
            for key in keys
        ]

    def named(self, key: Tokens) -> Feature:
        return Feature(label=key, size=len(key))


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


def _choices(item: Item) -> list[tuple[str, str]]:
    """For each token, its tag without and with its word."""
    return [(tag, f"{word}/{tag}") for tag, word in zip(*_tagging(item), strict=True)]


def _equal(ours: Tokens, theirs: Tokens) -> NDArray[np.bool_]:
    """Which pairs of the first tokens are equal, with a last row and column in which none is."""
    alphabet = Codebook(ours[:TAGGED_PLACES])
    return np.pad(alphabet.given[:, None] == alphabet.encode(theirs[:TAGGED_PLACES]), (0, 1))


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
