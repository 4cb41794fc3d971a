"""Labels that show through: in a column, as each tree's root, or as each text's first word."""

from collections.abc import Sequence

from perceptron_core.examples import Label
from perceptron_core.readers.columns.classes import class_key
from perceptron_core.readers.tables.table import Role, Row, Table
from perceptron_core.trees import Tree
from perceptron_core.wording import listed, quoted

_BEYOND_CHANCE = 8  # rows of each class, and for each of a column's categories


def telltales(
    table: Table, used: dict[int, Role], rows: Sequence[Row], labels: Sequence[Label]
) -> list[str]:
    """A note on categories that each fall in one class. Only their owner knows if they may."""
    if len(used) < 2 or min(labels.count(1), labels.count(-1)) < _BEYOND_CHANCE:
        return []

    def settles(column: int) -> bool:
        pairs = set(zip((row.cells[column] for row in rows), labels, strict=True))
        return len(pairs) == len(dict(pairs)) <= len(rows) / _BEYOND_CHANCE

    names = [quoted(table.name(c)) for c, role in used.items() if role == "category" and settles(c)]
    advice = "leave out with --columns whatever was worked out from the class"
    return [f"the class follows from {listed(names)} alone; {advice}"] if names else []


def _is_label(token: str, label: str) -> bool:
    return class_key(token.strip(":,")) == class_key(label)


def trees_without_label(trees: list[Tree], labels: Sequence[str], notes: list[str]) -> list[Tree]:
    if not all(_is_label(tree.labels[0], label) for tree, label in zip(trees, labels, strict=True)):
        return trees
    notes.append("each tree's root is its label, so the roots were renamed ROOT")
    return [Tree(("ROOT", *tree.labels[1:]), tree.parents) for tree in trees]


def texts_without_label(texts: list[str], labels: Sequence[str], notes: list[str]) -> list[str]:
    for which, part, end in ("first", str.partition, 0), ("last", str.rpartition, 2):
        parted = (part(text, " ") for text in texts)
        if all(
            parts[1] and len(parts[end]) > 1 and _is_label(parts[end], label)
            for parts, label in zip(parted, labels, strict=True)
        ):
            notes.append(f"each text's {which} word is its label, and was dropped")
            return [part(text, " ")[2 - end] for text in texts]
    return texts
