"""Labels that leak into the examples: in a column, a tree's nodes, or a text's first word."""

from collections.abc import Iterable, Sequence
from itertools import compress, islice
from typing import Any

from perceptron_core.examples import Label
from perceptron_core.readers.columns.classes import class_key
from perceptron_core.readers.tables.numbers import is_number
from perceptron_core.trees import Tree
from perceptron_core.wording import listed, quoted

_BEYOND_CHANCE = 8  # rows of each class, and for each of a column's values


def leaking_columns(
    columns: Iterable[tuple[str, Sequence[float | str | None]]], labels: Sequence[Label]
) -> list[str]:
    """A note on columns that determine the class. They are kept, since they may be fair."""
    sides = [[label == side for label in labels] for side in (1, -1)]

    def determines(values: Sequence[Any]) -> bool:
        for count in 200, len(labels):  # the first few rows clear most columns
            a, b = (
                [*islice((v for v in compress(values, s) if v is not None), count)] for s in sides
            )
            if min(len(a), len(b)) < _BEYOND_CHANCE or not set(a).isdisjoint(b):
                return False
            by_threshold = isinstance(a[0], float) and (max(a) < min(b) or max(b) < min(a))
            if not by_threshold and len({*a, *b}) > len(labels) / _BEYOND_CHANCE:
                return False
        return True

    names = [quoted(name) for name, values in columns if determines(values)]
    advice = "leave out with --columns whatever was worked out from the class"
    return [f"the class follows from {listed(names)} alone; {advice}"] if names else []


def _is_label(token: str, label: str) -> bool:
    return class_key(token.strip(":,")) == class_key(label)


def trees_without_label(trees: list[Tree], labels: Sequence[str], notes: list[str]) -> list[Tree]:
    """Rename roots that give the class away, and inner nodes labelled on the same scale."""
    pairs = {(tree.labels[0], label) for tree, label in zip(trees, labels, strict=True)}
    roots = {root for root, _ in pairs}
    scored = all(map(is_number, roots))
    classed = {(root, class_key(label)) for root, label in pairs}
    if not (all(_is_label(*pair) for pair in pairs) or (scored and len(classed) == len(roots) > 1)):
        return trees
    names = {tree.labels[node] for tree in trees for node in set(tree.parents) - {-1}}
    scale = set(filter(is_number, names)) if scored else roots
    # Roots such as S and SQ recur inside a parse, but as a few phrases among many.
    phrases = [
        t.labels[n] for t in trees[:500] for n, high in enumerate(t.heights) if n and high > 1
    ]
    if not scored and 2 * sum(label in scale for label in phrases) <= len(phrases):
        scale = set()
    inner = any(t.labels[node] in scale for t in trees for node in t.parents if node > 0)
    notes.append(
        "each tree's root gives its label away, so the roots were renamed ROOT"
        + ", and the nodes on the same scale X" * inner
    )

    def renamed(tree: Tree) -> Tree:
        parents = set(tree.parents)
        below = ("X" if n in parents and s in scale else s for n, s in enumerate(tree.labels) if n)
        return Tree(("ROOT", *below), tree.parents)

    return list(map(renamed, trees))


def texts_without_label(texts: list[str], labels: Sequence[str], notes: list[str]) -> list[str]:
    """Drop the first or the last word of every text, if it is always the label."""
    for which, part, end in ("first", str.partition, 0), ("last", str.rpartition, 2):
        split_texts = (part(text, " ") for text in texts)
        if all(
            parts[1] and len(parts[end]) > 1 and _is_label(parts[end], label)
            for parts, label in zip(split_texts, labels, strict=True)
        ):
            notes.append(f"each text's {which} word is its label, and was dropped")
            return [part(text, " ")[2 - end] for text in texts]
    return texts
