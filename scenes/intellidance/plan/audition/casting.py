"""Which auditions are shown, and which pair is taken apart."""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from intellidance.explain.auditions import Contest, Round
from intellidance.explain.pair import Pair
from intellidance.plan.casting import alternate

CHORUS = 5  # who dance under the title
_USUAL = 3  # steps, in a film of the usual length


class Bill(NamedTuple):
    """Each list has the most telling first."""

    contest: Contest
    title: str
    example: Round  # on which the task is explained
    steps: list[Round]  # the first mistake; the one that teaches the kernel; then the others
    tests: list[Round]
    pair: Pair  # which is taken apart
    meeting: Round | None  # at which that pair met in training

    @property
    def company(self) -> list[int]:
        """All who may dance."""
        listed = [each.example for each in self.example.audition.standings][:CHORUS]
        seen = [e for each in (*self.steps, *self.tests) for e in each.ids]
        everyone = *self.example.ids, *listed, *seen, *self._mistaken, *self.pair.ids
        return list(dict.fromkeys(everyone))

    @property
    def marked(self) -> list[int]:
        """The round mark and the diamond of one mistake after another; with none, anybody."""
        return list(dict.fromkeys(self._mistaken)) or self.company

    @property
    def _mistaken(self) -> Iterator[int]:
        for round in (*self.steps, *(each.looked_into() for each in self.tests)):
            if round.sway:
                yield from (round.sway.precedent.round, round.sway.precedent.diamond)
            if round.step and round.audition.is_mistake:
                yield from (round.audition.best, round.audition.pick)


def bill_for(contest: Contest, title: str) -> Bill:
    trace = contest.trace
    steps = [Round(contest, each, swayed=True) for each in trace.steps]
    later = sorted(steps[1:], key=_telling, reverse=True)
    wanted = sorted(("rescued", "wrong"), key=lambda kind: kind in [r.outcome for r in later[:1]])
    kinds = ([r for r in later[1:] if r.outcome == kind] for kind in (*wanted, "right"))
    steps = [*steps[:1], *later[:1], *alternate(*kinds)]
    tests = [Round(contest, each) for each in trace.tests]
    tests[1:3] = sorted(tests[1:3], key=lambda each: not each.audition.is_mistake)
    met = next(((r.likeness, r) for r in steps[1:2] if r.likeness), None)
    pair, meeting = met if met and met[0].explanation.value else (contest.pair(*trace.pair), None)
    example = _example(contest, steps or tests)
    return Bill(contest, title, example, steps, tests * bool(trace.end.test), pair, meeting)


def _telling(round: Round) -> tuple[bool, bool]:
    """Whether one earlier mistake explains the pick, and whether it does so plainly."""
    sway = round.sway
    return (sway.favoured == round.audition.pick, sway.is_mirror) if sway else (False, False)


def _example(contest: Contest, rounds: list[Round]) -> Round:
    """A short and clear one whose first choice is not its best; better if it is not seen again."""

    def unfitness(number: int) -> tuple[bool, float]:
        round, first = plain[number], plain[number].audition.first
        clutter = fmean(contest.apart(first, e) for e in round.ids if e != first)
        length = len(contest.exhibit(first).places) ** 2 / len(round.ids)
        return round.is_best(first), clutter * length * (1.5 if number < _USUAL else 1)

    plain = [Round(contest, each.audition) for each in rounds]
    return plain[min(range(len(plain)), key=unfitness)]
