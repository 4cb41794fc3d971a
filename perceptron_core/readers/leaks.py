"""Labels that show through: in a column, as each tree's root, or as each text's first word."""

from collections.abc import Sequence

from perceptron_core.examples import Item, Label
from perceptron_core.readers.classes import class_key
from perceptron_core.readers.table import Role, Row, Table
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


def without_label(items: list[Item], labels: Sequence[str]) -> tuple[list[Item], list[str]]:
    """The items, and a note if they had to change."""

    def is_label(token: str, label: str) -> bool:
        return class_key(token.strip(":,")) == class_key(label)

    pairs = list(zip(items, labels, strict=True))
    if all(isinstance(item, Tree) and is_label(item.labels[0], label) for item, label in pairs):
        trees = (item for item in items if isinstance(item, Tree))
        renamed: list[Item] = [Tree(("ROOT", *tree.labels[1:]), tree.parents) for tree in trees]
        return renamed, ["each tree's root is its label, so the roots were renamed ROOT"]
    texts = [item for item in items if isinstance(item, tuple) and len(item) > 1]
    for end, which, rest in (0, "first", slice(1, None)), (-1, "last", slice(-1)):
        if len(texts) == len(items) and all(
            len(text[end]) > 1 and is_label(text[end], label)
            for text, label in zip(texts, labels, strict=True)
        ):
            return [text[rest] for text in texts], [
                f"each text's {which} word is its label, and was dropped"
            ]
    return items, []
