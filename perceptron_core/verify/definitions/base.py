"""What the verifier must know of a kernel."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import product
from typing import Any, ClassVar, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron_core.examples import Item, Tokens, Vector, size_of
from perceptron_core.explanation import Column, Part
from perceptron_core.trace.events import FeatureForm
from perceptron_core.trees import Tree
from perceptron_core.verify.cursor import Wrong, require
from perceptron_core.verify.definitions import matrices
from perceptron_core.verify.definitions.matrices import Matrix
from perceptron_core.verify.numbers import Floats, Wide

Row: TypeAlias = Callable[[Item], Wide]
Integers: TypeAlias = NDArray[np.intp]
Name: TypeAlias = tuple[Tokens, tuple[int, ...]]  # a column's label and term


class Truth(NamedTuple):
    """A part's true weight, the key that identifies it, and its parent's key."""

    weight: Wide
    key: Hashable
    parent: Hashable = None


class SpaceSize(NamedTuple):
    scope: Literal["possible", "present"]
    bound: Literal["exactly", "at least"]
    number: int | None  # None is infinitely many


class Candidates(NamedTuple):
    """The parts among which the heaviest must be kept: their sizes, and their weights' logs."""

    sizes: Integers
    logs: Floats

    @classmethod
    def of(cls, groups: Iterable[tuple[ArrayLike, ArrayLike]]) -> "Candidates":
        """From groups of (size or sizes, logs). Those of weight 0 are dropped."""
        columns = [np.array(np.broadcast_arrays(*group), float).reshape(2, -1) for group in groups]
        sizes, logs = np.concatenate([np.empty((2, 0)), *columns], axis=1)
        return cls(sizes[logs > -np.inf].astype(np.intp), logs[logs > -np.inf])


class Filling(NamedTuple):
    """A pair's cells, at token offsets or at nodes, in the order in which a trace lists them."""

    shape: tuple[int, int]
    rows: Integers
    columns: Integers
    values: Floats
    lengths: Floats | None = None
    children: Callable[[tuple[int, int]], list[tuple[int, int]]] | None = None
    may_underflow: bool = False  # if so, a cell that is 0 here may be just above 0 in the trace


class Implicit(NamedTuple):
    """An implicit feature, by the fields of `Feature` that name it."""

    size: int
    label: Tokens = ()
    term: tuple[int, ...] = ()
    tree: str | None = None
    place: int | None = None

    @property
    def identity(self) -> "Implicit":
        """What makes two features the same. For a fragment that is its brackets alone."""
        return self if self.tree is None else Implicit(self.size, tree=self.tree)


Weighed: TypeAlias = tuple[dict[Implicit, tuple[float, float]], set[Implicit]]
"""Each feature's weight with its terms' total size, and all the names that the features go by."""


