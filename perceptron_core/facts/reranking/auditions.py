"""A group's scores at one moment, and the earlier mistakes that decide its pick."""

import math
from typing import NamedTuple

import numpy as np

from perceptron_core.facts.reranking.outcome import Reranked
from perceptron_core.kernels.items import Floats
from perceptron_core.learners.scores import kernel_rows
from perceptron_core.trace.events import TIE
from perceptron_core.trace.reranking import PRECEDENTS, STANDINGS, Audition, Precedent, Standing


class GroupTurn(NamedTuple):
    group: int
    step: int | None  # None for the final model
    pick: int


class Auditions:
    def __init__(self, run: Reranked) -> None:
        self._run, items, marked = run, run.groups.items, list(run.linear_weights)
        self._rows = kernel_rows(run.kernel, items, [items[x] for x in marked]) if marked else None
        self._steps = np.array([mark.step for mark in run.marks[::2]], int)
        made = np.array([mark.example for mark in run.marks], int).reshape(-1, 2)
        # The same mistake may be made in several passes.
        self._pairs, self._firsts, self._which = np.unique(
            made, axis=0, return_index=True, return_inverse=True
        )
        self._rounds, self._diamonds = np.searchsorted(marked, self._pairs).T
        priors = np.array(run.groups.priors)[self._pairs]
        self._priors = priors[:, 0], priors[:, 1]

    def of(self, turn: GroupTurn) -> Audition:
        run, groups = self._run, self._run.groups
        group, weights = groups.members[turn.group], self._weights(turn.step)
        factor = run.beta * _net(weights, *self._priors)
        votes = {} if turn.step else run.ranking.votes
        best, standings = groups.best(group), {}
        for x in sorted(list(dict.fromkeys([turn.pick, best, *group[:STANDINGS]]))[:STANDINGS]):
            kernel, prior = _net(weights, *self._values(x)), groups.priors[x]
            term = factor * prior + 0.0  # never -0.0
            standings[x] = Standing(
                x, groups.qualities[x], prior, term, kernel, kernel + term, votes.get(x)
            )
        pick, rival = standings[turn.pick], standings[_rival(turn, best, standings)]

        values = *self._values(pick.example), *self._values(rival.example)
        pulls = weights * ((values[0] - values[1]) - (values[2] - values[3]))
        named = np.argsort(-np.abs(pulls), kind="stable")[: np.count_nonzero(pulls)][:PRECEDENTS]
        return Audition(
            group=turn.group,
            step=turn.step,
            size=len(group),
            first=group[0],
            pick=pick.example,
            best=best,
            rival=rival.example,
            standings=tuple(standings.values()),
            prior_factor=factor,
            lead=pick.score - rival.score,
            prior_lead=pick.prior_term - rival.prior_term,
            precedents=tuple(
                Precedent(
                    round=self._pairs.item(at, 0),
                    diamond=self._pairs.item(at, 1),
                    step=self._steps.item(self._firsts[at]),
                    weight=weights.item(at),
                    round_pick=values[0].item(at),
                    diamond_pick=values[1].item(at),
                    round_rival=values[2].item(at),
                    diamond_rival=values[3].item(at),
                )
                for at in named
            ),
            others=int(np.count_nonzero(weights)) - len(named),
            rest=math.fsum(np.delete(pulls, named)),
            averaged=bool(votes),
        )

    def _weights(self, step: int | None) -> Floats:
        """The weight of each distinct mistake: before a step, or with None in the final model."""
        steps = len(self._run.picks)
        if step or self._run.start.learner == "perceptron":
            shares = (self._steps < (step or steps + 1)).astype(float)
        else:
            shares = (steps + 1 - self._steps) / steps
        return np.bincount(self._which.ravel(), shares, len(self._pairs)).astype(float)

    def _values(self, example: int) -> tuple[Floats, Floats]:
        """Its kernel values with each mistake's round mark, and with its diamond."""
        row = self._rows(example) if self._rows else np.zeros(0)
        return row[self._rounds], row[self._diamonds]


def _net(weights: Floats, rounds: Floats, diamonds: Floats) -> float:
    total = float(np.sum(weights * (rounds - diamonds)))
    return total if abs(total) > TIE * (weights @ (abs(rounds) + abs(diamonds))) else 0.0


def _rival(turn: GroupTurn, best: int, standings: dict[int, Standing]) -> int:
    """A training mistake is set against the best, and a changed pick against the first choice."""
    first, is_mistake = min(standings), standings[turn.pick].quality < standings[best].quality
    if is_mistake and (turn.step or turn.pick == first):
        return best
    if turn.pick != first:
        return first
    worse = [x for x, each in standings.items() if each.quality < standings[first].quality]
    return max(worse or list(standings)[1:], key=lambda x: standings[x].score)
