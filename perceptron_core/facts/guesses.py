"""Scores taken apart into the marked examples that weigh most in them."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from perceptron_core.facts.outcome import Outcome
from perceptron_core.kernels.items import Floats
from perceptron_core.trace.events import DECIDERS, Decider, Guess, Others


class Turn(NamedTuple):
    example: int
    step: int | None  # None for the final model's guess


def guesses(run: Outcome, turns: Sequence[Turn]) -> Iterator[Guess]:
    """A guess for each turn, in the same order."""
    latest = max((turn.step or math.inf for turn in turns), default=0)
    marks = [mark for mark in run.marks if mark.step < latest]
    supports = sorted(run.weights if latest == math.inf else {mark.example for mark in marks})
    examples = sorted({turn.example for turn in turns})
    values = dict(zip(examples, run.values(supports, examples).T, strict=True))
    final = np.array([run.linear_weights[support] for support in supports])
    steps = np.array([mark.step for mark in marks])
    places = np.searchsorted(supports, [mark.example for mark in marks])
    labels = np.array([mark.label for mark in marks], float)
    for turn in turns:
        made = steps < (turn.step or 0)
        weights = np.bincount(places[made], labels[made], len(supports)) if turn.step else final
        yield _guess(run, turn, supports, weights.astype(float), values[turn.example])


def _guess(
    run: Outcome, turn: Turn, supports: Sequence[int], weights: Floats, values: Floats
) -> Guess:
    pulls = weights * values
    ranked = np.argsort(-np.abs(pulls), kind="stable")[: np.count_nonzero(pulls)]
    named = ranked[:DECIDERS].copy()
    signs = np.sign(pulls[ranked])
    opposed = ranked[signs != signs[:1]]
    if len(opposed) and opposed[0] not in named:
        named[-1] = opposed[0]
    rest = np.delete(pulls, named)
    positive, negative = (
        Others(len(side), math.fsum(side)) for side in (rest[rest > 0], rest[rest < 0])
    )
    return Guess(
        *turn,
        score=run.predictions[turn.step - 1].score if turn.step else run.linear_score(turn.example),
        deciders=tuple(Decider(supports[at], weights.item(at), values.item(at)) for at in named),
        positive=positive,
        negative=negative,
        silent=int(np.count_nonzero(weights)) - len(ranked),
        bias=run.bias,
        averaged=run.start.learner == "voted" and not turn.step,
        conflict=run.is_contradicted(turn.example),
    )
