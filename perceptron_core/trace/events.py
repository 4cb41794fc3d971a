"""What happened to the learner, one event a line. Examples are named by their `id`."""

from typing import TYPE_CHECKING, Literal, TypeAlias

from perceptron_core.examples import Attribute, Cells, Kind, Label, Tokens, Vector
from perceptron_core.explanation import Cell, Column, Part, Share
from perceptron_core.formula import Formula
from perceptron_core.tokens import Span, Tokenizer
from perceptron_core.trace.base import _Event, _Fact, _Holder
from perceptron_core.trace.reranking import RerankEvent

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

FORMAT = 2

# These are rules of the format, so the verifier reads them too.

# Rounding
TIE = 1e-12  # a score is 0 if it is at most this share of the sum of its terms' absolute values
CANCELLED = 1e-9  # the same for a feature's weight
MARGIN_SLACK = 0.004  # an SVM score within this of 1 or -1 is on the margin
EXACT_COUNTS = 10**15  # a count this large is given only by its logarithm

# Guesses and pairs
DECIDERS = 6  # the most marked examples that a guess names
WHOLE_TABLE = 12  # a pair's table is kept whole if neither example has more tokens
TABLE_WINDOW = 8  # otherwise a square of it is kept, with this side
NODE_PAIRS = 30  # the most cells that are kept for two trees
DECAYS = 0.25, 0.5, 1.0  # a pair's record also has its value at these decays

# The heaviest features
HEAVIEST = 8  # listed for each class
SINGLES = 3  # plain features listed for each class, even if products of features outweigh them
MOST_LISTED = 200_000  # larger features are not searched if they have more occurrences
MOST_SELF_VALUE = 1e100  # none are listed if a self-value is above this, or below its inverse

# The flat view and the floor
EXHAUSTIVE = 1000  # up to this many distinct points, the flat view's line is the best possible
FLOOR_SAMPLE = 400  # examples on the floor
FLOOR_MARGIN = 0.1  # on each side, as a share of the data's range
FLOOR_SHAPE = 37, 49  # rows and columns of scores
FIRST_MOMENTS = 20  # each of this many first mistakes has a surface
MOST_MOMENTS = 60  # mistakes with a surface, unless the picked steps need more

# The cross-validation that chooses a kernel
FOLDS = 3
TRIAL_PASSES = 10
FEWEST_TRIED, MOST_TRIED = 30, 2000  # examples; with fewer different ones there is no trial
FEWEST_OF_A_CLASS = 5
QUICK = 5  # seconds of effort: candidates within this are preferred
AFFORDABLE = 60  # seconds of effort: candidates beyond this are dropped
ALIKE_EFFORT = 1.2  # but one within this factor of the quickest always stays

FeatureForm: TypeAlias = Literal["tokens", "fragment", "edges", "tags", "term", "placed"]
PlainFeatures: TypeAlias = Literal["columns", "words", "characters", "positions"]
Reason: TypeAlias = Literal[
    "given",  # the lesson names its kernel
    "too-small",  # too few examples to judge by, so the kernel is a fixed one
    "best",  # no candidate got more right
    "teaches",  # nearly as good as the best, and preferred for what it shows
    "converges",  # nearly as good as the best, which did not converge
    "cheaper",  # the best would take far longer on all the data
    "line",  # on a plane, a straight line converges and is as good as any curve, or nearly
]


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
    tokens: Tokenizer | None = None
    features: tuple[str, ...] = ()
    cost: float | None = None  # SVM only
    formula: Formula = Formula("")  # the structure of `kernel`
    columns: tuple[Attribute, ...] = ()
    label_column: str | None = None


class Example(_Holder, frozen=True):
    """Ids count from 0 in the order of the files, training examples first."""

    id: int
    split: Literal["train", "test"]
    label: Label
    name: str


class PairStart(_Event, frozen=True, tag="pair"):
    """Opens the record of two examples under a kernel, with no classes and no learner."""

    format: int
    kind: Kind
    kernel: str
    formula: Formula
    tokens: Tokenizer | None = None


class Unlabelled(_Holder, frozen=True):
    """One of the two examples of a pair's record."""

    id: int


