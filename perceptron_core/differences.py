"""Where two rival candidates differ."""

from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from perceptron_core.examples import Item, Vector
from perceptron_core.trees import Tree


class Constituent(NamedTuple):
    label: str
    start: int  # it covers the words from `start` up to `stop`
    stop: int
    node: int


def constituents(tree: Tree) -> list[Constituent]:
    """Every node but the words, in preorder."""
    spans = {leaf: (word, word + 1) for word, leaf in enumerate(tree.leaves)}
    inner = [node for node, below in enumerate(tree.children) if below]
    for node in reversed(inner):
        spans[node] = spans[tree.children[node][0]][0], spans[tree.children[node][-1]][1]
    return [Constituent(tree.labels[node], *spans[node], node) for node in inner]


def differing_constituents(a: Tree, b: Tree) -> tuple[list[Constituent], list[Constituent]]:
    """Those of each tree that the other lacks, by label and span.

    >>> high = Tree.parse("(VP (V saw) (NP her) (PP there))")
    >>> low = Tree.parse("(VP (V saw) (NP (NP her) (PP there)))")
    >>> differing_constituents(high, low)
    ([], [Constituent(label='NP', start=1, stop=3, node=3)])
    """
    ours, theirs = constituents(a), constituents(b)
    return _not_in(ours, theirs), _not_in(theirs, ours)


def _not_in(ours: Sequence[Constituent], theirs: Sequence[Constituent]) -> list[Constituent]:
    unmatched, found = Counter(each[:3] for each in theirs), []
    for each in ours:
        unmatched[each[:3]] -= 1
        if unmatched[each[:3]] < 0:
            found.append(each)
    return found


def differing_places(a: Item, b: Item) -> tuple[list[int], list[int]]:
    """Where each of two items differs from the other: token offsets, nodes, or feature indices.

    >>> differing_places(("time/N", "flies/V"), ("time/N", "flies/N"))
    ([1], [1])
    """
    match a, b:
        case Tree(), Tree():
            sides = (a, b), differing_constituents(a, b), differing_places(a.words, b.words)
            in_a, in_b = (
                sorted([*(each.node for each in phrases), *(tree.leaves[at] for at in words)])
                for tree, phrases, words in zip(*sides, strict=True)
            )
        case Vector(), Vector():
            ours, theirs = a.entries(), b.entries()
            in_a = in_b = sorted(i for i in ours | theirs if ours.get(i, 0) != theirs.get(i, 0))
        case tuple(), tuple():
            # Two taggings of one sentence are aligned already, even where a word recurs.
            in_a = in_b = [i for i, (x, z) in enumerate(zip(a, b, strict=False)) if x != z]
            edits = [e for e in SequenceMatcher(None, a, b).get_opcodes() if e[0] != "equal"]
            cut = [i for e in edits for i in range(e[1], e[2])]
            if len(a) != len(b) or len(cut) < len(in_a):
                in_a, in_b = cut, [i for e in edits for i in range(e[3], e[4])]
        case _:
            raise TypeError("the two items are of different kinds")
    return in_a, in_b
