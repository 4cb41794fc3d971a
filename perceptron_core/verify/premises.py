"""The start event and the examples: what a trace takes as given. Only their form can be wrong."""

from dataclasses import dataclass
from itertools import pairwise

from perceptron_core.errors import InputError
from perceptron_core.examples import Item, Label, Vector
from perceptron_core.trace.events import FORMAT, Example, Start
from perceptron_core.verify.cursor import Cursor, Wrong, require
from perceptron_core.verify.spec import Spec


@dataclass(frozen=True)
class Premises:
    start: Start
    spec: Spec
    items: list[Item]
    labels: list[Label]
    train: int  # how many of the examples, from the first on


def read_premises(cursor: Cursor) -> Premises:
    start = cursor.take(Start, format=FORMAT)
    require(start.epochs >= 1, "there must be at least one pass")
    require(start.positive != start.negative, "the two classes have one name")
    require(start.kind == "sequence" or start.tokens is None, "only sequences have tokens")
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
        items.append(_item(example, start))
        labels.append(example.label)
    return Premises(start, spec, items, labels, train)


def _item(example: Example, start: Start) -> Item:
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
