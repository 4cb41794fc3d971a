"""The start event and the examples: what a trace takes as given. Only their form can be wrong."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from perceptron_core.errors import InputError
from perceptron_core.examples import Item, Label, Vector
from perceptron_core.trace.events import Example, PairStart, Start, Unlabelled
from perceptron_core.trace.reranking import Candidate, RerankStart
from perceptron_core.verify.cursor import Cursor, Wrong, require
from perceptron_core.verify.definitions.identity import without_zeros
from perceptron_core.verify.spec import Spec


@dataclass(frozen=True)
class Compared:
    """Some examples and a kernel."""

    spec: Spec
    items: list[Item]

    @cached_property
    def known_own(self) -> dict[int, list[float]]:
        """The cache of `own`. `spaces_of` fills it for all the examples at once."""
        return {}

    def own(self, example: int) -> list[float]:
        """The logs of an example's values with itself, under each base kernel."""
        if example not in self.known_own:
            self.known_own[example] = [base.own(self.items[example]) for base in self.spec.bases]
        return self.known_own[example]


@dataclass(frozen=True)
class Premises(Compared):
    start: Start
    labels: list[Label]
    train: int  # how many of the examples, from the first on

    @cached_property
    def classes(self) -> dict[int, set[Hashable]]:
        """The items that training holds under each label."""
        sides: dict[int, set[Hashable]] = {1: set(), -1: set()}
        for item, label in zip(self.items[: self.train], self.labels, strict=False):
            sides[label].add(without_zeros(item))
        return sides

    @cached_property
    def is_plane(self) -> bool:
        vectors = [item for item in self.items if isinstance(item, Vector)]
        is_narrow = all(max(vector.entries(), default=0) < 2 for vector in vectors)
        return is_narrow and any(1 in vector.entries() for vector in vectors)

    def is_contradicted(self, example: int) -> bool:
        return without_zeros(self.items[example]) in self.classes[-self.labels[example]]


def read_premises(cursor: Cursor, version: int) -> Premises:
    start = cursor.take(Start, format=version)
    check_start(start)
    require(start.positive != start.negative, "the two classes have one name")
    require((start.learner == "svm") == (start.cost is not None), "a cost goes with the SVM")
    spec = Spec(start.kernel)
    items: list[Item] = []
    labels: list[Label] = []
    train = 0
    while not items or cursor.next_is(Example):
        example = cursor.take(Example, id=len(items))
        train += example.split == "train"
        in_order = train == len(items) + 1 if example.split == "train" else train
        require(in_order, "the training examples must come first")
        items.append(read_item(example, start))
        labels.append(example.label)
    return Premises(spec, items, start, labels, train)


def check_formula(start: Start | PairStart | RerankStart, spec: Spec) -> None:
    if not spec.expression.matches(start.formula):
        raise Wrong("the kernel's structure is not that of its spec", 1)


def check_start(start: Start | RerankStart) -> None:
    require(start.epochs >= 1, "there must be at least one pass")
    require(start.kind == "sequence" or start.tokens is None, "only sequences have tokens")
    features = [feature for column in start.columns for feature in column.features]
    require(start.kind == "vector" or not start.columns, "only vectors have columns")
    require(len(set(features)) == len(features), "two of its columns have one feature")
    for column in start.columns:
        width = 1 if column.kind == "number" else len(column.categories)
        require(len(column.features) == width, f"{column.name!r} has the wrong number of features")
        require(column.scale > 0, f"the scale of {column.name!r} must be above 0")


def read_item(
    example: Example | Unlabelled | Candidate, start: Start | PairStart | RerankStart
) -> Item:
    held = {"sequence": example.tokens, "tree": example.tree, "vector": example.vector}
    kinds = [kind for kind, content in held.items() if content is not None]
    require(kinds == [start.kind], f"it should hold a {start.kind} and nothing else")
    try:
        item = example.item
    except InputError as error:
        raise Wrong(error.cause) from None
    if isinstance(item, Vector) and item.indices is not None:
        require(len(item.indices) == len(item.values), "its indices and values do not pair up")
        require(all(i < j for i, j in pairwise((-1, *item.indices))), "its indices must rise")
    return item
