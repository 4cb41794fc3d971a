"""A reranking run as the film asks about it: its auditions, their sums, and its result."""

from collections.abc import Sequence
from functools import cached_property
from math import ceil, inf, log10
from typing import Literal, NamedTuple

from intellidance.explain.exhibits import Names
from intellidance.explain.numbers import add_up, places_for, plainly, rounded, written
from intellidance.explain.pair import Pair
from intellidance.explain.phrasing import Phrased, are_parses, disputed, phrased
from intellidance.explain.run import Examples, Run
from perceptron_core.differences import differing_places
from perceptron_core.trace.record import Trace
from perceptron_core.trace.reranked import RerankTrace
from perceptron_core.trace.reranking import EQUAL, Audition, Precedent, Totals

_LINE_UP, _LETTERS = 3, "ABCD"
_FINER = 6  # the most places that are added to tell two figures apart


class RerankRun(Examples):
    """A reranker's counterpart of `Run`.

    A candidate's `label` is the shape of its marks: 1 for round, -1 for diamond, 0 for none.
    """

    def __init__(self, trace: RerankTrace) -> None:
        start = trace.start
        super().__init__(trace, Names(start.tokens == "chars", start.features, start.columns))
        self.trace, self.start, self.end = trace, start, trace.end

    def label(self, example: int) -> int:
        return max(-1, min(self.trace.marks(example), 1))

    def marks(self, example: int, before: int | None = None) -> int:
        return abs(self.trace.marks(example, before))

    def is_test(self, example: int) -> bool:
        return self.trace.examples[example].split == "test"

    def apart(self, a: int, b: int) -> float:
        """In how many places two candidates differ; infinite if none, so that twins rank last."""
        return sum(map(len, differing_places(self.trace.item(a), self.trace.item(b)))) or inf

    @cached_property
    def is_pass_or_fail(self) -> bool:
        """Whether there are just two qualities, so that a count says more than a mean."""
        return len({each.quality for each in self.trace.examples}) == 2

    @property
    def is_graded_by_f1(self) -> bool:
        """Whether the quality is the usual measure of a parse, which the film can then explain."""
        is_share = all(0 <= each.quality <= 1 for each in self.trace.examples)
        return self.start.quality.casefold() == "f1" and is_share


def run_of(trace: Trace | RerankTrace) -> Run | RerankRun:
    return RerankRun(trace) if isinstance(trace, RerankTrace) else Run(trace)


class Sway(NamedTuple):
    """The scores of a pick and its rival, with one earlier mistake's part in them."""

    precedent: Precedent
    favoured: int
    is_mirror: bool  # the round mark is more like the favoured one, and the diamond like the other
    weight: str  # of that mistake; empty where it is 1
    others: int  # the mistakes besides it, repeats included
    columns: list[str]  # of "round", "diamond", "others", "rounding" and "prior"
    terms: dict[int, list[str]]  # by candidate, one for each column
    totals: dict[int, str]
    strengths: dict[tuple[int, int], float]  # of the threads, by (marked, candidate); up to 1


class Tryout:
    """One audition as it is shown: the few candidates on stage, each under a letter."""

    def __init__(self, run: RerankRun, audition: Audition, swayed: bool = False) -> None:
        """If `swayed`, and an earlier mistake explains the pick, only it and its rival show."""
        self.run, self.audition, self.step = run, audition, audition.step
        self.sway = self._swayed() if swayed else None
        self._needed = {audition.first, audition.pick, audition.best, audition.rival}
        self.two = sorted((audition.pick, audition.rival))
        self.ids = self.two if self.sway else self._line_up()
        self.letters = dict(zip(self.ids, _LETTERS, strict=False))
        self.best = audition.standing(audition.best).quality

    def _swayed(self) -> Sway | None:
        """None if the weightiest mistake was about these two, or the pick does not score higher."""
        turn = self.audition
        top = next(iter(turn.precedents), None)
        if not top or {top.round, top.diamond} & {turn.pick, turn.rival} or turn.lead <= 0:
            return None
        return _sway(turn, top, self.mistakes - self.run.marks(top.diamond, self.step))

    def _line_up(self) -> list[int]:
        """The first choice, pick, best and rival; to make three, whoever is most like them."""
        turn, needed = self.audition, self._needed
        others = [each.example for each in turn.standings if each.example not in needed]
        if spare := max(_LINE_UP - len(needed), 0):
            others.sort(key=lambda other: sum(self.run.apart(other, e) for e in needed))
        return sorted([*needed, *others[:spare]])

    @property
    def is_of_parses(self) -> bool:
        return are_parses([self.run.exhibit(example) for example in self.ids])

    @property
    def mistakes(self) -> int:
        """How many were made before this audition."""
        return self.run.trace.mistakes_before(self.step or len(self.run.trace.picks) + 1)

    def looked_into(self) -> "Tryout":
        """After a vote: the pick and its rival, under the same letters, by the average's sum."""
        again = Tryout(self.run, self.audition, swayed=True)
        again.letters = self.letters
        return again

    def phrased(self, ids: Sequence[int]) -> list[Phrased]:
        """The two of an earlier mistake get brackets only for the labels in dispute here."""
        exhibit = self.run.exhibit
        about = () if ids[0] in self.ids else disputed(*map(exhibit, self.two))
        extras = [exhibit(e) for e in ids if e in self.ids and e not in self._needed]
        return phrased([exhibit(example) for example in ids], about, extras)

    def figures(self, field: Literal["quality", "prior", "score"]) -> dict[int, str]:
        values = [getattr(self.audition.standing(example), field) for example in self.ids]
        places = _places_apart(values)
        return {e: written(rounded(x, places)) for e, x in zip(self.ids, values, strict=True)}

    def is_best(self, example: int) -> bool:
        return self.audition.standing(example).quality == self.best

    @property
    def winner(self) -> int:
        """Who gets the light when the outcome is told."""
        turn = self.audition
        beaten = {"wrong": turn.best, "missed": turn.best, "spoiled": turn.first}
        return beaten.get(self.outcome, turn.pick)

    @property
    def grounds(self) -> str:
        """Why this one was picked, as the key of a line."""
        turn = self.audition
        if turn.averaged:
            return "votes"
        if not self.mistakes:
            return "blank" if turn.pick == turn.first else "blank_strict"
        pick, *others = sorted(turn.standings, key=lambda each: each.example != turn.pick)
        near = EQUAL * max(abs(each.score) for each in turn.standings)
        return "tie" if any(pick.score - each.score <= near for each in others) else "highest"

    @property
    def outcome(self) -> str:
        """How the pick did, as a line's key. A wrong test is compared with the first choice."""
        turn = self.audition
        if not turn.is_mistake:
            return "rescued" if turn.gain > 0 else "right"
        if self.step:
            return "wrong"
        return "improved" if turn.gain > 0 else "spoiled" if turn.gain < 0 else "missed"

    @property
    def likeness(self) -> Pair | None:
        """The earlier mistake's round mark, and the candidate that this mistake favours."""
        return self.sway and self.run.pair(self.sway.precedent.round, self.sway.favoured)


