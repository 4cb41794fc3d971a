"""A dependency kernel after Collins and Duffy: connected subgraphs that two sentences share.

A word's dependents of one kind are paired in order, first with first and second with second,
so a subgraph that is common only under another pairing is not counted.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache, partial
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptron_core.errors import InputError
from perceptron_core.examples import Item, Tokens
from perceptron_core.explanation import Column
from perceptron_core.kernels.counting import Count, count_rooted
from perceptron_core.kernels.index import Index
from perceptron_core.kernels.items import Floats, tree_of
from perceptron_core.kernels.kernel import Kernel
from perceptron_core.kernels.parts import Piece
from perceptron_core.kernels.shared.columns import keep_columns
from perceptron_core.kernels.shared.grid import Grid
from perceptron_core.kernels.shared.listing import Listing
from perceptron_core.kernels.shared.parameters import check_positive, refuse
from perceptron_core.kernels.shared.wide import ONE, ZERO, Number, fits_float, widened
from perceptron_core.kernels.tree.node_pairs import Matched, NodePair, node_grid, node_parts
from perceptron_core.trace.events import Feature

Edge = tuple[str, str, int]  # the head, the dependent, and how many like it come before


class Word(NamedTuple):
    key: str  # what must be equal for two words to match
    edges: dict[Edge, int]  # its dependents' nodes


@dataclass(frozen=True)
class Dependency(Kernel):
    """A subgraph has at least one edge, and weighs decay^edges."""

    name = "dependency"
    reads = "brackets"
    decay: float = 0.5
    match: Literal["words", "tags"] = "tags"  # few sentences share an edge word for word

    def __post_init__(self) -> None:
        check_positive(self, "decay", most=1)
        if self.match not in ("words", "tags"):
            raise refuse(self, "match", "words or tags")

    def value(self, a: Item, b: Item) -> Decimal:
        return _value(self, a, b)

    def parts(self, a: Item, b: Item, limit: int) -> list[Piece]:
        ours, theirs = _words(self, a), _words(self, b)
        s, t = tree_of(a, self.name), tree_of(b, self.name)
        decay = self.decay if fits_float(self.value(a, b) or 1) else Decimal(self.decay)

        def label(pair: NodePair) -> Tokens:
            shared = ours[pair[0]].edges.keys() & theirs[pair[1]].edges.keys()
            return ours[pair[0]].key, *sorted(edge[1] for edge in shared)

        children = partial(_aligned, ours, theirs)
        return node_parts(s, t, self._common(a, b, decay), children, label, limit)

    def _common(self, a: Item, b: Item, decay: Number) -> Matched:
        index = _Edges(self, [b])
        return ((n, np.array(index.nodes[key]), d) for n, key, d in index.subgraphs(a, decay))

    def table(self, a: Item, b: Item) -> list[Column]:
        in_a, in_b = (
            Counter(edge for word in _words(self, item).values() for edge in word.edges)
            for item in (a, b)
        )
        root, firsts = self.decay**0.5, (edge for edge in {**in_a, **in_b} if not edge[2])
        return keep_columns(Column(e[:2], root * in_a[e], root * in_b[e]) for e in firsts)

    def index(self, items: Sequence[Item]) -> Index:
        return _Edges(self, items)

    def count(self, items: Sequence[Item]) -> Count:
        return count_rooted(each for item in items for each in _rooted(_words(self, item)))

    def fill(self, a: Item, b: Item) -> Grid:
        ours, theirs = _words(self, a), _words(self, b)
        matched = self._common(a, b, self.decay)
        return node_grid((len(ours), len(theirs)), matched, partial(_aligned, ours, theirs))

    def occurrences(self, item: Item) -> Decimal:
        return sum((subgraphs for _, subgraphs in _rooted(_words(self, item))), ZERO)

    def listing(self, items: Sequence[Item]) -> Listing:
        return _FirstEdges(self, items)


def _aligned(ours: dict[int, Word], theirs: dict[int, Word], pair: NodePair) -> list[NodePair]:
    mine, others = ours[pair[0]].edges, theirs[pair[1]].edges
    return [(dependent, others[edge]) for edge, dependent in mine.items() if edge in others]


class _FirstEdges(Listing):
    """A head with the first of its dependents of one kind."""

    form = "edges"

    def __init__(self, kernel: Dependency, items: Sequence[Item]) -> None:
        super().__init__(items, range(1, 2))
        self._kernel = kernel

    def features(self, item: Item) -> Iterator[tuple[Tokens, float]]:
        edges = (edge for word in _words(self._kernel, item).values() for edge in word.edges)
        return ((edge[:2], self._kernel.decay**0.5) for edge in edges if not edge[2])

    def holders(self, keys: Sequence[Tokens], item: Item) -> list[bool]:
        present = dict(self.features(item))
        return [key in present for key in keys]

    def named(self, key: Tokens) -> Feature:
        return Feature(label=key, size=1)


class _Edges(Index):
    """An index from each key to its words, and from each edge to its two words' ranks there."""

    kernel: Dependency

    def __init__(self, kernel: Dependency, items: Sequence[Item]) -> None:
        super().__init__(kernel, items)
        self.nodes: dict[str, list[int]] = {}
        owners: dict[str, list[int]] = defaultdict(list)
        ends = defaultdict(list)
        for owner, item in enumerate(items):
            ranks = {}
            for node, (key, edges) in _words(kernel, item).items():
                ranks[node] = len(owners[key])
                owners[key].append(owner)
                self.nodes.setdefault(key, []).append(node)
                for edge, dependent in edges.items():
                    ends[edge].append((ranks[node], ranks[dependent]))
        self._owners = {key: np.array(each) for key, each in owners.items()}
        self._ends = {edge: np.array(each).T for edge, each in ends.items()}

    def subgraphs(self, query: Item, decay: Number) -> Iterator[tuple[int, str, NDArray[Any]]]:
        """D between each word of the query and all words with its key, in the decay's own type."""
        found: dict[int, NDArray[Any]] = {}
        for node, (key, edges) in _words(self.kernel, query).items():
            for edge, dependent in edges.items():
                below = found.pop(dependent, None)
                if edge in self._ends:
                    if node not in found:
                        found[node] = np.full(len(self._owners[key]), decay * 0)
                    heads, dependents = self._ends[edge]
                    branch = decay * (1 if below is None else 1 + below[dependents])
                    found[node][heads] += branch * (1 + found[node][heads])
            if node in found:
                yield node, key, found[node]

    def row(self, query: Item) -> Floats:
        values = np.zeros(len(self.items))
        for _, key, common in self.subgraphs(query, self.kernel.decay):
            np.add.at(values, self._owners[key], common)
        return values


