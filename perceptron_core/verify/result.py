"""The result in context: the confusion counts, the majority, the average and the linear model."""

import random
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from perceptron_core.examples import Item, Vector
from perceptron_core.trace import events as ev
from perceptron_core.verify.cursor import Cursor, require_fields
from perceptron_core.verify.definitions.base import Integers, tokens_of
from perceptron_core.verify.numbers import Floats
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
    codes: dict[Any, int] = {None: 0}  # the bias is one more feature
    signed: list[tuple[Integers, Floats]] = []  # each example times its label
    for x, (item, label) in enumerate(zip(given.items, given.labels, strict=True)):
        entries = _entries(item, features == "positions") | {None: 1}
        kept = [key for key in entries if x < train or key in codes]
        at = np.array([codes.setdefault(key, len(codes)) for key in kept], np.intp)
        signed.append((at, label * np.array([entries[key] for key in kept], float)))

    chance, weights = random.Random(given.start.seed), np.zeros(len(codes))
    marks, steps_before = [0] * train, [0] * train  # each example's mistakes, and their steps
    epochs, wrong = 0, 1
    while wrong and epochs < ev.linear_passes(train):
        draws = [chance.random() for _ in range(train)]
        wrong = 0
        for step, x in enumerate(sorted(range(train), key=draws.__getitem__), epochs * train):
            at, values = signed[x]
            held = weights.take(at)
            margin = held.dot(values)
            if not (margin > 0 and margin > ev.TIE * abs(held).dot(abs(values))):
                weights[at] = held + values
                marks[x], steps_before[x], wrong = marks[x] + 1, steps_before[x] + step, wrong + 1
        epochs += 1

    total = np.zeros((2, len(weights)))  # the hypotheses added up, and their terms' sizes
    for x in filter(marks.__getitem__, range(train)):
        (at, values), lived = signed[x], marks[x] * epochs * train - steps_before[x]
        total[:, at] += lived * np.array([values, abs(values)])
    scores = (
        label * total[0, at].dot(values) - ev.TIE * total[1, at].dot(abs(values))
        for (at, values), label in zip(signed, given.labels, strict=True)
    )
    train_correct, test_correct = _right(given, scores)
    require_fields(said, count=len(codes) - 1, epochs=epochs, converged=not wrong)
    require_fields(said, train_correct=train_correct, test_correct=test_correct)


def _entries(item: Item, by_position: bool) -> dict[Any, float]:
    if isinstance(item, Vector):
        return item.entries()
    entries: dict[Any, float] = {}
    for at, token in enumerate(tokens_of(item)):
        key = (at, token) if by_position else token
        entries[key] = entries.get(key, 0) + 1
    return entries