def _places_apart(values: Sequence[float]) -> int:
    """The fewest decimal places at which unequal values read differently."""
    least = places_for(values)
    finer = range(least, least + _FINER)
    return next((n for n in finer if len({rounded(x, n) for x in values}) == len({*values})), least)


def _sway(turn: Audition, top: Precedent, others: int) -> Sway:
    likenesses = {
        turn.pick: (top.round_pick, top.diamond_pick),
        turn.rival: (top.round_rival, top.diamond_rival),
    }
    standings = [turn.standing(example) for example in likenesses]
    has_prior = any(each.prior_term for each in standings)
    parts = [
        [top.weight * to_round, -top.weight * to_diamond, *[each.prior_term] * has_prior]
        for each, (to_round, to_diamond) in zip(standings, likenesses.values(), strict=True)
    ]
    scores = [each.score for each in standings]
    places = max(_places_apart(scores), places_for([*parts[0][:2], *parts[1][:2]]))
    for _ in standings:  # until both have the places that either needs
        sums = [add_up(p, s, not others, places) for p, s in zip(parts, scores, strict=True)]
        places = max(each.places for each in sums)
    rest = ["others" if others else "rounding"] * bool(others or any(s.rest for s in sums))
    terms = ([*s.values[:2], *[s.rest] * len(rest), *s.values[2:]] for s in sums)
    largest = max(abs(value) for both in likenesses.values() for value in both)
    # From the rounded terms, so that `is_mirror` agrees with the screen. A diamond's are negative.
    leans = [ours - theirs for ours, theirs in zip(*(s.values[:2] for s in sums), strict=True)]
    return Sway(
        precedent=top,
        favoured=turn.favoured(top),
        is_mirror=leans[0] * leans[1] > 0,
        weight=plainly(top.weight, 2) * (top.weight != 1),
        others=others,
        columns=["round", "diamond", *rest, *["prior"] * has_prior],
        terms={e: [written(x, True) for x in t] for e, t in zip(likenesses, terms, strict=True)},
        totals={e: written(each.total) for e, each in zip(likenesses, sums, strict=True)},
        strengths={
            (marked, example): abs(value) / largest
            for example, both in likenesses.items()
            for marked, value in zip((top.round, top.diamond), both, strict=True)
        },
    )


class Mean(NamedTuple):
    text: str
    share: float | None  # of the best possible; None where some mean is below zero


def means(end: Totals) -> dict[str, Mean]:
    """The mean quality of the first choices, of the picks, and of the best."""
    values = {"first": end.first_quality, "chosen": end.chosen_quality, "best": end.best_quality}
    places = max(0, 3 - ceil(log10(max(map(abs, values.values())) or 1) - 0.3))
    has_bars = min(values.values()) >= 0 < end.best_quality
    return {
        name: Mean(written(rounded(mean, places)), mean / end.best_quality if has_bars else None)
        for name, mean in values.items()
    }


def trend(end: Totals) -> str:
    """What reranking did to the mean, as far as its figures show."""
    shown = means(end)
    if shown["chosen"].text == shown["first"].text:
        return "level"
    return "gained" if end.chosen_quality > end.first_quality else "lost"