class Trial(_Fact, frozen=True):
    """How the plain perceptron did with one kernel, with each fold held out in turn."""

    kernel: str
    formula: Formula
    right: int  # of the examples, when they were held out
    mistakes: int  # in training, over all the folds
    converged: bool  # in every fold
    effort: float  # estimated seconds for a run on all the data; from a formula, never timed


class Choice(_Event, frozen=True):
    """How the run's kernel was chosen."""

    reason: Reason
    candidates: tuple[Trial, ...] = ()  # in order of preference; none if given or too small
    chosen: int | None = None  # its place among them
    examples: int = 0  # how many training examples each trial used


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
    """Voted and averaged: how many steps the hypothesis made at `step` lived. The empty is 0."""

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
    averaged: float | None = None  # the averaged perceptron's: if voted, or plain and not converged


class Pool(_Event, frozen=True):
    """The examples that can appear on stage, and an index of the events that follow."""

    examples: tuple[int, ...]  # all their pairs are compared
    staged: tuple[int, ...] = ()  # those, and every example in a guess that is not excluded
    pair: tuple[int, int] | None = None  # two of `examples` on which to teach the kernel
    guesses: tuple[tuple[int, int | None], ...] = ()  # the example and step of each that follows
    tables: tuple[tuple[int, int, int], ...] = ()  # a, b and source of each table of cells
    steps: tuple[int, ...] = ()  # of those guesses, the steps that a film must show
    excluded: tuple[int, ...] = ()  # never staged, though a guess names them among its deciders


class Decider(_Fact, frozen=True):
    """A marked example that weighs in a guess."""

    example: int
    weight: float  # with the sign of its label
    value: float  # the kernel's, with the example that is guessed at

    @property
    def pull(self) -> float:
        return self.weight * self.value


class Others(_Fact, frozen=True):
    """The marked examples that pull one way and are not named."""

    count: int
    total: float


class Guess(_Event, frozen=True):
    """A score taken apart: the bias, the deciders' pulls and the others' totals add up to it."""

    example: int
    step: int | None  # None for the final model
    score: float
    deciders: tuple[Decider, ...]  # the strongest pulls first, with the strongest of each sign
    positive: Others
    negative: Others
    silent: int  # marked examples whose kernel value is 0
    bias: float = 0.0
    averaged: bool = False  # the verdict is a vote, and these are the averaged perceptron's terms
    conflict: bool = False  # training holds the same item under the other label
    picked: bool = False  # chosen for how well it shows what the learner does

    @property
    def decisive(self) -> bool:
        """Whether the three strongest pulls, with the bias, outweigh all the rest together."""
        top = self.bias + sum(decider.pull for decider in self.deciders[:3])
        return abs(top) > abs(self.score - top) and self.score != 0


class Written(_Event, frozen=True):
    """A staged example as its owner wrote it, or as near to that as is known."""

    example: int
    text: str = ""  # a tree's is its words; that of a vector without columns, index:value pairs
    spans: tuple[Span, ...] = ()  # where each token or word stands in the text
    cells: Cells = ()  # one for each of the columns


class Compare(_Event, frozen=True):
    """Two examples, `a <= b`. The fields are those of `Explanation`; its parts follow."""

    a: int
    b: int
    value: float
    remainder: float
    raw: float | None = None
    norm: float | None = None
    table: tuple[Column, ...] = ()
    parts: int = 0  # how many follow
    shares: tuple[Share, ...] = ()


class SharedPart(_Event, frozen=True, tag="part"):
    a: int
    b: int
    part: Part
    index: int = 0  # among the pair's parts


class Amount(_Fact, frozen=True):
    log10: float
    count: int | None = None  # where it is below 10**15


class CellTable(_Event, frozen=True, tag="cells"):
    """A base kernel's table for two examples, `a < b`, or the heaviest part of it."""

    a: int
    b: int
    source: int
    cells: tuple[Cell, ...]  # each after those that feed it
    rest: float  # completes the cells to the raw value
    whole: bool
    window: tuple[int, int, int, int] | None  # token offsets, from and up to, in a and then in b
    shape: tuple[int, int]  # how many places each example has
    filled: int  # cells of the whole table that are not 0
    pieces: tuple[Amount, Amount] | None  # occurrences of features in each example


