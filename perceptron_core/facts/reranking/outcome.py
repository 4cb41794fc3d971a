"""A finished reranking run: the input from which its facts are worked out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from perceptron_core.groups import Groups
from perceptron_core.kernels import Kernel
from perceptron_core.learners import models
from perceptron_core.learners.rankings import Ranking
from perceptron_core.trace.events import Mark
from perceptron_core.trace.reranking import Pick, RerankStart, Totals


@dataclass(frozen=True, kw_only=True)
class Reranked:
    start: RerankStart
    groups: Groups
    kernel: Kernel
    beta: float
    picks: Sequence[Pick]
    marks: Sequence[Mark]  # for each mistake the best's, and then the pick's
    ranking: Ranking

    @cached_property
    def linear_weights(self) -> dict[int, float]:
        """The final model as one weighted sum. A vote is no sum, so it gets the average's."""
        is_plain = self.start.learner == "perceptron"
        return models.weights("perceptron" if is_plain else "averaged", self.marks, len(self.picks))

    def totals(self) -> Totals:
        groups, steps = self.groups, len(self.picks)
        judged = [groups.members[number] for number in groups.judged]
        sides = (
            (group[0] for group in judged),
            self.ranking.picks.values(),
            map(groups.best, judged),
        )
        first, chosen, best = ([groups.qualities[x] for x in side] for side in sides)
        gains = [ours - theirs for ours, theirs in zip(chosen, first, strict=True)]
        return Totals(
            converged=not self.marks or self.marks[-1].step <= steps - len(groups.train),
            epochs=self.picks[-1].epoch,
            train=len(groups.dataset.train),
            test=len(groups.dataset.test),
            train_groups=len(groups.train),
            test_groups=len(groups.members) - len(groups.train),
            mistakes=len(self.marks) // 2,
            marked=len(self.linear_weights),
            first_quality=math.fsum(first) / len(judged),
            chosen_quality=math.fsum(chosen) / len(judged),
            best_quality=math.fsum(best) / len(judged),
            better=sum(gain > 0 for gain in gains),
            same=gains.count(0),
            worse=sum(gain < 0 for gain in gains),
            first_right=sum(a == b for a, b in zip(first, best, strict=True)),
            chosen_right=sum(a == b for a, b in zip(chosen, best, strict=True)),
        )