@lru_cache(maxsize=128)
def _words(kernel: Dependency, item: Item) -> dict[int, Word]:
    """The words of a sentence by their nodes, dependents before their heads."""
    tree = tree_of(item, kernel.name)
    words: dict[int, Word] = {}
    for node in reversed(range(len(tree.labels))):
        if node and tree.heights[node] < 2:
            continue
        own = [child for child in tree.children[node] if child not in words]
        if len(own) != 1 or len(tree.children[own[0]]) != 1:
            raise InputError(
                "the dependency kernel needs dependency trees, as from CoNLL-U, in which every "
                "node holds one (TAG word) beside its dependents, such as "
                f"(root (nsubj (PRON I)) (VERB dance)); {tree.labels[node]!r} does not"
            )
        key = tree.labels[own[0] + (kernel.match == "words")]
        words[node], seen = Word(key, {}), Counter[str]()
        for child in tree.children[node]:
            if child in words:
                dependent = words[child].key
                words[node].edges[key, dependent, seen[dependent]] = child
                seen[dependent] += 1
    return words


@lru_cache(maxsize=128)
def _value(kernel: Dependency, a: Item, b: Item) -> Decimal:
    index = _Edges(kernel, [b])
    return widened(lambda decay: sum(d.sum() for *_, d in index.subgraphs(a, decay)), kernel.decay)


def _rooted(words: dict[int, Word]) -> Iterator[tuple[str, Decimal]]:
    """Each word's key, and how many subgraphs it heads."""
    subgraphs: dict[int, Decimal] = {}
    for node, (key, edges) in words.items():
        choices = ONE
        for dependent in edges.values():
            choices *= 2 + subgraphs[dependent]
        subgraphs[node] = choices - 1
        yield key, subgraphs[node]
