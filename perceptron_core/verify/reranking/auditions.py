"""Each staged turn: its candidates' scores, and the mistakes that decide the pick."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from perceptron_core.trace.events import Compare
from perceptron_core.trace.reranking import PRECEDENTS, STANDINGS, Audition
from perceptron_core.verify.algebra import Gram
from perceptron_core.verify.cursor import Cursor, require, require_fields
from perceptron_core.verify.numbers import TINY, TOLERANCE, Floats, require_close
from perceptron_core.verify.reranking.premises import Rivals
from perceptron_core.verify.reranking.training import Replayed

Pair = tuple[int, int]  # a mistake's best and pick


class _Marks(NamedTuple):
    """The different mistakes so far."""

    weights: dict[Pair, float]
    firsts: dict[Pair, int]  # the step at which each was first made


def check_auditions(
    cursor: Cursor, given: Rivals, run: Replayed, turns: Sequence[tuple[int, int | None]]
) -> list[Audition]:
    marked = sorted({x for mistake in run.mistakes for x in mistake[1:]})
    gram = Gram(given, marked) if marked and not given.spec.unknown else None
    stated = {(pair.a, pair.b): pair.value for pair in cursor.all(Compare)}
    auditions: list[Audition] = []
    for group, step in turns:
        said = cursor.take(Audition, group=group, step=step)
        _check_turn(said, given, run, auditions)
        marks = _marks(given, run, step)
        _check_standings(said, given, run, marks)
        _check_lead(said, marks)
        if gram:
            rows = (gram.row(each.example) for each in said.standings)
            terms = np.array([np.broadcast_arrays(row.value, row.size) for row in rows])
            _check_values(said, marks, terms[:, :, np.searchsorted(marked, [*marks.weights])])
        elif marked:
            _check_stated(said, stated)
        else:
            require(not any(each.kernel for each in said.standings), "nobody is marked")
        auditions.append(said)
    return auditions


def _check_turn(said: Audition, given: Rivals, run: Replayed, earlier: list[Audition]) -> None:
    if said.step is None:
        require(said.group in run.verdicts, "that group has no verdict")
        require(all(each.step or each.group != said.group for each in earlier), "it is repeated")
        require_fields(said, pick=run.verdicts[said.group], averaged=given.start.learner == "voted")
    else:
        in_order = not earlier or (earlier[-1].step or said.step) < said.step
        require(in_order and 1 <= said.step <= len(run.picks), "its step is out of order")
        made = run.picks[said.step - 1]
        require_fields(said, group=made.group, pick=made.example, averaged=False)
    members = given.groups[said.group]
    require_fields(said, size=len(members), first=members[0], best=given.best(said.group))
    require(said.rival in members and said.rival != said.pick, "its rival is no other of its group")
    is_missed = given.qualities[said.pick] < given.qualities[said.best]
    if said.pick != said.first and not (is_missed and said.step):
        require_fields(said, rival=said.first)
    elif is_missed:
        require_fields(said, rival=said.best)
    listed = [standing.example for standing in said.standings]
    in_order = listed == sorted(set(listed).intersection(members))
    require(in_order and len(listed) == min(len(members), STANDINGS), "it lists the wrong ones")
    needed = {said.first, said.pick, said.best, said.rival}
    require(needed.issubset(listed), "it should list the first choice, pick, best and rival")


def _marks(given: Rivals, run: Replayed, before: int | None) -> _Marks:
    marks = _Marks(defaultdict(float), {})
    is_averaged = before is None and given.start.learner != "perceptron"
    for step, best, pick in run.mistakes:
        if before is None or step < before:
            marks.weights[best, pick] += 1 - (step - 1) / len(run.picks) if is_averaged else 1
            marks.firsts.setdefault((best, pick), step)
    return marks


def _check_standings(said: Audition, given: Rivals, run: Replayed, marks: _Marks) -> None:
    priors = given.priors
    terms = [(w * priors[best], -w * priors[pick]) for (best, pick), w in marks.weights.items()]
    factor, size = run.beta * np.sum(terms), run.beta * np.abs(terms).sum()
    require_close("prior_factor", said.prior_factor, factor, abs(factor) + 1e-3 * size)
    for each in said.standings:
        require_fields(each, quality=given.qualities[each.example], prior=priors[each.example])
        term = said.prior_factor * each.prior
        require_close("a prior_term", each.prior_term, term, abs(term))
        require_close("a score", each.score, each.kernel + term, abs(each.kernel) + abs(term))
        if not said.averaged:
            require_fields(each, votes=None)
        else:
            possible = run.votes.get(each.example, range(len(run.picks) + 1))
            require(each.votes in possible, f"votes is {each.votes} but recounts as {possible[0]}")


def _check_lead(said: Audition, marks: _Marks) -> None:
    """What can be checked with no kernel value."""
    pick, rival = said.standing(said.pick), said.standing(said.rival)
    scores, terms = (pick.score, -rival.score), (pick.prior_term, -rival.prior_term)
    require_close("lead", said.lead, sum(scores), sum(map(abs, scores)))
    require_close("prior_lead", said.prior_lead, sum(terms), sum(map(abs, terms)))
    named = [(each.round, each.diamond) for each in said.precedents]
    require(len(set(named)) == len(named) <= PRECEDENTS, "it names too many mistakes, or one twice")
    for each, pair in zip(said.precedents, named, strict=True):
        require(pair in marks.weights, f"no mistake by then marked {each.round} and {each.diamond}")
        require_fields(each, step=marks.firsts[pair])
        require_close("a weight", each.weight, marks.weights[pair], marks.weights[pair])
    require_fields(said, others=len(marks.weights) - len(named))
    require(said.others or not said.rest, "no other mistake makes up its rest")
    pulls = [each.pull for each in said.precedents]
    require(
        all(pulls) and pulls == sorted(pulls, key=abs, reverse=True), "its pulls are disordered"
    )


def _check_values(said: Audition, marks: _Marks, terms: Floats) -> None:
    """`terms` has an axis each for: standing; value or size; mistake; its best or its pick."""
    weights = np.array([*marks.weights.values()], float)
    values, sizes = terms.reshape(len(terms), 2, len(weights), 2).swapaxes(0, 1)
    nets, masses = (values[..., 0] - values[..., 1]) * weights, sizes.sum(axis=2) * weights
    for at, standing in enumerate(said.standings):
        require_close("a kernel part", standing.kernel, nets[at].sum(), masses[at].sum())

    pick, rival = map([each.example for each in said.standings].index, (said.pick, said.rival))
    places = {pair: place for place, pair in enumerate(marks.weights)}
    named = [places[each.round, each.diamond] for each in said.precedents]
    for each, at in zip(said.precedents, named, strict=True):
        stated = each.round_pick, each.diamond_pick, each.round_rival, each.diamond_rival
        truths = (side[[pick, rival], at].flat for side in (values, sizes))
        for value, truth, size in zip(stated, *truths, strict=True):
            require_close("a value", value, truth, size)
    pulls = np.delete(nets[pick] - nets[rival], named)
    slack = np.delete(masses[pick] + masses[rival], named)
    require_close("rest", said.rest, pulls.sum(), slack.sum())
    weakest = abs(said.precedents[-1].pull) if len(named) == PRECEDENTS else 0
    require((abs(pulls) <= weakest + TOLERANCE * slack + TINY).all(), "it omits a stronger pull")


def _check_stated(said: Audition, stated: dict[Pair, float]) -> None:
    """Under a user's own kernel, the sum must still hold, with the values that are stated."""
    size = abs(said.rest) + sum(abs(said.standing(x).kernel) for x in (said.pick, said.rival))
    for each in said.precedents:
        values = each.round_pick, each.round_rival, each.diamond_pick, each.diamond_rival
        pairs = ((m, x) for m in (each.round, each.diamond) for x in (said.pick, said.rival))
        for value, pair in zip(values, pairs, strict=True):
            require_close(
                "a value", stated.get((min(pair), max(pair))), value, max(map(abs, values))
            )
        size += each.weight * sum(map(abs, values))
    total = said.rest + sum(each.pull for each in said.precedents)
    lead = said.standing(said.pick).kernel - said.standing(said.rival).kernel
    require_close("the kernel's part of its lead", lead, total, size)
