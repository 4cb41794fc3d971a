"""The tree kernel over a whole corpus: a node meets only the nodes that share its production."""

import math
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptron_core.compiling import HotLoop
from perceptron_core.examples import Item
from perceptron_core.kernels.index import Index, mirror
from perceptron_core.kernels.items import Codebook, Floats, Ints, group, starts_of, tree_of
from perceptron_core.trees import Tree

if TYPE_CHECKING:
    from perceptron_core.kernels.tree.constituency import TreeKernel

_BATCH = 128  # trees in one call, which is one thread's job


class Forest(NamedTuple):
    """The nodes of many trees, words left out, in preorder."""

    roots: Ints  # tree t has the nodes roots[t]:roots[t + 1]
    productions: Ints  # -1 for one that the corpus lacks
    first: Ints  # node n has the children children[first[n]:first[n + 1]]
    children: Ints  # -1 for a word


class Postings(NamedTuple):
    """The corpus's nodes, renumbered in order of production and then of tree."""

    starts: Ints  # production p has the nodes starts[p]:starts[p + 1]
    trees: NDArray[np.uint32]
    tables: Ints  # children[tables[p]:] has those nodes' first children, then their second, ...
    children: NDArray[np.int32]  # -1 for a word


@HotLoop
def _compare(
    forest: Forest, corpus: Postings, spans: Ints, decay: float, logs: bool, out: Floats
) -> None:
    """For each span (query, low, high), add the values with trees low:high to a row of `out`.

    With `logs`, all values are logarithms. Unsigned indices spare a test for negative ones.
    """
    roots, productions, first, children = forest
    starts, trees, tables, theirs = corpus.starts, corpus.trees, corpus.tables, corpus.children
    one, none = 0.0 if logs else 1.0, np.zeros(0)
    for row in range(len(spans)):
        query, low, high = spans[row]
        root, end = roots[query], roots[query + 1]
        matches = np.zeros((end - root, 2), dtype=np.intp)  # each node's first, and how many
        common = [none] * (end - root)  # C with each of its matches; left empty if all are 1
        for node in range(end - 1, root - 1, -1):
            production = productions[node]
            if production < 0:
                continue
            head, size = starts[production], starts[production + 1] - starts[production]
            start = head + (np.searchsorted(trees[head : head + size], low) if low else 0)
            count = np.searchsorted(trees[start : head + size], high)
            matches[node - root, 0], matches[node - root, 1] = start, count
            c = none
            for slot in range(first[node + 1] - first[node]):
                child = children[first[node] + slot] - root
                if child < 0 or not matches[child, 1]:
                    continue
                if not len(c):
                    c = np.full(count, one)
                below, lowest, many = common[child], matches[child, 0], matches[child, 1]
                column = tables[production] + slot * size + start - head
                for k in range(count):
                    other = np.uintp(theirs[np.uintp(column + k)] - lowest)
                    if other < np.uintp(many):
                        inner = below[other] if len(below) else one
                        if logs:
                            c[k] += np.logaddexp(0.0, math.log(decay) + inner)
                        else:
                            c[k] *= 1.0 + decay * inner
                common[child] = none
            common[node - root] = c
            for k in range(count):
                value, tree = c[k] if len(c) else one, np.uintp(trees[np.uintp(start + k)] - low)
                total = out[row, tree]
                out[row, tree] = np.logaddexp(total, value) if logs else total + value


class ProductionIndex(Index):
    kernel: "TreeKernel"

    def __init__(self, kernel: "TreeKernel", items: Sequence[Item]) -> None:
        super().__init__(kernel, items)
        trees = [tree_of(item, kernel.name) for item in items]
        self._labels = Codebook(_labels(trees))
        roots, productions, first, children = _flatten(trees, self._labels.given)
        self._codes = Codebook(productions)
        self._forest = Forest(roots, self._codes.given, first, children)
        self._postings = _postings(self._forest, len(self._codes))

    def rows(self, queries: Sequence[Item], *, logs: bool = False) -> Floats:
        trees = [tree_of(query, self.kernel.name) for query in queries]
        roots, productions, first, children = _flatten(trees, self._labels.encode(_labels(trees)))
        forest = Forest(roots, self._codes.encode(productions), first, children)
        return self._run(forest, 0, len(self.items), logs=logs)

    def square(self) -> Floats:
        return mirror(self._run(self._forest, 0, np.arange(len(self.items)) + 1))

    def diagonal(self) -> Floats:
        each = np.arange(len(self.items))
        return self._run(self._forest, each, each + 1)[:, 0]

    def _run(self, forest: Forest, low: int | Ints, high: int | Ints, logs: bool = False) -> Floats:
        spans = np.empty((len(forest.roots) - 1, 3), dtype=np.intp)
        spans[:, 0], spans[:, 1], spans[:, 2] = np.arange(len(spans)), low, high
        widths = spans[:, 2] - spans[:, 1]
        shape = len(spans), widths.max()
        out = np.full(shape, -np.inf) if logs else np.zeros(shape)
        batches = [slice(start, start + _BATCH) for start in range(0, len(spans), _BATCH)]
        calls = [
            (forest, self._postings, spans[at], self.kernel.decay, logs, out[at]) for at in batches
        ]
        known = forest.productions[forest.productions >= 0]
        matches = (self._postings.starts[known + 1] - self._postings.starts[known]).sum()
        _compare.run(calls, int(12 * len(known) + matches * widths.mean() / len(self.items)))
        return out


def _postings(forest: Forest, kinds: int) -> Postings:
    roots, productions, first, children = forest
    order, starts = group(productions, kinds)
    ranks = np.full(len(order) + 1, -1)  # the last is a word's
    ranks[order] = np.arange(len(order))
    sizes, arities = np.diff(starts), np.diff(first)
    tables = starts_of(sizes * arities[order[starts[:-1]]])
    parents = np.repeat(np.arange(len(order)), arities)
    slots = np.arange(len(children)) - first[parents]
    places = ((tables - starts)[productions] + ranks[:-1])[parents]
    table = np.empty(len(children), np.int32)
    table[places + slots * sizes[productions[parents]]] = ranks[children]
    owners = np.repeat(np.arange(len(roots) - 1, dtype=np.uint32), np.diff(roots))
    return Postings(starts, owners[order], tables, table)


def _labels(trees: list[Tree]) -> Iterable[str]:
    return chain.from_iterable(tree.labels for tree in trees)


def _flatten(trees: list[Tree], labels: Ints) -> tuple[Ints, list[bytes], Ints, Ints]:
    """A forest's arrays, with each production spelt out in the bytes of its labels' numbers."""
    sizes = [len(tree.labels) for tree in trees]
    bounds = starts_of(sizes)
    parents = np.fromiter(chain.from_iterable(tree.parents for tree in trees), np.intp, bounds[-1])
    children = np.flatnonzero(parents >= 0)
    parents = (parents + np.repeat(bounds[:-1], sizes))[children]
    children = children[np.argsort(parents, kind="stable")]
    arities = np.bincount(parents, minlength=bounds[-1])
    nodes = np.flatnonzero(arities)
    first = starts_of(arities[nodes])
    numbers = np.full(bounds[-1], -1)
    numbers[nodes] = np.arange(len(nodes))
    # -1 ends each production, so that one `split` separates them. So an unknown label must be 0.
    spelt = labels[np.insert(children, first[:-1], nodes)] + 1
    ends = first[1:] + np.arange(1, len(first))
    productions = np.insert(spelt.astype("<i4"), ends, -1).tobytes().split(b"\xff" * 4)[:-1]
    return np.searchsorted(nodes, bounds), productions, first, numbers[children]
