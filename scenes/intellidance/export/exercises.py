"""Two pieces cut from the staged examples, small enough to work out their kernel by hand.

The pieces and the kernel are chosen here. Every answer comes from their verified record.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from math import floor, log10, prod
from typing import NamedTuple

import numpy as np

from intellidance.explain.cells import PairTable
from intellidance.explain.exhibits import Exhibit, Names
from intellidance.explain.pair import Pair
from intellidance.explain.run import Run
from perceptron_core.examples import Vector
from perceptron_core.kernels import parse_kernel
from perceptron_core.stored import verified_pair
from perceptron_core.trace.events import CellTable, Written
from perceptron_core.trees import Tree

_TOKENS, _INNER_NODES, _NODES = 5, 5, 11  # in a piece, at most
_IDEAL = 8  # the kernel value to aim at: its table has a few cells, and some build on others
_PRODUCTS = (3, -1)  # the products to aim at in two features: small, and unlike in sign and size
_TRIED = 40  # pieces of each example


class Cutting(NamedTuple):
    """A run of tokens, a branch or two features, cut from an example."""

    source: Exhibit
    places: Sequence[int]  # that it was cut from
    piece: Exhibit


class Exercise(NamedTuple):
    cuttings: tuple[Cutting, Cutting]
    pair: Pair  # under the normalised kernel, whose raw value is worked out
    table: PairTable | None = None  # None for rows
    decayed: Pair | None = None  # the same two with a decay of a half, where gaps cost weight
    powers: Sequence[int] = ()  # of ten: the units of a row's two features


def small_kernel(
    run: Run, examples: Sequence[int], shown: Collection[int], favoured: Collection[int]
) -> Exercise:
    """Examples that are `shown` are preferred, and the film's `favoured` pair a little more."""
    exhibits = [run.exhibit(example) for example in examples]
    liking = {x.id: 1.2 * (x.id in shown) + 0.3 * (x.id in favoured) for x in exhibits}
    if isinstance(exhibits[0].item, Vector):
        return _rows(exhibits, liking)
    kernels = {base.name for base in run.trace.bases}
    trees = [x for x in exhibits if x.is_tree and kernels & {"tree", "dependency"}]
    branches = [cutting for exhibit in trees for cutting in _branches(exhibit)]
    if len({cutting.source for cutting in branches}) > 1:
        return _best(branches, "tree(decay=1)", liking)
    stretches = [cutting for exhibit in exhibits for cutting in _stretches(exhibit)]
    if "ngram" in kernels:
        return _best(stretches, f"ngram(length={_TOKENS})", liking)
    gapped = f"subsequence(length={_TOKENS}, decay={{}})"
    found = _best(stretches, gapped.format(1), liking)
    return found._replace(decayed=_compared(found.cuttings, gapped.format(0.5))[0])


def _compared(cuttings: Sequence[Cutting], kernel: str) -> tuple[Pair, CellTable | None]:
    a, b = (cutting.piece for cutting in cuttings)
    record = verified_pair(parse_kernel(f"normalized({kernel})"), a.item, b.item)
    return Pair(a, b, record.explain(0, 1), record.bases), record.cells(0, 1)


