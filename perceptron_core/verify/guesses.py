"""Each staged guess: its deciders, and what the other marked examples add."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Sequence

import numpy as np

from perceptron_core.trace.events import DECIDERS, Compare, Guess, Predict, Score
from perceptron_core.verify.cursor import Cursor, require, require_fields
from perceptron_core.verify.numbers import TINY, TOLERANCE, require_close
from perceptron_core.verify.perceptrons import Learned
from perceptron_core.verify.premises import Premises
from perceptron_core.verify.tally import Tally, Terms


def check_guesses(
    cursor: Cursor,
    given: Premises,
    learned: Learned,
    tally: Tally,
    turns: Sequence[tuple[int, int | None]],
    excluded: Container[int],
) -> list[Guess]:
    predictions, scores = cursor.all(Predict), cursor.all(Score)
    stated = {(pair.a, pair.b): pair.value for pair in cursor.all(Compare)}
    steps, final_weights = [mark.step for mark in learned.marks], learned.linear_weights(given)
    guesses: list[Guess] = []
    for example, step in turns:
        said = cursor.take(Guess, example=example, step=step)
        require(0 <= example < len(given.items), "there is no such example")
        require((example, step) not in {(g.example, g.step) for g in guesses}, "it is repeated")
        if step is None:
            averaged, final = given.start.learner == "voted", scores[example]
            require_fields(said, score=final.averaged if averaged else final.score)
            require_fields(said, bias=learned.bias, averaged=averaged)
            weights = final_weights
        else:
            in_order = not guesses or (guesses[-1].step or math.inf) < step
            require(in_order and 1 <= step <= len(predictions), "its step is out of order")
            made = predictions[step - 1]
            require_fields(said, example=made.example, score=made.score, bias=0, averaged=False)
            weights = defaultdict(float)
            for mark in learned.marks[: bisect_left(steps, step)]:
                weights[mark.example] += mark.label
        require_fields(said, conflict=given.is_contradicted(example))
        _check_sum(said, weights)
        if given.spec.unknown:
            largest = max((abs(decider.value) for decider in said.deciders), default=0)
            for decider in (each for each in said.deciders if each.example not in excluded):
                pair = min(example, decider.example), max(example, decider.example)
                require_close("a value", stated.get(pair), decider.value, largest)
        else:
            _check_pulls(said, weights, tally.values(list(weights), example))
        guesses.append(said)
    return guesses


def _check_sum(said: Guess, weights: dict[int, float]) -> None:
    """What can be checked with no kernel value."""
    named = [decider.example for decider in said.deciders]
    require(len(set(named)) == len(named), "it names a decider twice")
    for decider in said.deciders:
        require(decider.example in weights, f"example {decider.example} is not marked by then")
        truth = weights[decider.example]
        require_close("a weight", decider.weight, truth, abs(truth))
        require(decider.pull, "a decider does not pull")
    others = said.positive.count, said.negative.count, said.silent
    is_everyone = min(others) >= 0 and len(named) + sum(others) == len(weights)
    require(is_everyone, f"it should account for {len(weights)} marked examples")
    require(len(named) == min(DECIDERS, len(weights) - said.silent), "it names too few or too many")
    pulls = [decider.pull for decider in said.deciders]
    require(pulls == sorted(pulls, key=abs, reverse=True), "its deciders are out of order")
    terms = [said.bias, *pulls, said.positive.total, said.negative.total]
    require_close("score", said.score, sum(terms), sum(map(abs, terms)))


def _check_pulls(said: Guess, weights: dict[int, float], terms: Terms) -> None:
    places = {example: place for place, example in enumerate(weights)}
    values, _, sizes = terms
    for decider in said.deciders:
        place = places[decider.example]
        require_close("a value", decider.value, values[place], sizes[place])
    named = [places[decider.example] for decider in said.deciders]
    signed = np.array([*weights.values()], float)
    pulls, sizes = np.delete(signed * values, named), np.delete(np.abs(signed) * sizes, named)
    # Where rounding could make a pull 0, it may be counted on any side.
    slack = TOLERANCE * sizes + TINY * 1e10
    shown = [decider.pull for decider in said.deciders]
    for sign, others in (1, said.positive), (-1, said.negative):
        side = sign * pulls
        sure = np.count_nonzero(side > slack)
        possible = np.count_nonzero((side > -slack) & (sizes > 0))
        require(sure <= others.count <= possible, f"{sure} others pull one way, not {others.count}")
        require_close("a total", others.total, pulls[side > 0].sum(), sizes.sum() + TINY * 1e20)
        if (strongest := (side - slack).max(initial=0)) > 0:
            require(_outweigh(shown, sign, strongest), "it leaves out a stronger pull")


def _outweigh(shown: Sequence[float], sign: int, pull: float) -> bool:
    """Whether the deciders are all as strong as a pull of this sign that was left out.

    The last is exempt if it is listed only as the strongest of the other sign.
    """
    if not any(sign * each > 0 for each in shown):
        return False
    stands_alone = all(sign * each > 0 for each in shown[:-1]) and sign * shown[-1] < 0
    return all(abs(each) >= pull for each in (shown[:-1] if stands_alone else shown))
