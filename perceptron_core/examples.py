"""What a learner learns from: labelled sequences, trees or vectors."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from typing import Literal, TypeAlias

import msgspec

from perceptron_core.tokens import Span, Tokenizer, spans
from perceptron_core.trees import Tree

Kind: TypeAlias = Literal["sequence", "tree", "vector"]
Label: TypeAlias = Literal[-1, 1]
Tokens: TypeAlias = tuple[str, ...]


class Vector(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Feature values. With `indices` (ascending, from 0) the features not listed are 0."""

    values: tuple[float, ...]
    indices: tuple[int, ...] | None = None

    def entries(self) -> dict[int, float]:
        """The value of each listed feature, by its index."""
        indices = range(len(self.values)) if self.indices is None else self.indices
        return dict(zip(indices, self.values, strict=True))


Item: TypeAlias = Tokens | Tree | Vector


def kind_of(example: object) -> Kind:
    if isinstance(example, Tree):
        return "tree"
    return "vector" if isinstance(example, Vector) else "sequence"


def identity(item: Item) -> Hashable:
    """Equal for equal items, whether or not a vector lists its zeros."""
    if not isinstance(item, Vector):
        return item
    if item.indices is None and all(item.values):
        return item.values
    indices = tuple(compress(item.indices or range(len(item.values)), item.values))
    values = tuple(filter(None, item.values))
    return (indices, values) if indices and indices[-1] >= len(indices) else values


def size_of(item: Item) -> int:
    """The number of its tokens, nodes or listed features."""
    if isinstance(item, Tree):
        return len(item.labels)
    return len(item.values if isinstance(item, Vector) else item)


def has(item: Item, key: int | str) -> bool:
    """Whether it has a token or a node's label, or a feature of this index that is not 0."""
    if isinstance(item, Vector):
        return isinstance(key, int) and bool(item.entries().get(key))
    return key in (item.labels if isinstance(item, Tree) else item)


Cells: TypeAlias = tuple[str | None, ...]  # None where a value was missing, and was filled in


class Attribute(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A column of a table, and the features that it became."""

    name: str
    kind: Literal["number", "category"]
    features: tuple[int, ...]  # one index for a number, and one for each category
    mean: float = 0.0  # a number as written is mean + scale * its feature's value
    scale: float = 1.0
    categories: tuple[str, ...] = ()  # in the order of `features`


@dataclass(frozen=True)
class Labelled:
    """An example. `written` is what its owner wrote, and never holds an ignored column:

    - for a sequence, the text, on one line; `Dataset.spans` finds the tokens in it;
    - for a row of a table, a cell for each of `Dataset.columns`;
    - for a sparse vector, which has no columns, its `index:value` pairs as one text;
    - for a tree, None.
    """

    item: Item
    label: Label
    name: str  # its rank in the files, as in "example 12"
    written: str | Cells | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Dataset:
    """Examples of one kind in two classes, split and scaled, in the order of their files."""

    name: str
    kind: Kind
    positive: str
    negative: str
    train: tuple[Labelled, ...]
    test: tuple[Labelled, ...]
    tokens: Tokenizer | None = None  # sequences only
    features: tuple[str, ...] = ()  # vectors only: a name for each index, where the file has them
    columns: tuple[Attribute, ...] = ()  # vectors only, and not sparse ones
    label_column: str | None = None  # the name that the file gives the column of classes
    padded: bool = False  # whether each sequence stands between `tokens.START` and `tokens.END`

    @cached_property
    def examples(self) -> tuple[Labelled, ...]:
        """By id: the training examples, then the tests."""
        return self.train + self.test

    @cached_property
    def items(self) -> list[Item]:
        return [example.item for example in self.examples]

    def spans(self, example: Labelled) -> list[Span]:
        """Where each token stands in the text as written; nothing where there is no such text."""
        if self.tokens is None or not isinstance(example.written, str):
            return []
        return spans(example.written, self.tokens, self.padded)


def is_plane(dataset: Dataset) -> bool:
    """Whether the examples are vectors of exactly two features."""
    vectors = (item for item in dataset.items if isinstance(item, Vector))
    lasts = (
        len(v.values) - 1 if v.indices is None else max(v.indices, default=-1) for v in vectors
    )
    return max(lasts, default=-1) == 1
