"""Take the label out of examples that carry it: as each tree's root, or each text's first word."""

from collections.abc import Sequence

from perceptron_core.examples import Item
from perceptron_core.readers.classes import class_key
from perceptron_core.trees import Tree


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
