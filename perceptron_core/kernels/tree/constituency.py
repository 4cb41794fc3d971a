"""The tree kernel of Collins and Duffy: the fragments that two parse trees have in common."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from perceptron_core.examples import Item, Tokens
from perceptron_core.explanation import Column
from perceptron_core.kernels.counting import Count, count_rooted
from perceptron_core.kernels.index import Index
from perceptron_core.kernels.items import tree_of
from perceptron_core.kernels.kernel import Kernel
from perceptron_core.kernels.parts import Candidate, Key, Piece, keep_with_children
from perceptron_core.kernels.shared.columns import keep_columns
from perceptron_core.kernels.shared.parameters import check_positive
from perceptron_core.kernels.shared.wide import ONE, ZERO, is_roomy
from perceptron_core.kernels.tree.productions import ProductionIndex
from perceptron_core.trees import Tree

Nodes = tuple[int, int]
_MOST_PAIRS = 3000  # with more, the index gives the value and only likely pairs are explained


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
        common = common_fragments(s, t, Decimal(self.decay), _likely_pairs(s, t))
        parents = {child: pair for pair in common for child in _aligned(s, t, pair)}
        candidates: dict[Key, Candidate] = {
            (n, m): Candidate(min(s.heights[n], t.heights[m]), common[n, m], parents.get((n, m)))
            for n, m in sorted(common, key=lambda pair: abs(pair[0] - pair[1]))
        }
        return keep_with_children(
            candidates, limit, lambda pair: ("nodes", s.productions[pair[0]], pair[:1], pair[1:])
        )

    def table(self, a: Item, b: Item) -> list[Column]:
        in_a, in_b = (Counter(tree_of(item, self.name).productions) for item in (a, b))
        rules = filter(None, {**in_a, **in_b})
        return keep_columns(Column(rule, float(in_a[rule]), float(in_b[rule])) for rule in rules)

    def index(self, items: Sequence[Item]) -> Index:
        return ProductionIndex(self, items)

    def count(self, items: Sequence[Item]) -> Count:
        return count_rooted(each for item in items for each in _rooted(tree_of(item, self.name)))


def common_fragments(s: Tree, t: Tree, decay: Decimal, pairs: list[Nodes]) -> dict[Nodes, Decimal]:
    """C(n, m), for these pairs of nodes with equal productions and for the pairs below them."""
    below: dict[Nodes, list[Nodes]] = {}
    waiting = pairs[::-1]
    while waiting:
        if (pair := waiting.pop()) not in below:
            below[pair] = _aligned(s, t, pair)
            waiting += below[pair]
    common: dict[Nodes, Decimal] = {}
    for pair in sorted(below, reverse=True):  # children first
        common[pair] = math.prod((1 + decay * common[child] for child in below[pair]), start=ONE)
    return common


def _aligned(s: Tree, t: Tree, pair: Nodes) -> list[Nodes]:
    """The pair's children, where their productions match too; any other has C = 0."""
    children = zip(s.children[pair[0]], t.children[pair[1]], strict=True)
    return [(n, m) for n, m in children if s.productions[n] == t.productions[m] != ()]


def _matches(s: Tree, t: Tree) -> list[tuple[list[int], list[int]]]:
    """For each production that both trees use, its nodes in each."""
    nodes: dict[Tokens, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, tree in enumerate((s, t)):
        for node, production in enumerate(tree.productions):
            if production:
                nodes[production][side].append(node)
    return [sides for sides in nodes.values() if all(sides)]


def _all_pairs(s: Tree, t: Tree) -> list[Nodes] | None:
    matches = _matches(s, t)
    if sum(len(ours) * len(theirs) for ours, theirs in matches) > _MOST_PAIRS:
        return None
    return [(n, m) for ours, theirs in matches for n in ours for m in theirs]


def _likely_pairs(s: Tree, t: Tree) -> list[Nodes]:
    """All pairs, or if there are too many, the tallest and the lowest of each production."""
    if (pairs := _all_pairs(s, t)) is not None:
        return pairs
    return [
        (pick(ours, key=s.heights.__getitem__), pick(theirs, key=t.heights.__getitem__))
        for ours, theirs in _matches(s, t)[:_MOST_PAIRS]
        for pick in (max, min)
    ]


@lru_cache(maxsize=128)  # normalising asks for the same self-values again and again
def _value(kernel: TreeKernel, s: Tree, t: Tree) -> Decimal:
    if (pairs := _all_pairs(s, t)) is not None:
        return sum(common_fragments(s, t, Decimal(kernel.decay), pairs).values(), ZERO)
    index = ProductionIndex(kernel, [t])
    plain = index.rows([s])[0, 0]
    return Decimal(plain) if is_roomy(plain) else Decimal(index.rows([s], logs=True)[0, 0]).exp()


def _rooted(tree: Tree) -> Iterator[tuple[Tokens, Decimal]]:
    """Each node's production, and how many fragments have that node as their root."""
    fragments = [ONE] * len(tree.labels)
    for node in reversed(range(len(fragments))):
        if tree.children[node]:
            yield tree.productions[node], fragments[node]
            if node:
                fragments[tree.parents[node]] *= 1 + fragments[node]
