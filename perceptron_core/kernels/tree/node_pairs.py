"""What the two kernels on trees share: a value for each pair of matching nodes."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from perceptron_core.examples import Tokens
from perceptron_core.kernels.items import Ints
from perceptron_core.kernels.parts import (
    Candidate,
    Key,
    Piece,
    family,
    keep_with_children,
    shortlist,
)
from perceptron_core.kernels.shared.grid import Grid, check_size, gathered
from perceptron_core.meaning import is_meaningful
from perceptron_core.trees import Tree

NodePair: TypeAlias = tuple[int, int]
Children: TypeAlias = Callable[[NodePair], list[NodePair]]
Matched: TypeAlias = Iterable[tuple[int, Ints, NDArray[Any]]]
"""Children first: a node of one tree, the nodes of the other that it matches, and their values."""


def node_parts(
    s: Tree,
    t: Tree,
    matched: Matched,
    children: Children,
    label: Callable[[NodePair], Tokens],
    limit: int,
) -> list[Piece]:
    heights = np.array(t.heights)
    found: list[tuple[NodePair, Candidate]] = []
    for n, others, values in matched:
        present = np.flatnonzero(values)
        others, values = others[present], values[present]
        sizes = np.minimum(heights[others], s.heights[n])
        meaningful = s.heights[n] > 1 or any(map(is_meaningful, s.productions[n][1:]))
        for at in shortlist(values, sizes, limit).tolist():
            candidate = Candidate(sizes.item(at), values.item(at), None, meaningful)
            found.append(((n, others.item(at)), candidate))
    # Among equals, pairs at similar places in their trees are easier to see.
    found.sort(
        key=lambda entry: (not entry[1].meaningful, abs(entry[0][0] - entry[0][1]), entry[0])
    )
    by_pair = dict(found)
    weights, sizes = np.array([c.weight for _, c in found]), np.array([c.size for _, c in found])
    kept = [found[at][0] for at in shortlist(weights, sizes, limit).tolist()]
    kept += [pair for root in kept[:] for pair in family(root, children, limit) if pair in by_pair]
    parents = {child: pair for pair in dict.fromkeys(kept) for child in children(pair)}
    candidates: dict[Key, Candidate] = {
        pair: by_pair[pair]._replace(parent=parents.get(pair)) for pair in kept
    }
    return keep_with_children(
        candidates, limit, lambda pair: ("nodes", label(pair), pair[:1], pair[1:])
    )


def node_grid(shape: tuple[int, int], matched: Matched, children: Children) -> Grid:
    check_size(*shape)
    return replace(gathered(shape, matched), children=children)
