"""Converting callers' examples to items, and items to the tokens and codes that kernels read."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import count, repeat
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from perceptron_core.errors import InputError
from perceptron_core.examples import Item, Tokens, Vector
from perceptron_core.trees import Tree, is_nested

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]
StringForm: TypeAlias = Literal["chars", "words", "brackets"]  # what a plain string stands for


def as_item(example: Any, reading: StringForm) -> Item:
    if isinstance(example, Tree | Vector):
        return example
    if is_nested(example):
        return Tree.of(example)
    if isinstance(example, str):
        bracketed = example.lstrip().startswith("(")
        if reading != "chars" and bracketed:
            return Tree.parse(example)
        return tuple(example.split() if reading == "words" else example)
    if isinstance(example, Iterable) and not isinstance(example, bytes | dict | set):
        entries = tuple(example.tolist() if isinstance(example, np.ndarray) else example)
        kinds = set(map(type, entries))
        if all(issubclass(kind, str) for kind in kinds):
            return entries
        if all(issubclass(kind, int | float | np.number | np.bool_) for kind in kinds):
            return Vector(tuple(map(float, entries)))
    raise InputError(
        f"an example is a string, a list of tokens, a tree or a row of numbers, not {example!r:.60}"
    )


def as_items(examples: Any, reading: StringForm) -> list[Item]:
    if hasattr(examples, "tocsr"):
        table = examples.tocsr(copy=True).astype(float)
        table.sum_duplicates()
        rows = map(slice, table.indptr, table.indptr[1:])
        values, indices = tuple(table.data.tolist()), tuple(table.indices.tolist())
        return [Vector(values[row], indices[row]) for row in rows]
    if isinstance(examples, str) or not isinstance(examples, Iterable):
        raise InputError(f"expected a list of examples, not {examples!r:.60}")
    if hasattr(examples, "to_numpy"):  # looping over a data frame would give its column names
        examples = examples.to_numpy()
    return [as_item(example, reading) for example in examples]


def is_many(examples: Any) -> bool:
    """Whether this can only be several examples. A list of strings is one: its tokens."""
    if getattr(examples, "ndim", 1) == 2:
        return True
    if not isinstance(examples, list | tuple | np.ndarray) or not len(examples):
        return False
    if is_nested(examples):
        return False
    return isinstance(examples[0], Tree | Vector | list | tuple | np.ndarray)


def wrong_kind(kernel: str, needs: str, item: Item) -> InputError:
    kind, choices = {
        Tree: ("trees", "tree() or subsequence()"),
        Vector: ("vectors", "linear(), polynomial() or rbf()"),
    }.get(type(item), ("sequences", "subsequence(), ngram() or linear()"))
    return InputError(f"the {kernel} kernel needs {needs}, but the data are {kind}: try {choices}")


def tokens_of(item: Item, kernel: str) -> Tokens:
    """A sequence's tokens, or a tree's words."""
    if isinstance(item, Vector):
        raise wrong_kind(kernel, "sequences or trees", item)
    return item.words if isinstance(item, Tree) else item


def tree_of(item: Item, kernel: str) -> Tree:
    if not isinstance(item, Tree):
        raise wrong_kind(kernel, "trees, such as (NP (D a) (N cat))", item)
    return item


def places(item: Item, offsets: Iterable[int]) -> tuple[int, ...]:
    """Where the tokens at these offsets stand in the item: in a tree, at its leaves."""
    return tuple(item.leaves[at] if isinstance(item, Tree) else int(at) for at in offsets)


class Codebook:
    """Numbers for tokens or features, in order of first sight."""

    def __init__(self, keys: Iterable[Hashable]) -> None:
        codes: dict[Hashable, int] = defaultdict(count().__next__)
        self.given: Ints = np.fromiter(map(codes.__getitem__, keys), np.intp)  # these keys, encoded
        self.keys, self._codes = list(codes), dict(codes)

    def __len__(self) -> int:
        return len(self.keys)

    def encode(self, keys: Iterable[Hashable]) -> Ints:
        """The number of each key, or -1 for an unknown one."""
        return np.fromiter(map(self._codes.get, keys, repeat(-1)), np.intp)


def starts_of(sizes: Sequence[int] | Ints) -> Ints:
    """Where each stretch starts when they are laid end to end, and where the last one ends."""
    return np.concatenate(([0], np.cumsum(sizes, dtype=np.intp)))


def group(codes: Ints, kinds: int) -> tuple[Ints, Ints]:
    """An inverted index: code c stands at `where[starts[c]:starts[c + 1]]`, in ascending order."""
    small = codes.astype(np.min_scalar_type(kinds))  # NumPy sorts 16 bits in linear time
    return np.argsort(small, kind="stable"), starts_of(np.bincount(codes, minlength=kinds))
