"""The tagged sequence kernel: common runs of tags, each tag with or without its word."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product

import numpy as np

from perceptron_core.examples import Item, Tokens
from perceptron_core.explanation import TAGGED_PLACES, Column, Part
from perceptron_core.trees import Tree
from perceptron_core.verify.cursor import Wrong, require, require_fields
from perceptron_core.verify.definitions import base
from perceptron_core.verify.definitions.base import Definition, Implicit, Name, Row, Truth
from perceptron_core.verify.definitions.ngram import run_names, starts_of
from perceptron_core.verify.numbers import Arithmetic, Floats, Wide, logs_of


def _tags_and_words(item: Item) -> tuple[Tokens, Tokens]:
    if isinstance(item, Tree):
        return tuple(item.labels[item.parents[leaf]] for leaf in item.leaves), item.words
    halves = [token.rpartition("/") for token in base.tokens_of(item)]
    if not all(word and tag for word, _, tag in halves):
        raise Wrong("the tagged kernel needs tokens such as word/TAG", 1)
    return tuple(half[2] for half in halves), tuple(half[0] for half in halves)


@dataclass(frozen=True)
class TaggedDefinition(Definition):
    """C(i, j) = (1 + [the words are equal]) (1 + decay C(i + 1, j + 1)) where the tags are."""

    form = "tags"
    decay: float

    def is_kernel(self) -> bool:
        return 0 < self.decay <= 1

    def against(self, items: Sequence[Item]) -> Row:
        all_tags, all_words = zip(*map(_tags_and_words, items), strict=True)
        codes = base.codes_for(all_tags + all_words)
        # All the items in a line, with a gap after each.
        tags, words = (
            base.encode((token for tokens in side for token in (*tokens, None)), codes)
            for side in (all_tags, all_words)
        )
        owners = np.repeat(range(len(items)), [len(tokens) + 1 for tokens in all_tags])

        def values(item: Item, arithmetic: Arithmetic) -> Floats:
            decay, two = arithmetic.from_log(np.log([self.decay, 2]))
            total, following = (
                np.full(len(items), arithmetic.zero),
                np.full(len(tags), arithmetic.zero),
            )
            for tag, word in reversed(list(zip(*_tags_and_words(item), strict=True))):
                at = np.flatnonzero(tags == codes.get(tag, -2))
                choices = np.where(words[at] == codes.get(word, -2), two, arithmetic.one)
                runs = arithmetic.times(
                    choices,
                    arithmetic.add(arithmetic.one, arithmetic.times(decay, following[at + 1])),
                )
                following.fill(arithmetic.zero)
                following[at] = runs
                arithmetic.add.at(total, owners[at], runs)
            return total

        return lambda item: Wide(logs_of(partial(values, item)))

    def parts(self, a: Item, b: Item) -> Callable[[Part], Truth]:
        sides = (a, *_tags_and_words(a)), (b, *_tags_and_words(b))

        def truth(part: Part) -> Truth:
            size, starts, runs = len(part.label), [], []
            require_fields(part, form="tokens", size=size)
            for (item, tags, words), positions in zip(sides, (part.in_a, part.in_b), strict=True):
                offsets = base.offsets(item, positions)
                start, end = offsets[0], offsets[0] + size
                require(offsets == list(range(start, end)), "its positions are not one run")
                require_fields(part, label=tags[start:end])
                starts.append(start)
                runs.append(words[start:end])
            equal = sum(x == y for x, y in zip(*runs, strict=True))
            weight = Wide((size - 1) * math.log(self.decay) + equal * math.log(2))
            return Truth(weight, (*starts, size), (*starts, size - 1))

        return truth

    def column(self, column: Column, item: Item) -> Wide:
        require(column.label and not column.term, "a column should name a run of tags")
        count = len(starts_of(column.label, _tags_and_words(item)[0]))
        return Wide.of(count) * Wide((len(column.label) - 1) / 2 * math.log(self.decay))

    def features(self, item: Item) -> Iterable[Name]:
        return run_names(_tags_and_words(item)[0], range(1, 4))

    def _choices(self, a: Item, b: Item, most: int | None = None) -> Floats:
        """For each pair of places: 0 where the tags differ, else 2 or 1 as the words are equal."""
        sides = [[tokens[:most] for tokens in _tags_and_words(item)] for item in (a, b)]
        codes = base.codes_for(sides[0])
        tags, words = (
            np.equal.outer(base.encode(ours, codes), base.encode(theirs, codes))
            for ours, theirs in zip(*sides, strict=True)
        )
        choices: Floats = tags * (1.0 + words)
        return choices

    def candidates(self, a: Item, b: Item, limit: int) -> base.Candidates:
        runs = choices = self._choices(a, b, TAGGED_PLACES)
        found = []
        for size in range(1, limit + 1):
            found.append((size, np.log(runs[runs > 0]) + (size - 1) * math.log(self.decay)))
            runs = runs[:-1, :-1] * choices[size:, size:]
        return base.Candidates.of(found)

    def filling(self, a: Item, b: Item) -> base.Filling:
        table = self._choices(a, b)
        for i in reversed(range(len(table) - 1)):
            table[i, :-1] *= 1 + self.decay * table[i + 1, 1:]
        upwards, columns = np.nonzero(table[::-1])
        rows = len(table) - 1 - upwards
        return base.Filling((table.shape[0], table.shape[1]), rows, columns, table[rows, columns])

    def pieces(self, item: Item) -> int:
        return sum((4 << rest) - 2 for rest in range(len(_tags_and_words(item)[0])))

    def listed_sizes(self) -> range:
        return range(1, 4)

    def listed(self, item: Item, size: int) -> Iterable[tuple[Implicit, float]]:
        tags, words = _tags_and_words(item)
        value = math.sqrt(self.decay) ** (size - 1)
        for start, worded in product(range(len(tags) - size + 1), product((0, 1), repeat=size)):
            label = (f"{words[at]}/" * w + tags[at] for at, w in enumerate(worded, start))
            yield Implicit(size, tuple(label)), value

    def holding(self, item: Item) -> Callable[[Implicit], bool]:
        spelt = [(tag, f"{word}/{tag}") for tag, word in zip(*_tags_and_words(item), strict=True)]
        return lambda name: any(
            all(token in spelt[at] for at, token in enumerate(name.label, start))
            for start in range(len(spelt) - name.size + 1)
            if name.label[0] in spelt[start]
        )

    def count(self, items: Sequence[Item]) -> base.SpaceSize:
        longest: dict[str, int] = {}
        for item in items:
            for rest, tag in enumerate(reversed(_tags_and_words(item)[0]), 1):
                longest[tag] = max(longest.get(tag, 0), rest)
        return base.SpaceSize(
            "present", "at least", sum(2 ** (rest + 1) - 2 for rest in longest.values())
        )
