"""One guess as a sum that adds up on screen: the marked who decide it, and all the others."""

from collections.abc import Container
from functools import cached_property
from itertools import combinations
from math import fsum
from operator import mul
from typing import NamedTuple

from intellidance.explain.learned import Leaning, leanings
from intellidance.explain.likeness import Reason, covering, distinctive, likeness
from intellidance.explain.numbers import Sum, add_up, operands, share, written
from intellidance.explain.pair import Pair
from intellidance.explain.run import Run
from perceptron_core.trace.events import Decider, Guess

DECIDERS = 3
_WIDE, _NEARLY = 6, 0.8  # columns of a row; and a normalised likeness


class Pull(NamedTuple):
    """What one marked example adds to a score."""

    pair: Pair  # the marked example, and the one that is guessed at
    text: str
    side: int  # the class that it pulls towards
    strength: float  # against the strongest in this sum
    factors: tuple[str, str] | None  # its weight and the kernel value, unless the weight is 1
    is_unlike: bool  # the kernel value is below 0, so it pulls away from its own class


class Verdict:
    def __init__(self, run: Run, guess: Guess) -> None:
        self.example, self.step, self.conflict = guess.example, guess.step, guess.conflict
        self.exhibit, self.truth = run.exhibit(guess.example), run.label(guess.example)
        self.score, self.bias = guess.score, guess.bias
        final = run.trace.scores[guess.example]
        self.label = final.guess if guess.step is None else run.trace.predict(guess.step).guess
        self.mistake = not run.trace.is_right(guess)
        votes = final.votes if guess.averaged else None
        self.votes = votes and share(votes[self.label < 0], sum(votes))
        excluded = run.trace.excluded
        twins = _cancelling(run, guess)
        self._run, self._deciders = run, _deciders(guess, excluded | twins)
        self.sets_twins_aside = self._deciders != _deciders(guess, excluded)
        # Whether one who would have come on is excluded, and so is among the others.
        self.withholds = any(decider.example in excluded for decider in _deciders(guess, twins))
        pulling = len(guess.deciders) + guess.positive.count + guess.negative.count
        self.others = pulling - len(self._deciders)  # not counting those who share nothing with it
        self.marked = pulling + guess.silent
        self.unseen = self.marked - len(self._deciders)

    @cached_property
    def _sum(self) -> Sum:
        pulls = [decider.pull for decider in self._deciders]
        complete = not (self.others or self.bias)
        alone = complete and len(pulls) == 1 and abs(self._deciders[0].weight) == 1
        return add_up(
            pulls, self.score, complete, self._pair(self._deciders[0]).places if alone else None
        )

    @cached_property
    def pulls(self) -> list[Pull]:
        """The strongest first."""
        pulls = []
        for decider, shown in zip(self._deciders, self._sum.values, strict=True):
            exact = abs(decider.weight), decider.value
            found = operands(exact, mul, shown if decider.weight > 0 else -shown)
            pull = Pull(
                pair=self._pair(decider),
                text=written(shown, True),
                side=1 if decider.pull > 0 else -1,
                strength=abs(decider.pull / self._deciders[0].pull),
                factors=(found[0], found[1]) if found and exact[0] != 1 else None,
                is_unlike=decider.value < 0,
            )
            pulls.append(pull)
        return pulls

    @property
    def rest(self) -> str | None:
        """The others, the bias and the rounding, if there is any of those."""
        return written(self._sum.rest, True) if self._sum.rest or self.others else None

    @property
    def total(self) -> str:
        return written(self._sum.total, True)

    @property
    def reading(self) -> float:
        """The score against all that pulls in it, from -1 to 1."""
        pulls = [decider.pull for decider in self._deciders]
        return self.score / (fsum(map(abs, pulls)) + abs(self.score - fsum(pulls)) or 1)

    @property
    def is_decided_on_stage(self) -> bool:
        """Whether those shown outweigh all the rest, and so give the score its sign."""
        shown = fsum(decider.pull for decider in self._deciders)
        return shown * self.score > 0 and abs(self.score - shown) <= 2 * abs(shown)

    @property
    def is_awkward(self) -> bool:
        """Whether it would lack one who decides it, or put an unfit word on the screen."""
        shown = self.example, *(decider.example for decider in self._deciders)
        return self.withholds or any(map(self._run.is_unfit, shown))

    @property
    def culprit(self) -> Pull | None:
        """The strongest pull towards the class that was guessed."""
        return next((pull for pull in self.pulls if pull.side == self.label), None)

    @property
    def opponents(self) -> list[Pull]:
        return [pull for pull in self.pulls if pull.side != self.label]

    @cached_property
    def reason(self) -> Reason | None:
        """What the newcomer shares with the culprit, and with none who pull the other way."""
        if not self.culprit or self.culprit.is_unlike:
            return None
        rivals = [pull.pair for pull in self.opponents if not pull.is_unlike]
        return distinctive(self.culprit.pair, rivals, self._learned)

    @cached_property
    def leanings(self) -> list[Leaning]:
        """In a test, the heavy features that it has and that pull towards the guess.

        A word or a category that an opponent on stage shares would seem to show the opposite.
        """
        found = [] if self.step else leanings(self._run, self.exhibit, self.label)
        rivals = [pull.pair for pull in self.opponents if not pull.is_unlike]
        return [
            x for x in found if x.how != "has" or not any(covering(r, x.places) for r in rivals)
        ]

    @property
    def leaning(self) -> Leaning | None:
        """The one to give as the reason, unless those on stage give one of these themselves."""
        is_told = self.has_learned_reason and self.is_decided_on_stage
        return (
            self.leanings[0]
            if self.leanings and self.score and not (is_told or self.votes)
            else None
        )

    @property
    def has_learned_reason(self) -> bool:
        return bool(self.reason and self._learned(self.reason) > 0)

    def _learned(self, reason: Reason) -> int:
        """1 if it holds a heavy feature that pulls towards the guess; else -1 for one against."""
        against = leanings(self._run, self.exhibit, -self.label)
        for sign, found in (1, self.leanings), (-1, against):
            if any(set(each.places) <= set(reason.piece.lit[1]) for each in found):
                return sign
        return 0

    @property
    def resemblance(self) -> tuple[str, dict[str, int]] | None:
        """Its kind and its facts, where the likeness to the culprit lies in no one piece."""
        if self.withholds or not self.culprit or self.culprit.is_unlike:
            return None
        pair = self.culprit.pair
        a, b = (exhibit.values for exhibit in pair.exhibits)
        if len(a) > _WIDE and all(value.is_category for value in a):
            same = sum(x.text == y.text for x, y in zip(a, b, strict=True))
            return "matching", {"same": same, "columns": len(a)}
        is_plain = pair.base.normalized and pair.base.multiple == 1 and not (a or pair.combined)
        return ("nearly_same", {}) if is_plain and pair.explanation.value >= _NEARLY else None

    @property
    def has_twins(self) -> bool:
        """Whether two of the marked who are shown are one example under opposite labels."""
        marked = [pull.pair.exhibits[0] for pull in self.pulls]
        return any(a.item == b.item and a.label != b.label for a, b in combinations(marked, 2))

    def shared_with(self, pull: Pull) -> Reason | None:
        """The piece to point out between the newcomer and one of the marked."""
        if pull.is_unlike:
            return likeness(pull.pair).main_difference
        if self.leaning and (found := covering(pull.pair, self.leaning.places)):
            return found
        return (self.reason if pull is self.culprit else None) or likeness(pull.pair).main

    def _pair(self, decider: Decider) -> Pair:
        return self._run.pair(decider.example, self.example)


def _cancelling(run: Run, guess: Guess) -> frozenset[int]:
    """Identical examples under opposite labels, where what is left of their pulls is slight."""
    item, found = run.trace.item, set[int]()
    for a, b in combinations(guess.deciders, 2):
        is_slight = abs(a.pull + b.pull) < min(abs(each.pull) for each in guess.deciders)
        if is_slight and item(a.example) == item(b.example):
            found |= {a.example, b.example}
    others = (decider for decider in guess.deciders if decider.example not in found)
    return frozenset(found if any(each.pull * guess.score > 0 for each in others) else ())


def _deciders(guess: Guess, excluded: Container[int]) -> list[Decider]:
    """The strongest few. If they would point the wrong way, winners take the last places."""
    named = [decider for decider in guess.deciders if decider.example not in excluded]
    chosen = named[:DECIDERS]
    for winner in (d for d in named[DECIDERS:] if d.pull * guess.score > 0):
        losers = [decider for decider in chosen if decider.pull * guess.score < 0]
        if len(losers) > 1 and fsum(decider.pull for decider in chosen) * guess.score <= 0:
            chosen.remove(losers[-1])
            chosen.append(winner)
    return chosen
