"""The small fragments of some parse trees, as features of the tree kernel."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb

from perceptron_core.examples import Item
from perceptron_core.kernels.items import tree_of
from perceptron_core.kernels.shared.listing import Listing, affordable
from perceptron_core.trace.events import Feature
from perceptron_core.trees import Tree

Expanded = tuple[int, ...]  # the nodes whose productions a fragment holds, its root first
_WIDE = 32  # spelling out this many children costs as much as one more occurrence


class Fragments(Listing):
    """Up to three productions. A fragment's key is its brackets, as in `(NP (D a) N)`."""

    form = "fragment"

    def __init__(self, items: Sequence[Item], decay: float) -> None:
        self._trees, self._decay = [tree_of(item, "tree") for item in items], decay
        self._found: dict[str, tuple[Tree, Expanded]] = {}
        super().__init__(items, affordable(range(1, 4), self._occurrences))

    def _occurrences(self, size: int) -> int:
        inner = [_inner(tree, node) for tree in self._trees for node in range(len(tree.labels))]
        # An estimate: one for each inner child, and at size 3 also each pair of inner children.
        counts = (len(below) + (size == 3) * comb(len(below), 2) for below in inner)
        # A fragment spells out all its root's children, so one of a very wide node counts for more.
        return sum(n * (1 + len(below) // _WIDE) for n, below in zip(counts, inner, strict=True))

    def features(self, item: Item) -> Iterator[tuple[str, float]]:
        tree = tree_of(item, "tree")
        for nodes in self._fragments(tree):
            yield _brackets(tree, nodes[0], nodes), self._decay ** ((len(nodes) - 1) / 2)

    def _fragments(self, tree: Tree) -> Iterator[Expanded]:
        for root in (node for node, below in enumerate(tree.children) if below):
            below = _inner(tree, root)
            yield (root,)
            if 2 in self.sizes:
                yield from ((root, child) for child in below)
            if 3 in self.sizes:
                yield from ((root, *pair) for pair in combinations(below, 2))
                yield from ((root, child, last) for child in below for last in _inner(tree, child))

    def _first(self, key: str) -> tuple[Tree, Expanded]:
        """A fragment's first occurrence."""
        if key not in self._found:
            labels = set(re.findall(r"[^\s()]+", key))
            self._found[key] = next(
                (tree, nodes)
                for tree in self._trees
                if labels.issubset(tree.labels)
                for nodes in self._fragments(tree)
                if _brackets(tree, nodes[0], nodes) == key
            )
        return self._found[key]

    def holders(self, keys: Sequence[str], item: Item) -> list[bool]:
        tree = tree_of(item, "tree")
        present, held = set(tree.productions), []
        for model, nodes in map(self._first, keys):
            may_hold = all(model.productions[node] in present for node in nodes)
            fits = (_fits(model, nodes[0], nodes, tree, root) for root in range(len(tree.labels)))
            held.append(may_hold and (len(nodes) == 1 or any(fits)))
        return held

    def named(self, key: str) -> Feature:
        tree, nodes = self._first(key)
        leaves = sorted(x for node in nodes for x in tree.children[node] if not tree.children[x])
        return Feature(label=tuple(tree.labels[x] for x in leaves), tree=key, size=len(nodes))


def _inner(tree: Tree, node: int) -> list[int]:
    return [child for child in tree.children[node] if tree.children[child]]


def _brackets(tree: Tree, node: int, expanded: Expanded) -> str:
    if node not in expanded:
        return tree.labels[node]
    below = " ".join(_brackets(tree, child, expanded) for child in tree.children[node])
    return f"({tree.labels[node]} {below})"


def _fits(model: Tree, node: int, expanded: Expanded, tree: Tree, at: int) -> bool:
    """Whether the fragment of `model` from `node` down stands in `tree` at `at`."""
    return model.productions[node] == tree.productions[at] and all(
        _fits(model, child, expanded, tree, other)
        for child, other in zip(model.children[node], tree.children[at], strict=True)
        if child in expanded
    )
