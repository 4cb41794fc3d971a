"""Many trees' nodes grouped by key, so that one node meets all its matches at once."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from perceptron_core.examples import Tokens
from perceptron_core.verify.definitions.base import Integers
from perceptron_core.verify.numbers import Arithmetic, Floats

Slot: TypeAlias = tuple[int, Tokens]  # a number and the child's key: equal slots are aligned


class Node(NamedTuple):
    key: Tokens
    children: dict[Slot, int]


Nodes: TypeAlias = dict[int, Node]  # by position, children before their parents


class NodeGroups:
    def __init__(self, trees: Iterable[Nodes]) -> None:
        owners: dict[Tokens, list[int]] = defaultdict(list)
        links: dict[tuple[Tokens, Slot], list[tuple[int, int]]] = defaultdict(list)
        self.ranks: list[dict[int, int]] = []  # each node's place among those with its key
        for owner, nodes in enumerate(trees):
            ranks: dict[int, int] = {}
            for node, (key, children) in nodes.items():
                ranks[node] = len(owners[key])
                owners[key].append(owner)
                for slot, child in children.items():
                    links[key, slot].append((ranks[node], ranks[child]))
            self.ranks.append(ranks)
        self._owners = {key: np.array(group) for key, group in owners.items()}
        self._links = {link: tuple(np.array(pairs).T) for link, pairs in links.items()}

    def owners(self, key: Tokens) -> Integers:
        return self._owners[key]

    def extras(
        self, nodes: Nodes, decay: float, arithmetic: Arithmetic
    ) -> Iterator[tuple[int, Floats]]:
        """For each of `nodes`, E (see `trees`) with every node here that has its key."""
        add, times, weight = arithmetic.add, arithmetic.times, arithmetic.from_log(math.log(decay))
        offers: dict[int, Floats] = {}  # decay (1 + E), until the parent takes it
        for node, (key, children) in nodes.items():
            below = {slot: offers.pop(child) for slot, child in children.items() if child in offers}
            if key not in self._owners:
                continue
            extra = np.full(len(self._owners[key]), arithmetic.zero)
            for slot, offer in below.items():
                if link := self._links.get((key, slot)):
                    parents, aligned = link
                    before = extra[parents]
                    extra[parents] = add(before, times(offer[aligned], add(before, arithmetic.one)))
            offers[node] = times(weight, add(extra, arithmetic.one))
            yield node, extra
