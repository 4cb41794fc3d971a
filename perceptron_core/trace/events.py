"""What happened to the learner, one event a line. Examples are named by their `id`."""

from typing import Literal, TypeAlias

import msgspec

from perceptron_core.examples import Item, Kind, Label, Tokens, Vector
from perceptron_core.explanation import Column, Part
from perceptron_core.trees import Tree

FORMAT = 1
TIE = 1e-12  # a score is 0 where it is at most this share of the sum of its terms' absolute values
EXHAUSTIVE = 1000  # up to so many distinct points, the flat view's line is the best there is
MARGIN_SLACK = 0.004  # an SVM score within this of 1 or -1 is on the margin


class _Event(
    msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True,
    tag_field="event", tag=str.lower,
):  # fmt: skip
    pass


class Start(_Event, frozen=True):
    format: int
    name: str
    kind: Kind
    positive: str
    negative: str
    kernel: str
    learner: Literal["perceptron", "voted", "averaged", "svm"]
    ties: Literal["negative", "mistake"]
    epochs: int  # at most
    order: Literal["shuffle", "file"]
    seed: int
    tokens: Literal["chars", "words", "exact"] | None = None
    features: tuple[str, ...] = ()
    cost: float | None = None  # SVM only


class Example(_Event, frozen=True):
    """Ids count from 0 in the order of the files, training examples first."""

    id: int
    split: Literal["train", "test"]
    label: Label
    name: str
    tokens: Tokens | None = None
    tree: str | None = None
    vector: Vector | None = None

    @property
    def item(self) -> Item:
        if self.tree is not None:
            return Tree.parse(self.tree)
        return self.vector or self.tokens or ()


class Predict(_Event, frozen=True):
    """One guess in training. Steps and passes count from 1."""

    step: int
    epoch: int
    example: int
    score: float
    guess: Label


class Mistake(_Event, frozen=True):
    step: int
    example: int


class Mark(_Event, frozen=True):
    step: int
    example: int
    label: Label
    count: int  # the example's marks so far, this one included


class Hypothesis(_Event, frozen=True):
    """Voted and averaged: the hypothesis made at `step` (0 for the empty one) lived so long."""

    step: int
    lived: int


class Support(_Event, frozen=True):
    """An example's weight in the final model: its marks, their average, or its SVM multiplier."""

    example: int
    weight: float


class Margin(_Event, frozen=True):
    """SVM: scores include `bias`, and no multiplier exceeds `cost`."""

    bias: float
    cost: float
    on_margin: int
    inside: int  # support vectors at the bound: inside the margin or on the wrong side


class Score(_Event, frozen=True):
    """The final model's verdict, for every example.

    For the voted perceptron the score is the net vote as a share of all votes.
    """

    example: int
    score: float
    guess: Label
    votes: tuple[int, int] | None = None  # voted: for the positive class, for the negative


class Pool(_Event, frozen=True):
    """The examples whose comparisons are kept."""

    examples: tuple[int, ...]


class Compare(_Event, frozen=True):
    """A pool pair, `a <= b`. The fields are those of `Explanation`; its parts follow."""

    a: int
    b: int
    value: float
    remainder: float
    raw: float | None = None
    norm: float | None = None
    table: tuple[Column, ...] = ()
    parts: int = 0  # how many follow


class SharedPart(_Event, frozen=True, tag="part"):
    a: int
    b: int
    part: Part
    index: int = 0  # among the pair's parts


class Measure(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A plain feature: a column, the count of a token or of an inner node's label, or a size."""

    of: Literal["column", "token", "node", "length", "leaves", "depth", "nothing"]
    key: int | str | None = None

    def name(self, features: tuple[str, ...]) -> str:
        if isinstance(self.key, int):
            return features[self.key] if self.key < len(features) else f"feature {self.key + 1}"
        return self.of if self.key is None else f"count of {self.key}"


class Flat(_Event, frozen=True):
    """Two plain features, and the straight line that gets fewest training examples wrong."""

    axes: tuple[str, str]
    points: dict[int, tuple[float, float]]  # the pool
    line: tuple[float, float, float]  # positive where line[0] * x + line[1] * y + line[2] > 0
    wrong: int  # among all training examples
    best: bool  # False where the search was not exhaustive
    measures: tuple[Measure, ...] = ()  # what the two axes measure


class Features(_Event, frozen=True):
    """How many implicit features there are; no count and no log10 where they are infinite."""

    scope: Literal["possible", "present"]  # over the data's alphabet, or in the training examples
    bound: Literal["exactly", "at least"]
    log10: float | None
    count: int | None = None  # where it is below 10**15


class Primal(_Event, frozen=True):
    """Vectors under the linear kernel: the weight vector, the signed sum over the supports."""

    weights: Vector


class End(_Event, frozen=True):
    converged: bool
    epochs: int
    train: int
    test: int
    mistakes: int
    marked: int
    train_correct: int  # under the final model
    test_correct: int
    pairs: int  # distinct pairs of training examples, self-pairs too, that training had to compare
    conflicts: int  # items that training holds under both labels


Event: TypeAlias = (
    Start | Example | Predict | Mistake | Mark | Hypothesis | Support | Margin | Score
    | Pool | Compare | SharedPart | Flat | Features | Primal | End
)  # fmt: skip
