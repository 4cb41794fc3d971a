"""Pick the turns that show best what a reranker does."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from heapq import nlargest

from perceptron_core.differences import differing_constituents, differing_places
from perceptron_core.examples import identity, size_of
from perceptron_core.facts.appeal import UNSUITABLE, is_unfit
from perceptron_core.facts.reranking.auditions import Auditions, GroupTurn
from perceptron_core.facts.reranking.outcome import Reranked
from perceptron_core.trace.reranking import Audition
from perceptron_core.trees import Tree

STEPS, TESTS = 6, 4
_FEWEST_WORDS, _MOST_WORDS, _MOST_LETTERS = 5, 12, 30
_COMPARED = 100  # for each place, the turns whose candidates' differences are counted
_TAKEN_APART = 8  # of those, the turns whose scores are taken apart
_HALF_WAY = 200  # a turn at this step has half the merit of the first
_TOO_LONG = 500  # tokens or words in a pair; a longer one is not searched for differences

Test = Callable[[GroupTurn], bool]


class Chooser:
    """Each group is shown once."""

    def __init__(self, run: Reranked) -> None:
        self._run, self._groups, self._seen = run, run.groups, set[int]()
        self._audition, self._ease = cache(Auditions(run).of), cache(self._readability)
        self._is_letters = run.start.tokens == "chars"

    def steps(self) -> list[Audition]:
        """In order of time."""
        turns = [GroupTurn(each.group, each.step, each.example) for each in self._run.picks]
        opening = self._run.marks[0].step if self._run.marks else 0
        chosen = self._best(turns[opening - 1 : opening]) if opening else []
        wanted: list[Test] = [
            self._is_rescued,
            lambda turn: self._is_mistake(turn) and not self._is_changed(turn),
            lambda turn: self._is_mistake(turn) and self._is_changed(turn),
            self._is_kept,
            self._is_rescued,
        ]
        chosen += self._fill(turns[opening:], wanted, STEPS - len(chosen))
        chosen = chosen or self._fill(turns, [], STEPS)
        return sorted(chosen, key=lambda audition: audition.step or 0)

    def verdicts(self) -> list[Audition]:
        """An improvement first, if there is any."""
        turns = [GroupTurn(group, None, pick) for group, pick in self._run.ranking.picks.items()]
        is_worse = any(self._gain(turn) < 0 for turn in turns)
        wanted: list[Test] = [
            lambda turn: self._gain(turn) > 0,
            self._is_kept,
            lambda turn: self._gain(turn) < 0 if is_worse else self._is_mistake(turn),
            self._is_rescued,
        ]
        self._seen.clear()  # with no test, the training groups are judged
        return self._fill(turns, wanted, TESTS)

    def pair(self, auditions: Sequence[Audition]) -> tuple[int, int]:
        """The best and the pick of the clearest mistake, or else any two rivals."""
        mistakes = [each for each in auditions if each.step and each.is_mistake]
        clearest = max(
            mistakes or auditions, key=lambda each: self._contrast(each.rival, each.pick)
        )
        return clearest.rival, clearest.pick

    def _fill(
        self, turns: Sequence[GroupTurn], wanted: Sequence[Test], places: int
    ) -> list[Audition]:
        chosen: list[Audition] = []
        for test in (*wanted, *[self._is_mistake, lambda _: True] * places):
            if len(chosen) < places:
                chosen += self._best(filter(test, turns))
        return chosen

    def _best(self, turns: Iterable[GroupTurn]) -> list[Audition]:
        """The best, or nothing. Each slower measure is taken only of the best by the one before."""
        members = self._groups.members
        fresh = (t for t in turns if t.group not in self._seen and len(members[t.group]) > 1)

        def early(turn: GroupTurn) -> float:
            # In a later pass a group may be decided by its own marks, which teaches less.
            again = 0.1 if (turn.step or 0) > len(self._groups.train) else 1
            return again / (1 + (turn.step or 0) / _HALF_WAY)

        def promise(turn: GroupTurn) -> float:
            group = members[turn.group]
            other = self._groups.best(group) if turn.step and self._is_mistake(turn) else group[0]
            return early(turn) * self._contrast(
                group[1] if other == turn.pick else other, turn.pick
            )

        short = nlargest(_COMPARED, fresh, lambda turn: early(turn) * self._ease(turn.pick))
        options = nlargest(_TAKEN_APART, short, promise)
        best = nlargest(1, options, lambda turn: early(turn) * self._clarity(self._audition(turn)))
        self._seen.update(turn.group for turn in best)
        return [self._audition(turn) for turn in best]

    def _clarity(self, audition: Audition) -> float:
        """High where one readable mistake, which itself had one difference, explains the lead."""
        merit = self._contrast(audition.rival, audition.pick)
        merit *= 0.5 if audition.gain > 0 and audition.is_mistake else 1
        if not audition.precedents or audition.lead <= 0:
            return merit * 0.01
        top, pulls = audition.precedents[0], [each.pull for each in audition.precedents]
        share = abs(top.pull) / sum(map(abs, [*pulls, audition.rest, audition.prior_lead]))
        return (
            merit
            * share
            * math.sqrt(self._contrast(top.round, top.diamond))
            * (1 if top.pull > 0 else 0.1)
        )

    def _contrast(self, a: int, b: int) -> float:
        """High for two short candidates that differ in one place."""
        ours, theirs = self._groups.items[a], self._groups.items[b]
        if self._length(a) + self._length(b) > _TOO_LONG or identity(ours) == identity(theirs):
            return self._ease(a) * 1e-3
        places = max(1, *map(len, differing_places(ours, theirs)))
        if isinstance(ours, Tree) and isinstance(theirs, Tree):  # each may have a phrase of its own
            sides = differing_constituents(ours, theirs)
            places = max(places, len({(each.start, each.stop) for side in sides for each in side}))
        return self._ease(a) / places**2

    def _readability(self, example: int) -> float:
        length, most = self._length(example), _MOST_LETTERS if self._is_letters else _MOST_WORDS
        fit = min(1, max(length, 1) / _FEWEST_WORDS, most / max(length, 1))
        return fit**3 * (UNSUITABLE if is_unfit(self._groups.examples[example]) else 1)

    def _length(self, example: int) -> int:
        item = self._groups.items[example]
        return len(item.leaves) if isinstance(item, Tree) else size_of(item)

    def _gain(self, turn: GroupTurn) -> float:
        qualities = self._groups.qualities
        return qualities[turn.pick] - qualities[self._groups.members[turn.group][0]]

    def _is_mistake(self, turn: GroupTurn) -> bool:
        return self._groups.examples[turn.pick].label < 0

    def _is_changed(self, turn: GroupTurn) -> bool:
        return turn.pick != self._groups.members[turn.group][0]

    def _is_rescued(self, turn: GroupTurn) -> bool:
        """The first choice is not the best, and the pick is."""
        return self._gain(turn) > 0 and not self._is_mistake(turn)

    def _is_kept(self, turn: GroupTurn) -> bool:
        """The first choice is the best, some candidate is worse, and the pick is right."""
        labels = (self._groups.examples[x].label for x in self._groups.members[turn.group])
        return not (self._is_changed(turn) or self._is_mistake(turn)) and -1 in labels
