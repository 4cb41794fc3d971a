"""Facts about the data and the finished run, for whoever presents it."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations_with_replacement

import numpy as np

from perceptron_core.examples import Dataset, Item, Labelled, Vector
from perceptron_core.kernels import Kernel
from perceptron_core.trace.events import Compare, Example, Mark, Primal, SharedPart
from perceptron_core.trees import Tree


def examples(dataset: Dataset) -> Iterator[Example]:
    for number, example in enumerate(dataset.train + dataset.test):
        item = example.item
        yield Example(
            number,
            "train" if number < len(dataset.train) else "test",
            example.label,
            example.name,
            tokens=item if isinstance(item, tuple) else None,
            tree=str(item) if isinstance(item, Tree) else None,
            vector=item if isinstance(item, Vector) else None,
        )


def comparisons(
    kernel: Kernel, items: Sequence[Item], pool: Sequence[int]
) -> Iterator[Compare | SharedPart]:
    for a, b in combinations_with_replacement(pool, 2):
        why = kernel.explain(items[a], items[b])
        yield Compare(a, b, why.value, why.remainder, why.raw, why.norm, why.table, len(why.parts))
        yield from (SharedPart(a, b, part, index) for index, part in enumerate(why.parts))


def primal(weights: dict[int, float], items: Sequence[Item]) -> Primal:
    """The weight vector written out. It is sparse if the supports are."""
    terms: dict[int, list[float]] = defaultdict(list)
    for support, weight in weights.items():
        if isinstance(vector := items[support], Vector):
            for index, value in vector.entries().items():
                terms[index].append(weight * value)
    indices = tuple(sorted(terms))
    values = tuple(math.fsum(terms[index]) for index in indices)
    return Primal(Vector(values, None if indices == tuple(range(len(indices))) else indices))


def conflicts(train: Sequence[Labelled]) -> list[tuple[int, int]]:
    """For each item that is there under both labels, its first example of each."""
    first: dict[Hashable, dict[int, int]] = defaultdict(dict)
    for number, example in enumerate(train):
        key: Hashable = example.item
        if isinstance(key, Vector):
            key = tuple(entry for entry in key.entries().items() if entry[1])
        first[key].setdefault(example.label, number)
    return [(sides[1], sides[-1]) for sides in first.values() if len(sides) == 2]


def pairs_compared(marks: Sequence[Mark], last_steps: Sequence[int]) -> int:
    """The distinct pairs in which one example was guessed at after the other had been marked."""
    first = {mark.example: mark.step for mark in marks if mark.count == 1}
    unmarked = [step for example, step in enumerate(last_steps) if example not in first]
    with_unmarked = int(np.searchsorted(list(first.values()), unmarked).sum())
    with_themselves = sum(last_steps[example] > step for example, step in first.items())
    return math.comb(len(first), 2) + with_themselves + with_unmarked