class Definition(ABC):
    """A frozen dataclass whose fields are the kernel's parameters."""

    form: ClassVar[FeatureForm]

    @abstractmethod
    def is_kernel(self) -> bool:
        """Whether the parameters are within their ranges."""

    @abstractmethod
    def against(self, items: Sequence[Item]) -> Row:
        """A function from any item to its kernel values with these."""

    @abstractmethod
    def parts(self, a: Item, b: Item) -> Callable[[Part], Truth]:
        """A function from a part to its truth. It raises Wrong for a false place or label."""

    @abstractmethod
    def column(self, column: Column, item: Item) -> Wide:
        """The size in an item of the implicit feature that the column names."""

    @abstractmethod
    def features(self, item: Item) -> Iterable[Name]:
        """The item's features that a table may show, lazily, as they can be very many."""

    @abstractmethod
    def count(self, items: Sequence[Item]) -> SpaceSize:
        """How many implicit features there are."""

    @abstractmethod
    def candidates(self, a: Item, b: Item, limit: int) -> Candidates:
        """The parts that compete for `limit` places in an explanation."""

    @abstractmethod
    def listed_sizes(self) -> range:
        """The sizes at which the heaviest features may be sought."""

    @abstractmethod
    def holding(self, item: Item) -> Callable[[Implicit], bool]:
        """A function that says whether the item has a listed feature."""

    def coordinates(self, items: Sequence[Item]) -> tuple[Matrix, int] | None:
        """(rows, degree) with k(a, b) = (row a . row b) ** degree, if that has few features."""
        return None

    def is_listable(self, marked: Sequence[Item]) -> bool:
        return True

    def listed(self, item: Item, size: int) -> Iterable[tuple[Implicit, float]]:
        """Each occurrence in the item of a feature of this size, and what it adds to its value.

        A kernel defines either this or `weigh`.
        """
        return ()

    def weigh(self, marked: Sequence[tuple[Item, float]], sizes: range) -> Weighed:
        """The sum of the items' features, each item times its factor."""
        terms: dict[Implicit, list[float]] = defaultdict(list)
        names = set()
        for (item, factor), size in product(marked, sizes):
            for name, value in self.listed(item, size):
                names.add(name)
                terms[name.identity].append(factor * value)
        return {key: (sum(each), sum(map(abs, each))) for key, each in terms.items()}, names

    def constant(self, item: Item) -> float | None:
        """The item's feature of size 0, if the kernel has one."""
        return None

    def filling(self, a: Item, b: Item) -> Filling | None:
        """The pair's table, if the kernel has one."""
        return None

    def pieces(self, item: Item) -> int | None:
        """How many occurrences of features the item has, if they can be counted."""
        return None

    def own(self, item: Item) -> float:
        """The log of the item's value with itself."""
        return float(self.against([item])(item)[0].log)

    def effort(self, items: Sequence[Item]) -> float:
        """Roughly the nanoseconds that one value takes. It sets how many scores are sampled."""
        return 30 * mean_size(items)


def mean_size(items: Sequence[Item]) -> float:
    return sum(map(size_of, items)) / len(items)


def whole(number: object, least: int = 1) -> bool:
    return isinstance(number, int) and number >= least


def tokens_of(item: Item) -> Tokens:
    if isinstance(item, Vector):
        raise Wrong("a kernel on sequences cannot compare vectors", 1)
    return item.words if isinstance(item, Tree) else item


def plain_features(items: Sequence[Item]) -> matrices.Listed:
    """Numbers as they are, and texts and trees as the counts of their words."""
    if vectors := [item for item in items if isinstance(item, Vector)]:
        return matrices.of_vectors(vectors)
    return next(matrices.of_runs([tokens_of(item) for item in items], range(1, 2)))


def places_of(item: Item) -> Sequence[int]:
    """The position that a part gives for each token: in a tree, that of its leaf."""
    return item.leaves if isinstance(item, Tree) else range(len(tokens_of(item)))


def offsets(item: Item, positions: Sequence[int]) -> list[int]:
    places = places_of(item)
    require(positions and all(p in places for p in positions), "it stands on no token")
    return [places.index(position) for position in positions]


def encode(tokens: Iterable[Hashable], codes: Mapping[Any, int]) -> Integers:
    """Tokens as numbers, -1 for one that has none."""
    return np.array([codes.get(token, -1) for token in tokens], np.intp)


def codes_for(sequences: Iterable[Iterable[Hashable]]) -> dict[Hashable, int]:
    distinct = dict.fromkeys(token for tokens in sequences for token in tokens)
    return {token: code for code, token in enumerate(distinct)}


class FeatureLists:
    """Explicit features: for each, the items that have it and how much."""

    def __init__(self, items: Iterable[Mapping[Any, float]]) -> None:
        lists: dict[Hashable, list[tuple[int, float]]] = defaultdict(list)
        for owner, features in enumerate(items):
            for feature, value in features.items():
                lists[feature].append((owner, value))
        self._lists = lists
        self._arrays: dict[Hashable, Floats] = {}

    def shared(self, features: Mapping[Any, float]) -> tuple[Integers, Floats, Floats]:
        """For each match of an item and a feature: the item, the given value, and the item's."""
        common = [feature for feature in features if feature in self._lists]
        for feature in common:
            if feature not in self._arrays:
                self._arrays[feature] = np.array(self._lists[feature], float)
        found = [self._arrays[feature] for feature in common]
        owners, theirs = np.concatenate([np.empty((0, 2)), *found]).T
        mine = np.repeat([float(features[f]) for f in common], [len(rows) for rows in found])
        return owners.astype(np.intp), mine, theirs
