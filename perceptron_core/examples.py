"""What a learner learns from: labelled sequences, trees or vectors."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import msgspec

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


@dataclass(frozen=True)
class Labelled:
    item: Item
    label: Label
    name: str  # how its owner finds it: an identifier from the file, else "example 12"


@dataclass(frozen=True)
class Dataset:
    """Examples of one kind in two classes, split and scaled, in the order of their files."""

    name: str
    kind: Kind
    positive: str
    negative: str
    train: tuple[Labelled, ...]
    test: tuple[Labelled, ...]
    tokens: Literal["chars", "words"] | None = None  # sequences only
    features: tuple[str, ...] = ()  # vectors only: a name for each index, where the file has them
