"""Go through a trace from its first line to its last."""

import math
from collections.abc import Hashable
from itertools import pairwise
from pathlib import Path

import numpy as np

from perceptron_core.examples import Vector
from perceptron_core.trace.events import End, Features, Pool, SharedPart
from perceptron_core.verify import algebra
from perceptron_core.verify.comparisons import check_comparisons
from perceptron_core.verify.cursor import Cursor, Wrong, name_of, require, require_fields
from perceptron_core.verify.flat import check_flat
from perceptron_core.verify.numbers import require_close
from perceptron_core.verify.perceptrons import Learned, replay_perceptron
from perceptron_core.verify.premises import Premises, read_premises
from perceptron_core.verify.report import Report
from perceptron_core.verify.svm import check_multipliers
from perceptron_core.verify.tally import tally_for
from perceptron_core.verify.verdicts import check_primal, check_scores


def verify(path: Path | str, full: bool = False) -> Report:
    """Check a trace. A large run's scores off stage are sampled, unless `full` is set."""
    cursor = Cursor(path)
    try:
        # The log of 0 is meant, and no infinity or NaN can pass a check.
        with np.errstate(all="ignore"):
            return _replay(cursor, full)
    except Wrong as wrong:
        if wrong.line is not None:
            return Report(ok=False, line=wrong.line, problem=wrong.problem)
        event = name_of(type(cursor.events[cursor.line - 1]))
        return Report(ok=False, line=cursor.line, problem=f"in this {event} event, {wrong.problem}")


def _replay(cursor: Cursor, full: bool) -> Report:
    given = read_premises(cursor)
    tally = tally_for(given, cursor, full)
    train = check_multipliers if given.start.learner == "svm" else replay_perceptron
    learned = train(cursor, given, tally)
    if given.start.kind == "vector" and given.start.kernel == "linear()":
        check_primal(cursor, given, learned)
    right = check_scores(cursor, given, learned, tally)

    pool = cursor.take(Pool).examples
    rising = all(a < b for a, b in pairwise((-1, *pool, len(given.items))))
    require(pool and rising, "it should list examples, in order and once each")
    check_comparisons(cursor, given, pool)
    check_flat(cursor, given, pool)
    if not given.spec.unknown:
        _check_features(cursor, given)
    elif cursor.next_is(Features):
        cursor.take(Features)
    cursor.take(
        End,
        converged=learned.converged,
        epochs=learned.epochs,
        train=given.train,
        test=len(given.items) - given.train,
        mistakes=learned.mistakes,
        marked=len(learned.weights),
        train_correct=sum(right[: given.train]),
        test_correct=sum(right[given.train :]),
        pairs=learned.pairs,
        conflicts=_conflicts(given),
    )
    cursor.finish()
    return _report(given, learned, tally.checked, len(pool), len(cursor.all(SharedPart)))


def _check_features(cursor: Cursor, given: Premises) -> None:
    said = cursor.take(Features)
    counts = [base.count(given.items[: given.train]) for base in given.spec.bases]
    scope, bound, number = algebra.count(given.spec.expression, counts)
    require_fields(said, scope=scope, bound=bound)
    if number is None:
        require_fields(said, log10=None, count=None)
    else:
        require_fields(said, count=number if number < 10**15 else None)
        log10 = math.log10(max(number, 1))
        require_close("log10", said.log10, log10, log10)


def _conflicts(given: Premises) -> int:
    sides: dict[int, set[Hashable]] = {1: set(), -1: set()}
    for item, label in zip(given.items[: given.train], given.labels, strict=False):
        if isinstance(item, Vector):
            sides[label].add(frozenset((i, value) for i, value in item.entries().items() if value))
        else:
            sides[label].add(item)
    return len(sides[1] & sides[-1])


def _report(given: Premises, learned: Learned, checked: int, pool: int, parts: int) -> Report:
    guesses = learned.epochs * given.train
    scores = guesses + len(given.items)
    logic = f"the logic of {guesses:,} guesses and {learned.mistakes:,} marks"
    if given.start.learner == "svm":
        logic = f"the optimality conditions of {given.train:,} training examples"
    rest = "the flat view and the totals"
    if unknown := given.spec.unknown:
        sums = f"that parts add up; {checked:,} scores from the kernel values as stated"
        return Report(
            ok=True,
            recomputed=(logic, sums, rest),
            unchecked=(
                f"the kernel's values, parts, tables and count of features, as the verifier has "
                f"no definition of {', '.join(dict.fromkeys(unknown))}",
                f"{scores - checked:,} of {scores:,} scores",
            ),
        )
    values = f"the pool's {math.comb(pool + 1, 2):,} kernel values and their {parts:,} parts"
    if checked == scores:
        return Report(
            ok=True, full=True, recomputed=(logic, f"all {scores:,} scores", values, rest)
        )
    sampled = (
        f"{checked:,} of {scores:,} scores, all the pool's among them (--full takes every one)"
    )
    return Report(ok=True, recomputed=(logic, values, rest), sampled=(sampled,))
