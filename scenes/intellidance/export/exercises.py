"""A kernel small enough to work out by hand, on pieces cut from the staged examples.

The pieces and the parameters are chosen here. Every answer is the core's.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import combinations
from math import floor, log10
from typing import Any, NamedTuple, TypeVar

import numpy as np

from intellidance.export.staged import feature_name
from intellidance.typeset.letters import letters
from perceptron_core.examples import Tokens, Vector
from perceptron_core.kernels import Kernel, parse_kernel
from perceptron_core.trace.events import Example
from perceptron_core.trace.record import Trace
from perceptron_core.trees import Tree

_TOKENS = 4  # in a piece of a sequence
_NODES = 11  # in a piece of a tree, words included
_PRODUCTS = (3, -1)  # the ideal for each of two features: small, and of unlike sign and size
_TRIED = 40  # pieces of each example
_LONGEST_LABEL = 18

Piece = TypeVar("Piece", Tokens, Tree)


class Exercise(NamedTuple):
    form: str  # which rule the sheet explains
    examples: tuple[int, int]
    kernel: Kernel
    a: Tokens | Tree | Vector
    b: Tokens | Tree | Vector
    shown: dict[str, Any]  # the pieces and the table, as the template wants them


def small_kernel(trace: Trace, examples: Sequence[Example], pair: Sequence[int]) -> Exercise:
    """Pieces of the film's own `pair` are preferred, if they make as good an exercise."""
    items = {example.id: example.item for example in examples}
    if vectors := {e: item for e, item in items.items() if isinstance(item, Vector)}:
        return _vectors(trace, vectors)
    subtrees = {e: _subtrees(item) for e, item in items.items() if isinstance(item, Tree)}
    if sum(map(bool, subtrees.values())) >= 2:
        return _trees(subtrees, pair)
    words = {e: item.words if isinstance(item, Tree) else item for e, item in items.items()}
    sequences = {e: tokens for e, tokens in words.items() if isinstance(tokens, tuple)}
    return _sequences(sequences, pair, gaps="ngram" not in trace.start.kernel)


def visible(text: str, most: int = _LONGEST_LABEL) -> str:
    seen = list(letters(text[: 8 * most]).values())
    return "".join(seen if len(seen) <= most else [*seen[: most - 1], "…"])


def figure(value: float) -> str:
    """The small kernels' values are whole numbers or simple fractions."""
    return str(Fraction(value).limit_denominator(1024)).replace("-", "−")


def _best_pair(
    pieces: dict[int, list[Piece]],
    kernel: Kernel,
    richness: Callable[[Piece], int],
    pair: Sequence[int],
) -> tuple[tuple[int, int], Piece, Piece]:
    """Two rich pieces of different examples that share about half of what they have."""
    owned = [(e, piece) for e in pieces for piece in list(dict.fromkeys(pieces[e]))[:_TRIED]]
    owners = np.array([owner for owner, _ in owned])
    rich = np.array([richness(piece) for _, piece in owned])
    cosine = parse_kernel(f"normalized({kernel})").gram([piece for _, piece in owned])
    featured = np.isin(owners, pair)
    appeal = (
        10 * ((cosine > 0) & (cosine < 0.999))
        + 0.5 * np.minimum.outer(rich, rich)
        + 0.6 * np.outer(featured, featured)
        - 3 * np.abs(cosine - 0.55)
        - 100 * np.equal.outer(owners, owners)
    )
    i, j = divmod(int(appeal.argmax()), len(owned))
    return (owned[i][0], owned[j][0]), owned[i][1], owned[j][1]


def _sequences(sequences: dict[int, Tokens], pair: Sequence[int], gaps: bool) -> Exercise:
    length = 2 if sum(len(tokens) > 1 for tokens in sequences.values()) >= 2 else 1
    form = "tokens" if length == 1 else "gaps" if gaps else "runs"
    sizes = f"length={length}, min_length={length}"
    kernel = parse_kernel(
        f"subsequence({sizes}, decay=0.5)" if form == "gaps" else f"ngram({sizes})"
    )
    windows = {
        e: [tokens[i : i + _TOKENS] for i in range(min(max(len(tokens) - _TOKENS, 0) + 1, 200))]
        for e, tokens in sequences.items()
    }
    examples, a, b = _best_pair(windows, kernel, lambda piece: min(len(set(piece)), 3), pair)
    rows = []
    for feature in dict.fromkeys((*combinations(a, length), *combinations(b, length))):
        # A feature, taken as an example, has no other feature: so the kernel reads off its weight.
        in_a, in_b = (kernel(x, feature) / kernel(feature, feature) ** 0.5 for x in (a, b))
        if in_a or in_b:
            cells = [figure(value) for value in (in_a, in_b, in_a * in_b)]
            rows.append({"tokens": list(map(visible, feature)), "cells": cells})
    shown = {"pieces": [list(map(visible, piece)) for piece in (a, b)], "rows": rows}
    return Exercise(form, examples, kernel, a, b, shown)


