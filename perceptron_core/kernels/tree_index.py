"""The tree kernel over a whole corpus: a node meets only the nodes that share its production."""

import math
from collections.abc import Sequence
from itertools import chain, pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from perceptron_core.examples import Item
from perceptron_core.kernels.hot import HotLoop
from perceptron_core.kernels.index import Index, mirror
from perceptron_core.kernels.items import Codebook, Floats, Ints, group, starts_of, tree_of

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
    """For each span (query, low, high), add the values with trees low:high to a row of `out`."""
    none = np.zeros(0)
    for row in range(len(spans)):
        query, low, high = spans[row]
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
                    other = corpus.children[first[k] + slot]
                    if lowest <= other < beyond:
                        inner = below[other - lowest] if len(below) else one
                        if logs:
                            c[k] += np.logaddexp(0.0, math.log(decay) + inner)
                        else:
                            c[k] *= 1.0 + decay * inner
                common[child] = none
            for k in range(len(trees)):
                value, column = c[k] if len(c) else one, trees[k] - low
                if logs:
                    out[row, column] = np.logaddexp(out[row, column], value)
                else:
                    out[row, column] += value
            common[node - root] = c
            matches[node - root, 0], matches[node - root, 1] = start, stop


class ProductionIndex(Index):
    kernel: "TreeKernel"

    def __init__(self, kernel: "TreeKernel", items: Sequence[Item]) -> None:
        super().__init__(kernel, items)
        roots, productions, first, children = self._flatten(items)
        self._codes = Codebook(productions)
        self._forest = Forest(roots, self._codes.encode(productions), first, children)
        order, starts = group(self._forest.productions, len(self._codes))
        ranks = np.full(len(order) + 1, -1)
        ranks[order] = np.arange(len(order))
        trees = np.repeat(np.arange(len(items)), np.diff(roots))
        self._postings = Postings(starts, trees[order], first[order], ranks[children])

    def rows(self, queries: Sequence[Item], *, logs: bool = False) -> Floats:
        roots, productions, first, children = self._flatten(queries)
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

    def _flatten(self, items: Sequence[Item]) -> tuple[Ints, list[tuple[str, ...]], Ints, Ints]:
        """A forest's arrays, made with no Python loop over nodes, which would take the longest."""
        trees = [tree_of(item, self.kernel.name) for item in items]
        sizes = [len(tree.labels) for tree in trees]
        bounds = starts_of(sizes)
        labels = np.fromiter(chain.from_iterable(t.labels for t in trees), object, bounds[-1])
        parents = np.fromiter(chain.from_iterable(t.parents for t in trees), np.intp, bounds[-1])
        children = np.flatnonzero(parents >= 0)
        parents = (parents + np.repeat(bounds[:-1], sizes))[children]
        children = children[np.argsort(parents, kind="stable")]
        arities = np.bincount(parents, minlength=bounds[-1])
        nodes = np.flatnonzero(arities)
        first = starts_of(arities[nodes])
        numbers = np.full(bounds[-1], -1)
        numbers[nodes] = np.arange(len(nodes))
        spelled = tuple(labels[np.insert(children, first[:-1], nodes)].tolist())
        cuts = (first + np.arange(len(first))).tolist()
        productions = [spelled[start:stop] for start, stop in pairwise(cuts)]
        return np.searchsorted(nodes, bounds), productions, first, numbers[children]
