"""Replay the training: every pick and mark, and then the final model's picks."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from perceptron_core.trace.events import Mark
from perceptron_core.trace.reranking import Pick, Verdict
from perceptron_core.verify.cursor import Cursor, require
from perceptron_core.verify.perceptrons import check_hypotheses
from perceptron_core.verify.reranking.premises import Rivals
from perceptron_core.verify.reranking.scores import MarkedSum, Sample, Tops, may_be_first


class Mistake(NamedTuple):
    step: int
    best: int
    pick: int


@dataclass
class Replayed:
    beta: float
    picks: list[Pick] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)
    converged: bool = False
    verdicts: dict[int, int] = field(default_factory=dict)
    votes: dict[int, range] = field(default_factory=dict)  # possible counts, by candidate


class _Lives:
    """The present hypothesis, and what all of them add up to in the judged groups."""

    def __init__(self, given: Rivals, sample: Sample, beta: float) -> None:
        self.now, self.ever = MarkedSum(given, sample, beta), MarkedSum(given, sample, beta)
        judged = [group for group in sample.places if group in given.judged]
        self._counts = [len(given.groups[group]) for group in judged]
        self._place = slice(len(sample.examples) - sum(self._counts), None)
        self._learner, self._born = given.start.learner, 1
        self._voted = sample.examples[self._place]
        self._votes = np.zeros((2, len(self._voted)), int)  # at least, at most

    def retire(self, step: int) -> None:
        """End the present hypothesis's life at this step."""
        lived, self._born = step - self._born, step
        if self._learner == "averaged":
            self.ever.absorb(self.now, lived)
        elif self._learner == "voted" and self._counts:
            counts = np.array(self._counts)
            allowed = may_be_first(self.now.tops(self._place, self._counts), self._counts)
            is_alone = np.add.reduceat(allowed, counts.cumsum() - counts, dtype=int) == 1
            self._votes += lived * np.array([allowed & is_alone.repeat(counts), allowed])

    def votes(self) -> dict[int, range]:
        bounds = zip(self._voted, *self._votes.tolist(), strict=True)
        return {example: range(least, most + 1) for example, least, most in bounds}


def replay_training(cursor: Cursor, given: Rivals, sample: Sample, beta: float) -> Replayed:
    run, lives, counts = Replayed(beta), _Lives(given, sample, beta), Counter[int]()
    for epoch, order in enumerate(given.passes(), 1):
        run.converged = True
        for group in order:
            said = cursor.take(Pick, step=len(run.picks) + 1, epoch=epoch, group=group)
            run.picks.append(said)
            require(said.example in given.groups[group], "its pick is not of its group")
            if place := sample.places.get(group):
                _check_pick(given, said, lives.now.tops(place))
            best = given.best(group)
            if given.qualities[said.example] < given.qualities[best]:
                lives.retire(said.step)
                for example, label in (best, 1), (said.example, -1):
                    counts[example] += 1
                    count = counts[example]
                    cursor.take(Mark, step=said.step, example=example, label=label, count=count)
                    lives.now.add(example, label)
                run.mistakes.append(Mistake(said.step, best, said.example))
                run.converged = False
        if run.converged:
            break
    lives.retire(len(run.picks) + 1)
    if given.start.learner != "perceptron":
        check_hypotheses(cursor, [mistake.step for mistake in run.mistakes], len(run.picks))
    run.votes = lives.votes() if given.start.learner == "voted" else {}
    final = lives.ever if given.start.learner == "averaged" else lives.now
    for group in given.judged:
        run.verdicts[group] = pick = cursor.take(Verdict, group=group).example
        members = given.groups[group]
        require(pick in members, "its pick is not of its group")
        if members[0] in run.votes:
            ours = run.votes[pick][-1]
            beaten = any((run.votes[x][0], pick) > (ours, x) for x in members)
            require(not beaten, "another candidate has more votes, or as many and comes first")
        elif place := sample.places.get(group):
            allowed = may_be_first(final.tops(place), [len(members)])
            require(allowed[pick - members[0]], "it is not the first with the highest score")
    return run


def _check_pick(given: Rivals, said: Pick, tops: Tops) -> None:
    members = given.groups[said.group]
    order = turn_order(given, said.group)
    place = order.index(said.example - members[0])
    require(tops.maybe[order[place]], "its pick has not the highest score")
    require(not tops.surely[order[:place]].any(), "another of that score comes before its pick")


def turn_order(given: Rivals, group: int) -> list[int]:
    """The places in a group, in the order in which equal scores are picked in training."""
    qualities = [given.qualities[x] for x in given.groups[group]]
    last = max(qualities) if given.start.ties == "mistake" else None
    return sorted(range(len(qualities)), key=lambda place: qualities[place] == last)
