"""The tree kernel over a whole corpus: a node meets only the nodes that share its production."""

import math
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from perceptron_core.examples import Item
from perceptron_core.kernels.hot import HotLoop
from perceptron_core.kernels.index import Index, mirror
from perceptron_core.kernels.items import Codebook, Floats, Ints, group, starts_of, tree_of
from perceptron_core.trees import Tree

if TYPE_CHECKING:
    from perceptron_core.kernels.tree import TreeKernel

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
    trees: Ints
    first: Ints
    children: Ints


@HotLoop
def _compare(
    forest: Forest, corpus: Postings, spans: Ints, decay: float, logs: bool, out: Floats
) -> None:
    """For each span (query, low, high), add the values with trees low:high to a row of `out`.

    Unsigned indices spare the compiled loops a test for negative ones.
    """
    none = np.zeros(0)
    for row in range(len(spans)):
        query, low, high = spans[row]
        sums = out[row]
        root, end = forest.roots[query], forest.roots[query + 1]
        matches = np.zeros((end - root, 2), dtype=np.intp)  # each node's stretch of the postings
        common = [none] * (end - root)  # C with each of its matches; left empty if all are 1
        for node in range(end - 1, root - 1, -1):
            production = forest.productions[node]
            if production < 0:
                continue
            start = corpus.starts[production]
            trees = corpus.trees[start : corpus.starts[production + 1]]
            stop = start + np.searchsorted(trees, high)
            start += np.searchsorted(trees, low)
            trees, first = corpus.trees[start:stop], corpus.first[start:stop]
            one = 0.0 if logs else 1.0
            c = none
            for slot in range(forest.first[node + 1] - forest.first[node]):
                child = forest.children[forest.first[node] + slot] - root
                if child < 0 or matches[child, 0] == matches[child, 1]:
                    continue
                if not len(c):
                    c = np.full(len(trees), one)
                below, (lowest, beyond) = common[child], matches[child]
                for k in range(len(c)):
                    other = corpus.children[np.uintp(first[k] + slot)]
                    if lowest <= other < beyond:
                        inner = below[np.uintp(other - lowest)] if len(below) else one
                        if logs:
                            c[k] += np.logaddexp(0.0, math.log(decay) + inner)
                        else:
                            c[k] *= 1.0 + decay * inner
                common[child] = none
            for k in range(len(trees)):
                value, column = c[k] if len(c) else one, np.uintp(trees[k] - low)
                sums[column] = np.logaddexp(sums[column], value) if logs else sums[column] + value
            common[node - root] = c
            matches[node - root, 0], matches[node - root, 1] = start, stop


class ProductionIndex(Index):
    kernel: "TreeKernel"

    def __init__(self, kernel: "TreeKernel", items: Sequence[Item]) -> None:
        super().__init__(kernel, items)
        trees = [tree_of(item, kernel.name) for item in items]
        self._labels = Codebook(_labels(trees))
        roots, productions, first, children = _flatten(trees, self._labels.given)
        self._codes = Codebook(productions)
        self._forest = Forest(roots, self._codes.given, first, children)
        order, starts = group(self._forest.productions, len(self._codes))
        ranks = np.full(len(order) + 1, -1)
        ranks[order] = np.arange(len(order))
        owners = np.repeat(np.arange(len(items)), np.diff(roots))
        self._postings = Postings(starts, owners[order], first[order], ranks[children])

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
    spelt = labels[np.insert(children, first[:-1], nodes)].astype(np.int32).tobytes()
    cuts = (4 * (first + np.arange(len(first)))).tolist()
    productions = [spelt[start:stop] for start, stop in pairwise(cuts)]
    return np.searchsorted(nodes, bounds), productions, first, numbers[children]
