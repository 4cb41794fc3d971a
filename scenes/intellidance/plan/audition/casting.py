"""Which auditions are shown, and which pair is taken apart."""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from intellidance.explain.auditions import RerankRun, Tryout
from intellidance.explain.pair import Pair
from intellidance.plan.casting import alternate

CHORUS = 5  # who dance under the title
_USUAL = 3  # steps, in a film of the usual length


class Bill(NamedTuple):
    """All that the film may show. In each list the most instructive come first."""

    run: RerankRun
    title: str
    example: Tryout  # on which the task is explained
    steps: list[Tryout]  # the first mistake; the one that teaches the kernel; then the others
    tests: list[Tryout]
    pair: Pair  # which is taken apart
    meeting: Tryout | None  # at which that pair met in training

    @property
    def company(self) -> list[int]:
        """All who may dance."""
        listed = [each.example for each in self.example.audition.standings][:CHORUS]
        seen = [e for each in (*self.steps, *self.tests) for e in each.ids]
        everyone = *self.example.ids, *listed, *seen, *self._mistaken, *self.pair.ids
        return list(dict.fromkeys(everyone))

    @property
    def marked(self) -> list[int]:
        """The round mark and the diamond of each mistake that is shown; with none, everybody."""
        return list(dict.fromkeys(self._mistaken)) or self.company

    @property
    def _mistaken(self) -> Iterator[int]:
        for tryout in (*self.steps, *(each.looked_into() for each in self.tests)):
            if tryout.sway:
                yield from (tryout.sway.precedent.round, tryout.sway.precedent.diamond)
            if tryout.step and tryout.audition.is_mistake:
                yield from (tryout.audition.best, tryout.audition.pick)


def bill_for(run: RerankRun, title: str) -> Bill:
    trace = run.trace
    steps = [Tryout(run, each, swayed=True) for each in trace.steps]
    later = sorted(steps[1:], key=_telling, reverse=True)
    wanted = sorted(("rescued", "wrong"), key=lambda kind: kind in [r.outcome for r in later[:1]])
    kinds = ([r for r in later[1:] if r.outcome == kind] for kind in (*wanted, "right"))
    steps = [*steps[:1], *later[:1], *alternate(*kinds)]
    tests = [Tryout(run, each) for each in trace.tests]
    tests[1:3] = sorted(tests[1:3], key=lambda each: not each.audition.is_mistake)
    met = next(((r.likeness, r) for r in steps[1:2] if r.likeness), None)
    pair, meeting = met if met and met[0].explanation.value else (run.pair(*trace.pair), None)
    example = _example(run, steps or tests)
    return Bill(run, title, example, steps, tests * bool(trace.end.test), pair, meeting)


def _telling(tryout: Tryout) -> tuple[bool, bool]:
    """Whether one earlier mistake explains the pick, and whether it does so plainly."""
    sway = tryout.sway
    return (sway.favoured == tryout.audition.pick, sway.is_mirror) if sway else (False, False)


def _example(run: RerankRun, tryouts: list[Tryout]) -> Tryout:
    """One to explain the task on: short, clear, with a wrong first choice, and not reused."""

    def cost(number: int) -> tuple[bool, float]:
        tryout, first = plain[number], plain[number].audition.first
        clutter = fmean(run.apart(first, e) for e in tryout.ids if e != first)
        length = len(run.exhibit(first).places) ** 2 / len(tryout.ids)
        return tryout.is_best(first), clutter * length * (1.5 if number < _USUAL else 1)

    plain = [Tryout(run, each.audition) for each in tryouts]
    return plain[min(range(len(plain)), key=cost)]
