"""The kernels on parse trees and on dependency trees, which have one recurrence.

Two nodes with one key have E common fragments below them, beyond the bare node:

    1 + E  =  the product over their aligned children of  1 + decay (1 + E of the children)
"""

import math
from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import ClassVar

import numpy as np

from perceptron_core.examples import Item, Tokens
from perceptron_core.explanation import Column, Part
from perceptron_core.trees import Tree
from perceptron_core.verify.cursor import Wrong, require, require_fields
from perceptron_core.verify.definitions.base import Definition, Name, Row, SpaceSize, Truth
from perceptron_core.verify.definitions.nodes import Node, NodeGroups, Nodes
from perceptron_core.verify.numbers import LOGS, Arithmetic, Floats, Wide, in_range


@dataclass(frozen=True)
class _Fragments(Definition):
    decay: float
    bare: ClassVar[int]  # 1 where a node alone is a fragment

    @abstractmethod
    def nodes(self, tree: Tree) -> Nodes: ...

    @abstractmethod
    def label(self, a: Node, b: Node) -> Tokens: ...

    def is_kernel(self) -> bool:
        return 0 < self.decay <= 1

    @cached_property
    def _nodes(self) -> Callable[[Item], Nodes]:
        return lru_cache(maxsize=64)(lambda item: self.nodes(_tree(item)))

    @cached_property
    def _alone(self) -> Callable[[Item], NodeGroups]:
        return lru_cache(maxsize=64)(lambda item: NodeGroups([self._nodes(item)]))

    def against(self, items: Sequence[Item]) -> Row:
        forest = NodeGroups(map(self._nodes, items))

        def values(nodes: Nodes, ring: Arithmetic) -> Floats:
            total = np.full(len(items), ring.zero)
            for node, extra in forest.extras(nodes, self.decay, ring):
                common = ring.add(extra, ring.one) if self.bare else extra
                ring.add.at(total, forest.owners(nodes[node].key), common)
            return total

        return lambda item: Wide(in_range(partial(values, self._nodes(item))))

    def parts(self, a: Item, b: Item) -> Callable[[Part], Truth]:
        in_a, in_b, forest = self._nodes(a), self._nodes(b), self._alone(b)
        extras = dict(forest.extras(in_a, self.decay, LOGS))
        trees = _tree(a), _tree(b)
        heights = _heights(trees[0]), _heights(trees[1])

        def truth(part: Part) -> Truth:
            require(len(part.in_a) == len(part.in_b) == 1, "it should name one node in each tree")
            n, m = part.in_a[0], part.in_b[0]
            require(n in in_a and m in in_b and in_a[n].key == in_b[m].key, "its nodes differ")
            size = min(heights[0][n], heights[1][m])
            require_fields(part, form="nodes", label=self.label(in_a[n], in_b[m]), size=size)
            extra = extras[n][forest.ranks[0][m]]
            above_n, above_m = trees[0].parents[n], trees[1].parents[m]
            aligned = (n and m) and any(
                child == n and in_b[above_m].children.get(slot) == m
                for slot, child in in_a[above_n].children.items()
            )
            weight = Wide(np.logaddexp(extra, 0) if self.bare else extra)
            return Truth(weight, (n, m), (above_n, above_m) if aligned else None)

        return truth

    def count(self, items: Sequence[Item]) -> SpaceSize:
        most: dict[Hashable, int] = defaultdict(int)
        for item in items:
            fragments: dict[int, int] = {}
            for node, (key, children) in self.nodes(_tree(item)).items():
                fragments[node] = math.prod([1 + fragments[child] for child in children.values()])
                most[key] = max(most[key], fragments[node] - 1 + self.bare)
        return SpaceSize("present", "at least", sum(most.values()))


@dataclass(frozen=True)
class TreeDefinition(_Fragments):
    """A node's key is its production, and children are aligned by their place."""

    bare = 1

    def nodes(self, tree: Tree) -> Nodes:
        nodes: Nodes = {}
        for node in reversed(range(len(tree.labels))):
            if below := tree.children[node]:
                production = tuple([tree.labels[each] for each in (node, *below)])
                slots = {(i, nodes[c].key): c for i, c in enumerate(below) if c in nodes}
                nodes[node] = Node(production, slots)
        return nodes

    def label(self, a: Node, b: Node) -> Tokens:
        return a.key

    def column(self, column: Column, item: Item) -> Wide:
        require_fields(column, term=())
        return Wide.of(sum(node.key == column.label for node in self._nodes(item).values()))

    def features(self, item: Item) -> Iterable[Name]:
        return ((node.key, ()) for node in self._nodes(item).values())


@dataclass(frozen=True)
class DependencyDefinition(_Fragments):
    """A node's key is its word or tag, and the jth dependents with one key are aligned."""

    match: str
    bare = 0

    def is_kernel(self) -> bool:
        return super().is_kernel() and self.match in ("words", "tags")

    def nodes(self, tree: Tree) -> Nodes:
        nodes: Nodes = {}
        below = tree.children
        for node in reversed(range(len(below))):
            if node and not any(below[child] for child in below[node]):
                continue
            tags = [child for child in below[node] if child not in nodes]
            if len(tags) != 1 or len(below[tags[0]]) != 1:
                raise Wrong("the dependency kernel needs dependency trees", 1)
            seen: Counter[Tokens] = Counter()
            slots = {}
            for child in below[node]:
                if child in nodes:
                    seen[nodes[child].key] += 1
                    slots[seen[nodes[child].key], nodes[child].key] = child
            keyed = tags[0] if self.match == "tags" else below[tags[0]][0]
            nodes[node] = Node((tree.labels[keyed],), slots)
        return nodes

    def label(self, a: Node, b: Node) -> Tokens:
        return a.key + tuple(sorted(key[0] for _, key in a.children.keys() & b.children.keys()))

    def column(self, column: Column, item: Item) -> Wide:
        require_fields(column, term=())
        head, dependent = column.label[:1], column.label[1:]
        nodes = self._nodes(item).values()
        heads = sum(node.key == head and (1, dependent) in node.children for node in nodes)
        return Wide.of(math.sqrt(self.decay) * heads)

    def features(self, item: Item) -> Iterable[Name]:
        nodes = self._nodes(item).values()
        return ((node.key + dependent, ()) for node in nodes for _, dependent in node.children)


def _tree(item: Item) -> Tree:
    if not isinstance(item, Tree):
        raise Wrong("a kernel on trees can compare only trees", 1)
    return item


def _heights(tree: Tree) -> list[int]:
    heights = [0] * len(tree.parents)
    for node in reversed(range(1, len(heights))):
        heights[tree.parents[node]] = max(heights[tree.parents[node]], heights[node] + 1)
    return heights
