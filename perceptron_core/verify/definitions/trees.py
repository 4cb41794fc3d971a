"""The kernels on parse trees and on dependency trees, which have one recurrence.

Two nodes with one key have E common fragments below them, beyond the bare node:

    1 + E  =  the product over their aligned children of  1 + decay (1 + E of the children)
"""

import math
import re
from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import combinations_with_replacement, product
from typing import ClassVar

import numpy as np

from perceptron_core.examples import Item, Tokens
from perceptron_core.explanation import Column, Part
from perceptron_core.trees import Tree
from perceptron_core.verify.cursor import Wrong, require, require_fields
from perceptron_core.verify.definitions.base import (
    Candidates,
    Definition,
    Filling,
    Implicit,
    Integers,
    Name,
    Row,
    SpaceSize,
    Truth,
)
from perceptron_core.verify.definitions.nodes import Node, NodeGroups, Nodes
from perceptron_core.verify.numbers import LOGS, PLAIN, Arithmetic, Floats, Wide, logs_of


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

        def values(nodes: Nodes, arithmetic: Arithmetic) -> Floats:
            total = np.full(len(items), arithmetic.zero)
            for node, extra in forest.extras(nodes, self.decay, arithmetic):
                common = arithmetic.add(extra, arithmetic.one) if self.bare else extra
                arithmetic.add.at(total, forest.owners(nodes[node].key), common)
            return total

        return lambda item: Wide(logs_of(partial(values, self._nodes(item))))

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

    def _common(
        self, a: Item, b: Item, arithmetic: Arithmetic
    ) -> Iterator[tuple[int, Integers, Floats]]:
        """Children first: each node of a, the nodes of b with its key, and the kernel's terms."""
        ours, keyed = self._nodes(a), defaultdict(list)
        for node, (key, _) in self._nodes(b).items():
            keyed[key].append(node)
        places = {key: np.array(nodes) for key, nodes in keyed.items()}
        for node, extra in self._alone(b).extras(ours, self.decay, arithmetic):
            yield (
                node,
                places[ours[node].key],
                arithmetic.add(extra, arithmetic.one) if self.bare else extra,
            )

    def candidates(self, a: Item, b: Item, limit: int) -> Candidates:
        ours, theirs = _heights(_tree(a)), np.array(_heights(_tree(b)))
        common = self._common(a, b, LOGS)
        return Candidates.of((np.minimum(ours[n], theirs[m]), logs) for n, m, logs in common)

    def filling(self, a: Item, b: Item) -> Filling:
        ours, theirs = self._nodes(a), self._nodes(b)
        cells = [
            (n, m, value)
            for n, others, values in self._common(a, b, PLAIN)
            for m, value in zip(others.tolist(), values.tolist(), strict=True)
            if value
        ]
        rows, columns, values = np.array(cells, float).reshape(-1, 3).T

        def children(pair: tuple[int, int]) -> list[tuple[int, int]]:
            mine, others = ours[pair[0]].children, theirs[pair[1]].children
            return sorted((mine[slot], others[slot]) for slot in mine.keys() & others.keys())

        shape = len(ours), len(theirs)
        return Filling(shape, rows.astype(np.intp), columns.astype(np.intp), values, None, children)

    def _rooted(self, item: Item) -> Iterator[tuple[Tokens, int]]:
        """Each node's key, and how many fragments have it as their root."""
        fragments: dict[int, int] = {}
        for node, (key, children) in self.nodes(_tree(item)).items():
            fragments[node] = math.prod([1 + fragments[child] for child in children.values()])
            yield key, fragments[node] - 1 + self.bare

    def pieces(self, item: Item) -> int:
        return sum(count for _, count in self._rooted(item))

    def count(self, items: Sequence[Item]) -> SpaceSize:
        most: dict[Hashable, int] = defaultdict(int)
        for item in items:
            for key, count in self._rooted(item):
                most[key] = max(most[key], count)
        return SpaceSize("present", "at least", sum(most.values()))


@dataclass(frozen=True)
class TreeDefinition(_Fragments):
    """A node's key is its production, and children are aligned by their place."""

    form = "fragment"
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

    def listed_sizes(self) -> range:
        return range(1, 4)

    def listed(self, item: Item, size: int) -> Iterable[tuple[Implicit, float]]:
        tree, value = _tree(item), math.sqrt(self.decay) ** (size - 1)
        for root in range(len(tree.labels)):
            for text, words in _fragments_at(tree, root, size):
                yield Implicit(size, words, tree=text), value

    def holding(self, item: Item) -> Callable[[Implicit], bool]:
        tree = _tree(item)
        labels = frozenset(tree.labels)

        def holds(name: Implicit) -> bool:
            top, needed = _labels_in(name.tree or "")
            roots = (at for at, label in enumerate(tree.labels) if label == top)
            spellings = (text for root in roots for text, _ in _fragments_at(tree, root, name.size))
            return needed <= labels and any(text == name.tree for text in spellings)

        return holds


@lru_cache(maxsize=64)
def _labels_in(fragment: str) -> tuple[str, frozenset[str]]:
    """Its root's label, and all of them."""
    return fragment[1:].partition(" ")[0], frozenset(re.findall(r"[^\s()]+", fragment))


def _fragments_at(tree: Tree, node: int, size: int) -> Iterator[tuple[str, Tokens]]:
    """The brackets and the words of each fragment of `size` productions that has this root."""
    below = tree.children[node]
    inner = [slot for slot, child in enumerate(below) if tree.children[child]]
    # Each further production goes to one of the children, and a child may get several.
    for slots in combinations_with_replacement(inner, size - 1) if below else ():
        options = [
            list(_fragments_at(tree, child, slots.count(slot)))
            if slot in slots
            else [(tree.labels[child], () if tree.children[child] else (tree.labels[child],))]
            for slot, child in enumerate(below)
        ]
        for choice in product(*options):
            text = f"({tree.labels[node]} {' '.join(text for text, _ in choice)})"
            yield text, tuple(word for _, words in choice for word in words)


@dataclass(frozen=True)
class DependencyDefinition(_Fragments):
    """A node's key is its word or tag, and the jth dependents with one key are aligned."""

    match: str
    form = "edges"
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

    def listed_sizes(self) -> range:
        return range(1, 2)

    def listed(self, item: Item, size: int) -> Iterable[tuple[Implicit, float]]:
        for node in self._nodes(item).values():
            firsts = (dependent for rank, dependent in node.children if rank == 1)
            yield from ((Implicit(1, node.key + key), math.sqrt(self.decay)) for key in firsts)

    def holding(self, item: Item) -> Callable[[Implicit], bool]:
        return {name for name, _ in self.listed(item, 1)}.__contains__


def _tree(item: Item) -> Tree:
    if not isinstance(item, Tree):
        raise Wrong("a kernel on trees can compare only trees", 1)
    return item


def _heights(tree: Tree) -> list[int]:
    heights = [0] * len(tree.parents)
    for node in reversed(range(1, len(heights))):
        heights[tree.parents[node]] = max(heights[tree.parents[node]], heights[node] + 1)
    return heights
