"""Go through a reranking trace from its first line to its last."""

import math

from perceptron_core.trace.events import Mark, Written
from perceptron_core.trace.reranking import Lineup, Totals
from perceptron_core.verify import common
from perceptron_core.verify.cells import check_cells
from perceptron_core.verify.cursor import Cursor, Wrong
from perceptron_core.verify.explanations import check_explanations
from perceptron_core.verify.numbers import require_close
from perceptron_core.verify.report import Report
from perceptron_core.verify.reranking.auditions import check_auditions
from perceptron_core.verify.reranking.premises import Rivals, read_rivals
from perceptron_core.verify.reranking.scores import Sample
from perceptron_core.verify.reranking.training import Replayed, replay_training
from perceptron_core.verify.reranking.weighting import check_weighting
from perceptron_core.verify.written import check_written

_BUDGET = 8e9  # nanoseconds, roughly
_SETTING_UP = 2e5  # nanoseconds for each candidate


def replay_reranking(cursor: Cursor, full: bool) -> Report:
    given = read_rivals(cursor)
    sample = Sample(given, _checked_groups(cursor, given, full))
    beta, is_tried = check_weighting(cursor, given, sample)
    run = replay_training(cursor, given, sample, beta)
    _check_stage(cursor, given, run)
    _check_totals(cursor, given, run)
    cursor.finish()
    return _report(cursor, given, run, sample, is_tried)


def _checked_groups(cursor: Cursor, given: Rivals, full: bool) -> list[int]:
    """Those on stage; then, as time allows, the tests and the others in the first pass's order."""
    everyone = range(len(given.groups))
    if given.spec.unknown or full:
        return [] if given.spec.unknown else list(everyone)
    chosen = {g for each in cursor.all(Lineup) for g, _ in each.auditions if g in everyone}
    some = given.items[:: len(given.items) // 2000 + 1]
    marked = len({mark.example for mark in cursor.all(Mark)})
    left = _BUDGET / (_SETTING_UP + marked * sum(base.effort(some) for base in given.spec.bases))
    for group in *everyone[given.train :], *next(given.passes()):
        if (left := left - len(given.groups[group])) < 0:
            break
        chosen.add(group)
    return sorted(chosen)


def _check_stage(cursor: Cursor, given: Rivals, run: Replayed) -> None:
    lineup, line = cursor.take(Lineup), cursor.line
    auditions = check_auditions(cursor, given, run, lineup.auditions)
    if lineup.pair not in [(each.rival, each.pick) for each in auditions]:
        raise Wrong("the pair should be the rival and the pick of an audition", line)
    met = {(min(pair), max(pair)) for each in auditions for pair in each.compared}
    listed = (standing.example for each in auditions for standing in each.standings)
    for example in sorted({*listed, *(x for pair in met for x in pair)}):
        said = cursor.take(Written, example=example)
        check_written(said, given.items[example], given.start.tokens, given.start.columns)
    compared = check_explanations(cursor, given, sorted(lineup.pair), met)
    for named in lineup.tables:
        check_cells(cursor, given, named, compared)


def _check_totals(cursor: Cursor, given: Rivals, run: Replayed) -> None:
    rows = [
        [given.qualities[x] for x in (given.groups[group][0], pick, given.best(group))]
        for group, pick in run.verdicts.items()
    ]
    train = sum(map(len, given.groups[: given.train]))
    said = cursor.take(
        Totals,
        converged=run.converged,
        epochs=len(run.picks) // given.train,
        train=train,
        test=len(given.items) - train,
        train_groups=given.train,
        test_groups=len(given.groups) - given.train,
        mistakes=len(run.mistakes),
        marked=len({x for mistake in run.mistakes for x in mistake[1:]}),
        better=sum(chosen > first for first, chosen, _ in rows),
        same=sum(chosen == first for first, chosen, _ in rows),
        worse=sum(chosen < first for first, chosen, _ in rows),
        first_right=sum(first == best for first, _, best in rows),
        chosen_right=sum(chosen == best for _, chosen, best in rows),
    )
    for name, column in zip(("first", "chosen", "best"), zip(*rows, strict=True), strict=True):
        mean, size = (math.fsum(each) / len(rows) for each in (column, map(abs, column)))
        require_close(f"{name}_quality", getattr(said, f"{name}_quality"), mean, size)


def _report(cursor: Cursor, given: Rivals, run: Replayed, sample: Sample, is_tried: bool) -> Report:
    logic = f"the logic of {len(run.picks):,} picks and {len(run.mistakes):,} mistakes"
    if unknown := given.spec.unknown:
        sums = "that parts and leads add up", "the totals"
        return Report(
            ok=True, recomputed=(logic, *sums), unchecked=(common.values_unchecked(unknown),)
        )
    rest = common.values_checked(cursor), "the auditions, the tables and the totals"
    trials = ["the trials of the prior's weight"] * (given.start.prior is not None)
    if len(sample.places) == len(given.groups):
        scores = f"the scores in all {len(given.groups):,} groups"
        return Report(ok=True, full=True, recomputed=(logic, scores, *trials, *rest))
    scores = f"the scores in {len(sample.places):,} of {len(given.groups):,} groups"
    scores += ", with all that are shown (--full takes every one)"
    sampled = [f"none of {each}" for each in trials if not is_tried]
    return Report(
        ok=True, recomputed=(logic, *trials * is_tried, *rest), sampled=(scores, *sampled)
    )
