"""Ordered, labelled trees, kept flat so that depth never meets Python's recursion limit."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from perceptron_core.errors import InputError

_PLAIN = re.compile(r"[()]|[^\s()]+")
_ESCAPING = re.compile(r"[()]|(?:\\[()]|[^\s()])+")


def open_brackets(text: str, escapes: bool) -> int:
    """How many more brackets open than close. With `escapes`, one after a backslash is neither."""
    opened = text.count("(") - text.count(")")
    return opened - (text.count("\\(") - text.count("\\)")) * escapes


def is_nested(value: object) -> bool:
    """Whether this is a tree as NLTK keeps one: a list of children with a `label()`."""
    return isinstance(value, list) and callable(getattr(value, "label", None))


def as_label(label: object) -> str:
    """A text as one label of a tree: spaces become `_`, and brackets `-LRB-` and `-RRB-`."""
    return "_".join(str(label).split()).replace("(", "-LRB-").replace(")", "-RRB-")


@dataclass(frozen=True)
class Tree:
    """Nodes in preorder: a node is its index, the root is 0, and words are the childless nodes.

    >>> Tree.parse("(NP (D a) (N cat))").words
    ('a', 'cat')
    """

    labels: tuple[str, ...]
    parents: tuple[int, ...]  # -1 for the root

    @classmethod
    def parse(cls, text: str) -> "Tree":
        r"""Read one tree in brackets. `\(` and `\)` are text, if the other brackets balance."""
        escapes = "\\" in text and open_brackets(text, escapes=True) == 0
        labels: list[str] = []
        parents: list[int] = []
        open_nodes: list[int] = []
        previous = ""
        for token in (_ESCAPING if escapes else _PLAIN).findall(text):
            if token == ")":
                if not open_nodes:
                    raise InputError("a closing bracket has no opening one")
                open_nodes.pop()
            elif previous == "(" and token != "(":
                labels[-1] = token
            elif not open_nodes and (labels or token != "("):
                raise InputError(f"{token!r} stands outside the tree's brackets")
            else:
                parents.append(open_nodes[-1] if open_nodes else -1)
                labels.append("" if token == "(" else token)
                if token == "(":
                    open_nodes.append(len(labels) - 1)
            previous = token
        if open_nodes:
            raise InputError("an opening bracket is never closed")
        if not labels:
            raise InputError("the tree is empty")
        return cls(tuple(labels), tuple(parents))

    @classmethod
    def of(cls, nested: Any) -> "Tree":
        """From NLTK's kind of tree. A leaf `(word, tag)`, as a chunker gives, is `(tag word)`."""
        labels: list[str] = []
        parents: list[int] = []
        pending = [(nested, -1)]
        while pending:
            node, parent = pending.pop()
            if is_nested(node):
                node, below = node.label(), list(reversed(node))
            elif isinstance(node, tuple) and len(node) == 2:
                node, below = node[1], [node[0]]
            else:
                below = []
            pending += ((child, len(labels)) for child in below)
            labels.append(as_label(node))
            parents.append(parent)
        return cls(tuple(labels), tuple(parents))

    @cached_property
    def children(self) -> tuple[tuple[int, ...], ...]:
        below: list[list[int]] = [[] for _ in self.labels]
        for node, parent in enumerate(self.parents[1:], 1):
            below[parent].append(node)
        return tuple(map(tuple, below))

    @cached_property
    def leaves(self) -> tuple[int, ...]:
        return tuple(node for node, below in enumerate(self.children) if not below)

    @cached_property
    def productions(self) -> tuple[tuple[str, ...], ...]:
        """Each node's label and then its children's; empty for a word."""
        label = self.labels.__getitem__
        return tuple(
            (label(node), *map(label, below)) if below else ()
            for node, below in enumerate(self.children)
        )

    @cached_property
    def heights(self) -> tuple[int, ...]:
        """The longest way down from each node: 0 for a word, 1 for a preterminal."""
        heights = [0] * len(self.labels)
        for node in range(len(heights) - 1, 0, -1):
            parent = self.parents[node]
            heights[parent] = max(heights[parent], heights[node] + 1)
        return tuple(heights)

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(self.labels[leaf] for leaf in self.leaves)

    def __str__(self) -> str:
        pieces: list[str] = []
        open_nodes: list[int] = []
        for node, label in enumerate(self.labels):
            while open_nodes and open_nodes[-1] != self.parents[node]:
                open_nodes.pop()
                pieces[-1] += ")"
            if self.children[node] or node == 0:
                open_nodes.append(node)
                label = f"({label}"
            pieces.append(label + " " * label.endswith("\\"))  # or it would escape a bracket
        return " ".join(pieces) + ")" * len(open_nodes)
