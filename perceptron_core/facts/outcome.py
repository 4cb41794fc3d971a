"""A finished run: the input from which all the facts are worked out."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from perceptron_core.examples import Dataset, Item, Label, Labelled, identity
from perceptron_core.explanation import Explanation
from perceptron_core.kernels import Kernel
from perceptron_core.kernels.items import Floats
from perceptron_core.learners import models
from perceptron_core.learners.gram import Gram
from perceptron_core.trace.events import Mark, Predict, Score, Start


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """Examples are named by their ids, and the training examples come first."""

    start: Start
    dataset: Dataset
    kernel: Kernel
    gram: Gram  # of all the examples
    weights: dict[int, float]  # of the supports, with the sign of the label
    scores: Sequence[Score]
    predictions: Sequence[Predict] = ()  # none for the SVM
    marks: Sequence[Mark] = ()
    bias: float = 0.0
    excluded: frozenset[int] = frozenset()  # learned from and counted, but never staged
    _explained: dict[tuple[int, int], Explanation] = field(default_factory=dict)

    @property
    def examples(self) -> Sequence[Labelled]:
        return self.dataset.examples

    @property
    def items(self) -> Sequence[Item]:
        return self.dataset.items

    @cached_property
    def labels(self) -> Sequence[Label]:
        return [example.label for example in self.examples]

    @property
    def train(self) -> int:
        return len(self.dataset.train)

    @property
    def steps(self) -> int:
        return len(self.predictions)

    @cached_property
    def linear_weights(self) -> dict[int, float]:
        """The final model as one weighted sum. A vote is no sum, so it gets the average's."""
        voted = self.start.learner == "voted"
        return models.weights("averaged", self.marks, self.steps) if voted else self.weights

    def linear_score(self, example: int) -> float:
        score = self.scores[example]
        return (score.averaged or 0.0) if self.start.learner == "voted" else score.score

    def shown(self, examples: Iterable[int]) -> list[int]:
        return [example for example in examples if example not in self.excluded]

    def fails(self, example: int) -> bool:
        return self.scores[example].guess != self.labels[example]

    def values(self, supports: Sequence[int], examples: Sequence[int]) -> Floats:
        """Kernel values, a row for each support."""
        return self.gram.values(supports, examples, len(self.weights))

    def explain(self, a: int, b: int) -> Explanation:
        """The pair's explanation, with the lower id as `a`."""
        a, b = sorted((a, b))
        if (a, b) not in self._explained:
            self._explained[a, b] = self.kernel.explain(self.items[a], self.items[b])
        return self._explained[a, b]

    @cached_property
    def _first_by_label(self) -> dict[Hashable, dict[int, int]]:
        """For each item in training, its first example under each label."""
        first: dict[Hashable, dict[int, int]] = defaultdict(dict)
        for number, example in enumerate(self.dataset.train):
            first[identity(example.item)].setdefault(example.label, number)
        return dict(first)

    @property
    def conflicts(self) -> list[tuple[int, int]]:
        """For each item that training holds under both labels, its first example of each."""
        return [(sides[1], sides[-1]) for sides in self._first_by_label.values() if len(sides) == 2]

    def is_contradicted(self, example: int) -> bool:
        return -self.labels[example] in self._first_by_label.get(identity(self.items[example]), ())
