"""Go through a trace from its first line to its last."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from perceptron_core.trace.events import FORMAT, Event, PairStart, Pool, Start, Written
from perceptron_core.trace.reranking import RerankStart
from perceptron_core.verify import common
from perceptron_core.verify.cells import check_cells
from perceptron_core.verify.choice import check_choice
from perceptron_core.verify.cursor import Cursor, Wrong, name_of, require
from perceptron_core.verify.explanations import check_explanations
from perceptron_core.verify.flat import check_flat
from perceptron_core.verify.floor import check_floor
from perceptron_core.verify.format1 import replay_format_1
from perceptron_core.verify.guesses import check_guesses
from perceptron_core.verify.heaviest import check_heaviest
from perceptron_core.verify.pair import replay_pair
from perceptron_core.verify.perceptrons import Learned
from perceptron_core.verify.premises import Premises, check_formula, read_premises
from perceptron_core.verify.report import Report
from perceptron_core.verify.reranking.replay import replay_reranking
from perceptron_core.verify.result import check_result
from perceptron_core.verify.tally import Tally
from perceptron_core.verify.verdicts import check_average, check_scores
from perceptron_core.verify.written import check_written


def verify(path: Path | str | Iterable[Event], full: bool = False) -> Report:
    """Check a trace, given as a file or as its events.

    Unless `full` is set, a large run's unstaged scores and its trials of kernels are sampled.
    """
    cursor = Cursor(path)
    try:
        # Taking the log of 0 is intended, and no infinity or NaN can pass a check.
        with np.errstate(all="ignore"):
            match cursor.events[:1]:
                case [PairStart()]:
                    return replay_pair(cursor)
                case [RerankStart()]:
                    return replay_reranking(cursor, full)
                case [Start(format=1)]:
                    return replay_format_1(cursor, full)
            return _replay(cursor, full)
    except Wrong as wrong:
        if wrong.line is not None:
            return Report(ok=False, line=wrong.line, problem=wrong.problem)
        event = name_of(type(cursor.events[cursor.line - 1]))
        return Report(ok=False, line=cursor.line, problem=f"in this {event} event, {wrong.problem}")


def _replay(cursor: Cursor, full: bool) -> Report:
    given = read_premises(cursor, FORMAT)
    check_formula(given.start, given.spec)
    rerun = check_choice(cursor, given, full)
    learned, tally = common.check_training(cursor, given, full)
    averaged = tally.lifetime / max(1, learned.epochs * given.train)
    for said in check_scores(cursor, given, learned, tally):
        check_average(said, given, learned, tally, averaged)
    pool = _check_stage(cursor, given, learned, tally)
    scores = tally.checked
    del tally  # in a large run it holds most of the memory
    check_floor(cursor, given, learned, *check_flat(cursor, given, pool.examples), pool.staged)
    common.check_features(cursor, given)
    check_heaviest(cursor, given, learned, set(pool.excluded))
    check_result(cursor, given, learned)
    common.check_end(cursor, given, learned)
    rest = "the staged guesses, the tables, the floor, the heaviest features and the result"
    return rerun.added_to(common.report(cursor, given, learned, scores, rest))


def _check_stage(cursor: Cursor, given: Premises, learned: Learned, tally: Tally) -> Pool:
    pool, line = common.take_pool(cursor, given), cursor.line
    pair = set(pool.pair or ())
    require(len(pair.intersection(pool.examples)) == 2 * bool(pair), "its pair is not two of it")
    excluded = set(pool.excluded)
    in_order = list(pool.excluded) == sorted(excluded.intersection(range(len(given.items))))
    require(in_order, "it should list the excluded in order and once each")
    shown = [*pool.examples, *(example for example, _ in pool.guesses)]
    require(excluded.isdisjoint(shown), "an excluded example is in the pool, or is guessed at")
    asked = sorted({step for _, step in pool.guesses if step}.intersection(pool.steps))
    require(list(pool.steps) == asked, "its steps should be some of its guesses', in order")
    guesses = check_guesses(cursor, given, learned, tally, pool.guesses, excluded)
    met = [(g.example, d.example) for g in guesses for d in g.deciders if d.example not in excluded]
    staged = {*pool.examples, *(guess.example for guess in guesses), *(b for _, b in met)}
    if list(pool.staged) != sorted(staged):
        raise Wrong("the staged should be the pool and everyone in a guess but the excluded", line)
    for example in pool.staged:
        said = cursor.take(Written, example=example)
        check_written(said, given.items[example], given.start.tokens, given.start.columns)
    compared = check_explanations(cursor, given, pool.examples, ((min(p), max(p)) for p in met))
    for named in pool.tables:
        check_cells(cursor, given, named, compared)
    return pool
