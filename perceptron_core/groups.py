"""What a reranker learns from: groups of rival candidates."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from perceptron_core.examples import Dataset, Item, Labelled


@dataclass(frozen=True, kw_only=True)
class Groups:
    """Candidates are numbered as the dataset has them, each group's together and by falling prior.

    A candidate's label is 1 where none of its group is better.
    """

    dataset: Dataset
    members: Sequence[range]  # of each group, training first
    qualities: Sequence[float]
    priors: Sequence[float]  # all 0 where there is no prior
    quality: str = "quality"  # the names of the two columns
    prior: str | None = None

    @property
    def examples(self) -> Sequence[Labelled]:
        return self.dataset.examples

    @property
    def items(self) -> Sequence[Item]:
        return self.dataset.items

    @cached_property
    def train(self) -> Sequence[range]:
        return [group for group in self.members if group.start < len(self.dataset.train)]

    @property
    def judged(self) -> range:
        """The numbers of the test groups, or else of the training groups."""
        return range(len(self.train), len(self.members)) or range(len(self.train))

    def best(self, group: range) -> int:
        return max(group, key=self.qualities.__getitem__)
