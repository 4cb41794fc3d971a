"""The events that only a reranking run has. Candidates are named by their `id`."""

from typing import Literal, TypeAlias

from perceptron_core.examples import Attribute, Kind
from perceptron_core.formula import Formula
from perceptron_core.tokens import Tokenizer
from perceptron_core.trace.base import _Event, _Fact, _Holder

EQUAL = 1e-9  # two scores are equal within this share of the largest in their group
STANDINGS = 10  # the most candidates that an audition lists
PRECEDENTS = 3  # the most earlier mistakes that an audition names

Reranker: TypeAlias = Literal["perceptron", "voted", "averaged"]


class RerankStart(_Event, frozen=True, tag="rerank"):
    format: int
    name: str
    kind: Kind
    kernel: str
    formula: Formula
    auto: bool  # the lesson names no kernel, so this is the usual one for its kind of data
    learner: Reranker
    ties: Literal["negative", "mistake"]  # of equal scores the first is picked, or else a worse one
    epochs: int  # at most
    order: Literal["shuffle", "file"]
    seed: int
    quality: str  # the name of its column
    prior: str | None = None  # the name of its column, if there is one
    tokens: Tokenizer | None = None
    features: tuple[str, ...] = ()
    columns: tuple[Attribute, ...] = ()


class Candidate(_Holder, frozen=True):
    """Ids and groups count from 0, training first. Within a group the priors fall."""

    id: int
    group: int
    split: Literal["train", "test"]
    name: str
    quality: float
    prior: float = 0.0


class WeightTrial(_Fact, frozen=True):
    """One pass under one weight. The average so far picks in each group before learning from it."""

    weight: float
    quality: float  # the mean of those picks


class Weighting(_Event, frozen=True):
    """How much the prior counts: the greatest of the weights whose trials did best."""

    weight: float  # the β of K(a, b) + β prior(a) prior(b)
    trials: tuple[WeightTrial, ...]  # by rising weight
    groups: int  # how many each trial used, from the start of the first pass


class Pick(_Event, frozen=True):
    """One turn in training. After a mistake come two marks: the best's, then the pick's."""

    step: int
    epoch: int
    group: int
    example: int


class Verdict(_Event, frozen=True):
    """The final model's pick in a test group or, where there are none, in a training group."""

    group: int
    example: int


class Lineup(_Event, frozen=True):
    """An index of the staged events that follow."""

    auditions: tuple[tuple[int, int | None], ...]  # the group and step of each
    pair: tuple[int, int]  # two rivals on which to teach the kernel
    tables: tuple[tuple[int, int, int], ...] = ()  # a, b and source of each table of cells


class Standing(_Fact, frozen=True):
    """A candidate's score at one moment: `kernel` and `prior_term` add up to it."""

    example: int
    quality: float
    prior: float
    prior_term: float  # the prior times the audition's `prior_factor`
    kernel: float  # likeness to the round marks, less likeness to the diamonds
    score: float
    votes: int | None = None  # the final model of a voted run


class Precedent(_Fact, frozen=True):
    """An earlier mistake, and the kernel values of its two candidates with a pick and its rival."""

    round: int  # the best of its group
    diamond: int  # what was picked instead
    step: int  # when this mistake was first made
    weight: float  # how often it was made; in an average, its share of the hypotheses
    round_pick: float
    round_rival: float
    diamond_pick: float
    diamond_rival: float

    @property
    def pull(self) -> float:
        """What it adds to the pick's lead."""
        to_pick = self.round_pick - self.diamond_pick
        return self.weight * (to_pick - (self.round_rival - self.diamond_rival))


class Audition(_Event, frozen=True):
    """A group's scores at one moment. `prior_lead`, the pulls and `rest` add up to `lead`."""

    group: int
    step: int | None  # None for the final model
    size: int  # of the group
    first: int  # the first choice: by the prior, or else the first row
    pick: int
    best: int  # the first of the highest quality
    rival: int  # the candidate that the pick is set against
    standings: tuple[Standing, ...]  # by id: all, or those four and the first of the rest
    prior_factor: float  # β times the sum over the mistakes of the best's prior less the pick's
    lead: float  # the pick's score less the rival's
    prior_lead: float
    precedents: tuple[Precedent, ...]  # the strongest pulls first
    others: int  # the different mistakes that are not named
    rest: float  # the sum of their pulls
    averaged: bool = False  # the pick is by vote, and the scores are the averaged perceptron's

    def standing(self, example: int) -> Standing:
        return next(each for each in self.standings if each.example == example)

    @property
    def is_mistake(self) -> bool:
        """Whether a better candidate was there. In training, that earns two marks."""
        return self.standing(self.pick).quality < self.standing(self.best).quality

    @property
    def gain(self) -> float:
        """The pick's quality less the first choice's."""
        return self.standing(self.pick).quality - self.standing(self.first).quality

    def favoured(self, precedent: Precedent) -> int:
        """Of the pick and its rival, the one that this mistake pulls towards."""
        return self.pick if precedent.pull > 0 else self.rival

    @property
    def compared(self) -> list[tuple[int, int]]:
        """The pairs that are explained in the trace."""
        rivals = dict.fromkeys([self.rival, self.best, self.first]).keys() - {self.pick}
        pairs = [(other, self.pick) for other in rivals]
        for each in self.precedents:
            pairs += [(m, x) for m in (each.round, each.diamond) for x in (self.pick, self.rival)]
        return pairs


class Totals(_Event, frozen=True):
    """The run's totals. Those from `first_quality` on cover the groups that have a verdict."""

    converged: bool
    epochs: int
    train: int  # candidates
    test: int
    train_groups: int
    test_groups: int
    mistakes: int
    marked: int  # candidates with a mark of either kind
    first_quality: float  # means
    chosen_quality: float
    best_quality: float
    better: int  # groups in which the pick is better than the first choice
    same: int
    worse: int
    first_right: int  # groups in which none is better than the first choice
    chosen_right: int  # groups in which none is better than the pick


RerankEvent: TypeAlias = (
    RerankStart | Candidate | Weighting | Pick | Verdict | Lineup | Audition | Totals
)
