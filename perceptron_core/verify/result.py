"""The result in context: the confusion counts, the majority, the average and the linear model."""

import random
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import starmap

import numpy as np

from perceptron_core.trace import events as ev
from perceptron_core.verify.cursor import Cursor, require_fields
from perceptron_core.verify.definitions.base import plain_features, tokens_of
from perceptron_core.verify.definitions.matrices import of_runs, with_constant
from perceptron_core.verify.perceptrons import Learned
from perceptron_core.verify.premises import Premises


def check_result(cursor: Cursor, given: Premises, learned: Learned) -> None:
    scores, labels, train = cursor.all(ev.Score), given.labels, given.train
    majority = 1 if 2 * labels[:train].count(1) > train else -1
    outcomes = [(label, said.guess) for label, said in zip(labels, scores, strict=False)]
    averaged = None
    if given.start.learner == "perceptron" and not learned.converged:
        averaged = _right(given, (said.averaged or 0 for said in scores))
    said = cursor.take(
        ev.Result,
        majority=majority,
        majority_correct=sum(label == majority for label in labels[train:]),
        train=_confusion(outcomes[:train]),
        test=_confusion(outcomes[train:]),
        averaged=averaged,
    )
    _check_linear(said.linear, given)


def _confusion(outcomes: Sequence[tuple[int, int]]) -> ev.Confusion:
    return ev.Confusion(*(outcomes.count((label, guess)) for label in (1, -1) for guess in (1, -1)))


def _right(given: Premises, scores: Iterable[float]) -> tuple[int, int]:
    right = [bool(score > 0) == (y == 1) for y, score in zip(given.labels, scores, strict=False)]
    return sum(right[: given.train]), sum(right[given.train :])


def _check_linear(said: ev.LinearModel, given: Premises) -> None:
    train, features = given.train, "columns" if given.start.kind == "vector" else "words"
    if given.start.tokens == "chars":
        aligned = len({len(tokens_of(item)) for item in given.items[:train]}) == 1
        features = "positions" if aligned else "characters"
    require_fields(said, features=features)
    if features == "positions":
        pair = cache(lambda at, token: (at, token))  # one object for each, however many examples
        places = [[*starmap(pair, enumerate(tokens_of(item)))] for item in given.items]
        plain = next(of_runs(places, range(1, 2)))
    else:
        plain = plain_features(given.items)
    rows, labels = with_constant(plain.matrix, 1), np.array(given.labels)  # the bias is a feature
    rows.data *= np.repeat(labels, np.diff(rows.indptr))  # each example times its label
    starts, columns = rows.indptr.tolist(), rows.indices.astype(np.intp)

    chance, weights = random.Random(given.start.seed), np.zeros(rows.shape[1])
    marks, steps_before = [0] * train, [0] * train  # each example's mistakes, and their steps
    epochs, wrong = 0, 1
    while wrong and epochs < ev.linear_passes(train):
        draws = [chance.random() for _ in range(train)]
        wrong = 0
        for step, x in enumerate(sorted(range(train), key=draws.__getitem__), epochs * train):
            at, values = columns[starts[x] : starts[x + 1]], rows.data[starts[x] : starts[x + 1]]
            held = weights.take(at)
            margin = held.dot(values)
            if not (margin > 0 and margin > ev.TIE * abs(held).dot(abs(values))):
                weights[at] = held + values
                marks[x], steps_before[x], wrong = marks[x] + 1, steps_before[x] + step, wrong + 1
        epochs += 1

    lived = np.zeros(len(labels))  # in how many hypotheses each example is, all its marks counted
    lived[:train] = np.array(marks) * epochs * train - steps_before
    scores = labels * (rows @ (lived @ rows)) - ev.TIE * (abs(rows) @ (lived @ abs(rows)))
    train_correct, test_correct = _right(given, scores.tolist())
    count = np.count_nonzero(np.bincount(columns[: starts[train]])) - 1
    require_fields(said, count=count, epochs=epochs, converged=not wrong)
    require_fields(said, train_correct=train_correct, test_correct=test_correct)