def _best(cuttings: Sequence[Cutting], kernel: str, liking: dict[int, float]) -> Exercise:
    """The two pieces, of different examples, whose kernel value is nearest the ideal.

    Pieces with more words, and those of examples with a higher `liking`, are preferred.
    """
    values = parse_kernel(kernel).gram([cutting.piece.item for cutting in cuttings])
    owners = np.array([cutting.source.id for cutting in cuttings])
    words = ({word for word in c.piece.tokens.values() if word.isalnum()} for c in cuttings)
    worth = 0.25 * np.minimum(list(map(len, words)), 4) + [liking[owner] for owner in owners]
    appeal = (
        np.add.outer(worth, worth)
        - np.abs(np.log2((values + 0.25) / _IDEAL))
        - 10 * (values**2 >= np.outer(values.diagonal(), values.diagonal()))  # equal pieces
        - 100 * np.equal.outer(owners, owners)  # of one example
    )

    def exercise(index: int) -> Exercise:
        both = cuttings[index // len(cuttings)], cuttings[index % len(cuttings)]
        pair, cells = _compared(both, kernel)
        return Exercise(both, pair, PairTable(pair, cells) if cells else None)

    exercises = map(exercise, np.argsort(-appeal, axis=None, kind="stable").tolist())
    return next(each for each in exercises if each.table and each.table.is_whole)


def _stretches(exhibit: Exhibit) -> Iterator[Cutting]:
    """Runs of tokens, each still as it was written."""
    places = exhibit.places
    for first in range(min(max(len(places) - _TOKENS, 0) + 1, _TRIED)):
        taken = places[first : first + _TOKENS]
        written = Written(0, exhibit.text, tuple(exhibit.spans[place] for place in taken))
        tokens = tuple(exhibit.tokens[place] for place in taken)
        yield Cutting(exhibit, taken, Exhibit(tokens, exhibit.names, written))


def _branches(exhibit: Exhibit) -> list[Cutting]:
    """The tree's small subtrees, largest first. In preorder, each is a run of nodes."""
    tree, sizes = exhibit.tree, [1] * len(exhibit.tree.labels)
    for node in reversed(range(1, len(sizes))):
        sizes[tree.parents[node]] += sizes[node]
    runs = (range(root, root + size) for root, size in enumerate(sizes) if 1 < size <= _NODES)
    small = (run for run in runs if sum(sizes[node] > 1 for node in run) <= _INNER_NODES)

    def cut(run: range) -> Cutting:
        parents = (-1, *(tree.parents[node] - run.start for node in run[1:]))
        return Cutting(exhibit, run, Exhibit(Tree(tree.labels[run.start : run.stop], parents)))

    return [cut(run) for run in sorted(small, key=len, reverse=True)[:_TRIED]]


def _rows(exhibits: Sequence[Exhibit], liking: dict[int, float]) -> Exercise:
    """The two examples and two features that round to the easiest whole numbers other than 0."""
    choices = []
    for both in combinations(exhibits, 2):
        a, b = (dict(list(exhibit.entries.items())[:200]) for exhibit in both)
        left, best = sorted(a | b) or [0], []
        for product in _PRODUCTS[: len(left)]:
            best.append(min(_whole(a.get(i, 0), b.get(i, 0), i, product) for i in left))
            left.remove(best[-1].feature)
        awkwardness = sum(each.awkwardness for each in best) - 3 * sum(liking[x.id] for x in both)
        awkwardness += 6 * (sum(prod(each.values) for each in best) < 1)  # 0² and 1² teach little
        choices.append(((-len(best), awkwardness), both, sorted(best, key=lambda w: w.feature)))
    _, both, best = min(choices, key=lambda choice: choice[0])
    features = [each.feature for each in best]
    names = Names(features=tuple(map(both[0].names.feature, features)))
    first, second = (
        Cutting(x, features, Exhibit(Vector(tuple(float(w.values[side]) for w in best)), names))
        for side, x in enumerate(both)
    )
    pair, _ = _compared((first, second), "polynomial(degree=2, offset=1)")
    return Exercise((first, second), pair, powers=[each.power for each in best])


class _Whole(NamedTuple):
    """A feature's two values, as whole numbers of a power of ten."""

    awkwardness: int
    feature: int
    power: int
    values: tuple[int, int]


def _whole(a: float, b: float, feature: int, product: int) -> _Whole:
    power = floor(log10(1.5 * max(abs(a), abs(b), 1e-300))) if a or b else 0
    x, z = round(a / 10.0**power), round(b / 10.0**power)
    awkwardness = 20 * (x * z == 0) + abs(x * z - product) + 3 * (power != 0)
    return _Whole(awkwardness, feature, power, (x, z))