def _subtrees(tree: Tree) -> list[Tree]:
    """The small subtrees, largest first. In preorder, each is a run of nodes."""
    sizes = [1] * len(tree.labels)
    for node in reversed(range(1, len(sizes))):
        sizes[tree.parents[node]] += sizes[node]
    roots = sorted(
        (n for n, size in enumerate(sizes) if 1 < size <= _NODES), key=lambda n: -sizes[n]
    )
    return [
        Tree(
            tree.labels[n : n + sizes[n]],
            (-1, *(p - n for p in tree.parents[n + 1 : n + sizes[n]])),
        )
        for n in roots[:_TRIED]
    ]


def _inner(tree: Tree) -> list[int]:
    return [node for node, children in enumerate(tree.children) if children]


def _trees(subtrees: dict[int, list[Tree]], pair: Sequence[int]) -> Exercise:
    kernel = parse_kernel("tree(decay=1)")
    few = {e: [t for t in trees if len(_inner(t)) <= 5] for e, trees in subtrees.items()}
    examples, a, b = _best_pair(few, kernel, lambda tree: min(len(_inner(tree)), 4), pair)
    shared = {(*part.in_a, *part.in_b): part.weight for part in kernel.explain(a, b).parts}
    grid = [[figure(shared.get((n, m), 0)) for m in _inner(b)] for n in _inner(a)]
    return Exercise(
        "tree", examples, kernel, a, b, {"pieces": [_drawn(a), _drawn(b)], "grid": grid}
    )


def _drawn(tree: Tree) -> list[dict[str, Any]]:
    """Each node with its place, from 0 to 1 across and by level down; inner ones are numbered."""
    across = {leaf: (i + 0.5) / len(tree.leaves) for i, leaf in enumerate(tree.leaves)}
    for node in reversed(inner := _inner(tree)):
        across[node] = (across[tree.children[node][0]] + across[tree.children[node][-1]]) / 2
    nodes: list[dict[str, Any]] = []
    for node, (label, parent) in enumerate(zip(tree.labels, tree.parents, strict=True)):
        level = nodes[parent]["level"] + 1 if node else 0
        number = inner.index(node) + 1 if node in inner else None
        place = {"x": across[node], "level": level, "parent": parent}
        nodes.append({"label": visible(label), "number": number} | place)
    return nodes


def _vectors(trace: Trace, vectors: dict[int, Vector]) -> Exercise:
    """The two examples and two features that round to the easiest whole numbers other than 0."""
    entries = {e: dict(list(vector.entries().items())[:200]) for e, vector in vectors.items()}
    choices = []
    for first, second in combinations(vectors, 2):
        a, b = entries[first], entries[second]
        left, best = sorted(a | b) or [0], []
        for product in _PRODUCTS[: len(left)]:
            best.append(min(_whole(a.get(i, 0), b.get(i, 0), i, product) for i in left))
            left.remove(best[-1][1])
        choices.append((-len(best), sum(each[0] for each in best), (first, second), best))
    *_, examples, best = min(choices)
    _, indices, powers, *values = zip(*sorted(best, key=lambda each: each[1]), strict=True)
    x, z = (Vector(tuple(map(float, side))) for side in values)
    kernel = parse_kernel("polynomial(degree=2, offset=1)")
    weights = {part.in_a: part.weight for part in kernel.explain(x, z).parts}
    terms = [(), (0,), (1,), (0, 0), (1, 1), (0, 1)] if len(best) == 2 else [(), (0,), (0, 0)]
    shown = {
        "features": [visible(feature_name(trace, index), 30) for index in indices],
        "powers": powers,
        "pieces": [list(map(figure, side)) for side in values],
        "dot": figure(parse_kernel("linear()")(x, z)),
        "rows": [{"term": term, "cells": [figure(weights.get(term, 0))]} for term in terms],
    }
    return Exercise("vector", examples, kernel, x, z, shown)


def _whole(a: float, b: float, index: int, product: int) -> tuple[float, int, int, int, int]:
    """A feature's two values as whole numbers of a power of ten, after how awkward they are."""
    power = floor(log10(1.5 * max(abs(a), abs(b), 1e-300))) if a or b else 0
    x, z = round(a / 10.0**power), round(b / 10.0**power)
    return 20 * (x * z == 0) + abs(x * z - product) + 3 * (power != 0), index, power, x, z
