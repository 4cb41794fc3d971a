"""A trained reranker's picks: by the last hypothesis, the average or the vote."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from perceptron_core.groups import Groups
from perceptron_core.kernels import Kernel
from perceptron_core.kernels.items import Ints
from perceptron_core.learners import models
from perceptron_core.learners.gram import Gram
from perceptron_core.learners.reranker import PriorFactor, firsts
from perceptron_core.trace.events import Mark
from perceptron_core.trace.reranking import Reranker


class Ranking(NamedTuple):
    picks: dict[int, int]  # by the number of each judged group
    votes: dict[int, int]  # by candidate; empty unless there is a vote


def rank(
    groups: Groups,
    kernel: Kernel,
    learner: Reranker,
    beta: float,
    marks: Sequence[Mark],
    steps: int,
) -> Ranking:
    judged = [groups.members[number] for number in groups.judged]
    begin, end = judged[0].start, judged[-1].stop
    starts, priors = np.array([g.start - begin for g in judged]), np.array(groups.priors[begin:end])
    scores = Gram(kernel, groups.items, groups.items[begin:end]).verdicts(learner)
    factor, votes = PriorFactor(groups.priors, beta), np.zeros(len(priors), int)

    def tops() -> Ints:
        return firsts(np.array([scores.latest(), factor.value * priors]), starts)

    if learner == "voted":
        # Each hypothesis votes for its own top candidate, once for each group that it lived.
        for made, hypothesis in enumerate(models.hypotheses(marks[::2], steps)):
            for mark in marks[2 * made - 2 : 2 * made] if made else ():
                scores.add(mark)
                factor.add(mark.example, mark.label)
            votes[tops()] += hypothesis.lived
        picks = firsts(votes[None], starts)
    else:
        for mark in marks:
            scores.add(mark)
        for example, weight in models.weights(learner, marks, steps).items():
            factor.add(example, weight)
        picks = firsts(np.array([scores.after(steps), factor.value * priors]), starts)
    return Ranking(
        dict(zip(groups.judged, (begin + picks).tolist(), strict=True)),
        dict(enumerate(votes.tolist(), begin)) if learner == "voted" else {},
    )
