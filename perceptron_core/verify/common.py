"""The checks and the report that the formats of a trace have in common."""

import math
from itertools import pairwise

from perceptron_core.trace.events import (
    EXACT_COUNTS,
    Compare,
    End,
    Features,
    Pool,
    Score,
    SharedPart,
)
from perceptron_core.verify import algebra
from perceptron_core.verify.cursor import Cursor, require, require_fields
from perceptron_core.verify.numbers import require_close
from perceptron_core.verify.perceptrons import Learned, replay_perceptron
from perceptron_core.verify.premises import Premises
from perceptron_core.verify.report import Report
from perceptron_core.verify.sampling import tally_for
from perceptron_core.verify.svm import check_multipliers
from perceptron_core.verify.tally import Tally
from perceptron_core.verify.verdicts import check_primal


def check_training(cursor: Cursor, given: Premises, full: bool) -> tuple[Learned, Tally]:
    tally = tally_for(given, cursor, full)
    train = check_multipliers if given.start.learner == "svm" else replay_perceptron
    learned = train(cursor, given, tally)
    if given.start.kind == "vector" and given.start.kernel == "linear()":
        check_primal(cursor, given, learned)
    return learned, tally


def take_pool(cursor: Cursor, given: Premises) -> Pool:
    pool = cursor.take(Pool)
    rising = all(a < b for a, b in pairwise((-1, *pool.examples, len(given.items))))
    require(pool.examples and rising, "it should list examples, in order and once each")
    return pool


def check_features(cursor: Cursor, given: Premises) -> None:
    if given.spec.unknown:
        if cursor.next_is(Features):
            cursor.take(Features)
        return
    said = cursor.take(Features)
    counts = [base.count(given.items[: given.train]) for base in given.spec.bases]
    scope, bound, number = algebra.count(given.spec.expression, counts)
    require_fields(said, scope=scope, bound=bound)
    if number is None:
        require_fields(said, log10=None, count=None)
    else:
        require_fields(said, count=number if number < EXACT_COUNTS else None)
        log10 = math.log10(max(number, 1))
        require_close("log10", said.log10, log10, log10)


def check_end(cursor: Cursor, given: Premises, learned: Learned) -> None:
    right = [said.guess == y for said, y in zip(cursor.all(Score), given.labels, strict=False)]
    cursor.take(
        End,
        converged=learned.converged,
        epochs=learned.epochs,
        train=given.train,
        test=len(given.items) - given.train,
        mistakes=len(learned.marks),
        marked=len(learned.weights),
        train_correct=sum(right[: given.train]),
        test_correct=sum(right[given.train :]),
        pairs=learned.pairs,
        conflicts=len(given.classes[1] & given.classes[-1]),
    )
    cursor.finish()


def values_checked(cursor: Cursor) -> str:
    pairs, parts = len(cursor.all(Compare)), len(cursor.all(SharedPart))
    return f"{pairs:,} kernel values and their {parts:,} parts"


def values_unchecked(unknown: list[str]) -> str:
    return (
        "the kernel's values and the facts that rest on them, as the verifier has "
        f"no definition of {', '.join(dict.fromkeys(unknown))}"
    )


def report(cursor: Cursor, given: Premises, learned: Learned, checked: int, rest: str) -> Report:
    """`checked` counts the scores, and `rest` names what was checked beside the run itself."""
    guesses = learned.epochs * given.train
    scores = guesses + len(given.items)
    logic = f"the logic of {guesses:,} guesses and {len(learned.marks):,} marks"
    if given.start.learner == "svm":
        logic = f"the optimality conditions of {given.train:,} training examples"
    if unknown := given.spec.unknown:
        sums = f"that parts add up; {checked:,} scores from the kernel values as stated"
        return Report(
            ok=True,
            recomputed=(logic, sums, "the flat view and the totals"),
            unchecked=(values_unchecked(unknown), f"{scores - checked:,} of {scores:,} scores"),
        )
    values = values_checked(cursor)
    if checked == scores:
        return Report(
            ok=True, full=True, recomputed=(logic, f"all {scores:,} scores", values, rest)
        )
    sampled = f"{checked:,} of {scores:,} scores, with all that are shown (--full takes every one)"
    return Report(ok=True, recomputed=(logic, values, rest), sampled=(sampled,))
