"""The tree kernel of Collins and Duffy: the fragments that two parse trees have in common."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_core.examples import Item, Tokens
from perceptron_core.explanation import Column
from perceptron_core.kernels.counting import Count, count_rooted
from perceptron_core.kernels.index import Index
from perceptron_core.kernels.items import Ints, tree_of
from perceptron_core.kernels.kernel import Kernel
from perceptron_core.kernels.parts import Piece
from perceptron_core.kernels.shared.columns import keep_columns
from perceptron_core.kernels.shared.grid import Grid
from perceptron_core.kernels.shared.parameters import check_positive
from perceptron_core.kernels.shared.wide import ONE, ZERO, Number, fits_float, widened
from perceptron_core.kernels.tree.fragments import Fragments
from perceptron_core.kernels.tree.node_pairs import Matched, NodePair, node_grid, node_parts
from perceptron_core.kernels.tree.productions import ProductionIndex
from perceptron_core.trees import Tree

_SMALL = 200**2  # pairs of nodes; with more, the compiled index is quicker


@dataclass(frozen=True)
class TreeKernel(Kernel):
    name = "tree"
    reads = "brackets"
    decay: float = 0.4

    def __post_init__(self) -> None:
        check_positive(self, "decay", most=1)

    def value(self, a: Item, b: Item) -> Decimal:
        return _value(self, tree_of(a, self.name), tree_of(b, self.name))

    def parts(self, a: Item, b: Item, limit: int) -> list[Piece]:
        s, t = tree_of(a, self.name), tree_of(b, self.name)
        decay = self.decay if fits_float(self.value(a, b) or 1) else Decimal(self.decay)
        children = partial(_aligned, s, t)
        return node_parts(
            s, t, _common(s, t, decay), children, lambda pair: s.productions[pair[0]], limit
        )

    def table(self, a: Item, b: Item) -> list[Column]:
        in_a, in_b = (Counter(tree_of(item, self.name).productions) for item in (a, b))
        rules = filter(None, {**in_a, **in_b})
        return keep_columns(Column(rule, float(in_a[rule]), float(in_b[rule])) for rule in rules)

    def index(self, items: Sequence[Item]) -> Index:
        return ProductionIndex(self, items)

    def count(self, items: Sequence[Item]) -> Count:
        return count_rooted(each for item in items for each in _rooted(tree_of(item, self.name)))

    def fill(self, a: Item, b: Item) -> Grid:
        s, t = tree_of(a, self.name), tree_of(b, self.name)
        shape = len(s.labels) - len(s.leaves), len(t.labels) - len(t.leaves)
        return node_grid(shape, _common(s, t, self.decay), partial(_aligned, s, t))

    def occurrences(self, item: Item) -> Decimal:
        return sum((fragments for _, fragments in _rooted(tree_of(item, self.name))), ZERO)

    def listing(self, items: Sequence[Item]) -> Fragments:
        return Fragments(items, self.decay)


def _common(s: Tree, t: Tree, decay: Number) -> Matched:
    """C(n, m) for all nodes with equal productions, in the decay's own type."""
    nodes = _by_production(t)
    below: dict[int, tuple[Ints, NDArray[Any]]] = {}  # until the parent takes them
    for n in reversed(range(len(s.labels))):
        of_children = [below.pop(child, None) for child in s.children[n]]
        if (production := s.productions[n]) in nodes:
            others, children = nodes[production]
            common = np.full(len(others), decay * 0 + 1)
            for slot, of_child in enumerate(of_children):
                if of_child is not None:
                    ranks = np.searchsorted(of_child[0], children[slot]) % len(of_child[0])
                    aligned = np.flatnonzero(of_child[0][ranks] == children[slot])
                    common[aligned] *= 1 + decay * of_child[1][ranks[aligned]]
            below[n] = others, common
            yield n, others, common


@lru_cache(maxsize=128)
def _by_production(tree: Tree) -> dict[Tokens, tuple[Ints, Ints]]:
    """For each production: its nodes, and a matrix whose row i has each node's child i."""
    nodes = defaultdict(list)
    for node, production in enumerate(tree.productions):
        if production:
            nodes[production].append(node)
    return {
        production: (np.array(each), np.array([tree.children[node] for node in each]).T)
        for production, each in nodes.items()
    }


def _aligned(s: Tree, t: Tree, pair: NodePair) -> list[NodePair]:
    """The pair's children, where their productions match too; any other has C = 0."""
    children = zip(s.children[pair[0]], t.children[pair[1]], strict=True)
    return [(n, m) for n, m in children if s.productions[n] == t.productions[m] != ()]


@lru_cache(maxsize=128)  # normalising asks for the same self-values again and again
def _value(kernel: TreeKernel, s: Tree, t: Tree) -> Decimal:
    if len(s.labels) * len(t.labels) <= _SMALL:
        return widened(lambda decay: sum(c.sum() for *_, c in _common(s, t, decay)), kernel.decay)
    index = ProductionIndex(kernel, [t])
    plain = index.rows([s])[0, 0]
    return Decimal(plain) if fits_float(plain) else Decimal(index.rows([s], logs=True)[0, 0]).exp()


def _rooted(tree: Tree) -> Iterator[tuple[Tokens, Decimal]]:
    """Each node's production, and how many fragments have that node as their root."""
    fragments = [ONE] * len(tree.labels)
    for node in reversed(range(len(fragments))):
        if tree.children[node]:
            yield tree.productions[node], fragments[node]
            if node:
                fragments[tree.parents[node]] *= 1 + fragments[node]