class Decay(_Event, frozen=True):
    """A pair's value with every decay in the kernel set to this one."""

    decay: float
    value: float
    raw: float | None = None  # as in `Compare`


class Measure(_Fact, frozen=True):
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


class Floor(_Event, frozen=True):
    """The staged examples and a sample of the rest, by the flat view's features in own units."""

    examples: tuple[int, ...]
    points: tuple[tuple[float, float], ...]
    bounds: tuple[float, float, float, float]  # left, right, bottom, top
    line: tuple[float, float, float]  # the flat view's
    moments: tuple[int, ...] | None = None  # the `mistakes` of the surfaces; None if none follows


class Surface(_Event, frozen=True):
    """Two features: the score at each point of a grid over the floor."""

    mistakes: int | None  # made before this hypothesis; None for the final model
    scale: float  # the largest score's size
    heights: bytes  # scores over the scale, row by row, as little-endian floats of 32 bits
    weights: tuple[float, float] | None = None  # under the linear kernel, in the learner's units

    @property
    def scores(self) -> "NDArray[np.float64]":
        """Rows run from the floor's bottom to its top, and columns from its left to its right."""
        import numpy as np

        heights = np.frombuffer(self.heights, "<f4").astype(np.float64).reshape(FLOOR_SHAPE)
        return heights * self.scale


class Novikoff(_Event, frozen=True):
    """A line through the origin separates the classes, so there are at most `bound` mistakes."""

    radius: float  # the longest training example
    margin: float  # the distance from that line to the nearest example
    direction: tuple[float, float]  # the line's normal, of length 1
    bound: float


class Feature(_Fact, frozen=True, kw_only=True):
    """An implicit feature, with its coordinate in the weight vector."""

    label: Tokens = ()  # tokens, tags, a term's words, a head and a dependent, a fragment's words
    term: tuple[int, ...] = ()  # vectors: the features multiplied
    tree: str | None = None  # a fragment, in brackets
    place: int | None = None  # locality, codon: the token's position
    size: int
    weight: float = 0.0
    positives: int = 0  # training examples of that class which have it
    negatives: int = 0
    withheld: bool = False  # only excluded examples have it


class Heaviest(_Event, frozen=True):
    """What the model weighs most, among one base kernel's small features in marked examples."""

    source: int
    form: FeatureForm
    sizes: tuple[int, int]  # the least and the greatest searched
    searched: int  # how many features were searched
    positive: tuple[Feature, ...]
    negative: tuple[Feature, ...]
    share: float | None  # of the weight vector's squared length that the listed carry
    constant: float | None = None  # the weight of the term of degree 0, which is never listed
    averaged: bool = False  # a vote has no weight vector, so this is the averaged perceptron's


class Confusion(_Fact, frozen=True):
    true_positive: int
    false_negative: int
    false_positive: int
    true_negative: int

    @property
    def correct(self) -> int:
        return self.true_positive + self.true_negative

    @property
    def total(self) -> int:
        return self.correct + self.false_negative + self.false_positive


class LinearModel(_Fact, frozen=True):
    """An averaged perceptron with a bias, on all the plain features."""

    features: PlainFeatures
    count: int  # of those features in training
    epochs: int
    converged: bool  # a pass had no mistake, so a plane separates the training examples
    train_correct: int
    test_correct: int


def linear_passes(train: int) -> int:
    """The most passes that the linear model makes over `train` examples."""
    return min(200, max(5, 50_000 // train))


class Result(_Event, frozen=True):
    """The final model beside simpler ones."""

    majority: Label  # the commoner class in training; the negative if they are level
    majority_correct: int  # tests that are of that class
    train: Confusion
    test: Confusion
    linear: LinearModel
    # If a plain perceptron did not converge: the training examples and tests its average gets right
    averaged: tuple[int, int] | None = None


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
    | Pool | Guess | Written | Compare | SharedPart | CellTable | Flat | Floor | Surface | Novikoff
    | Features | Heaviest | Result | Primal | End | PairStart | Unlabelled | Decay | Choice
    | RerankEvent
)  # fmt: skip
