"""The final model in a few numbers."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from perceptron_core.examples import Item, Label, Vector
from perceptron_core.facts.baseline import linear_model
from perceptron_core.facts.outcome import Outcome
from perceptron_core.trace.events import Confusion, Mark, Predict, Primal, Result


def result(run: Outcome) -> Result:
    training, tests = range(run.train), range(run.train, len(run.items))
    majority: Label = 1 if sum(run.labels[: run.train]) > 0 else -1

    def confusion(examples: range) -> Confusion:
        counts = Counter((run.labels[x], run.scores[x].guess) for x in examples)
        return Confusion(counts[1, 1], counts[1, -1], counts[-1, 1], counts[-1, -1])

    def averaged(examples: range) -> int:
        return sum(((run.scores[x].averaged or 0) > 0) == (run.labels[x] > 0) for x in examples)

    would_average = run.start.learner == "perceptron" and run.scores[0].averaged is not None
    return Result(
        majority=majority,
        majority_correct=run.labels[run.train :].count(majority),
        train=confusion(training),
        test=confusion(tests),
        linear=linear_model(run),
        averaged=(averaged(training), averaged(tests)) if would_average else None,
    )


def primal(weights: dict[int, float], items: Sequence[Item]) -> Primal:
    """The weight vector written out. It is sparse if the supports are."""
    terms: dict[int, list[float]] = defaultdict(list)
    for support, weight in weights.items():
        if isinstance(vector := items[support], Vector):
            for index, value in vector.entries().items():
                terms[index].append(weight * value)
    indices = tuple(sorted(terms))
    values = tuple(math.fsum(terms[index]) for index in indices)
    return Primal(Vector(values, None if indices == tuple(range(len(indices))) else indices))


def pairs_compared(marks: Sequence[Mark], last_pass: Sequence[Predict]) -> int:
    """The distinct pairs in which one example was guessed at after the other had been marked."""
    last_steps = {each.example: each.step for each in last_pass}
    first = {mark.example: mark.step for mark in marks if mark.count == 1}
    unmarked = [step for example, step in last_steps.items() if example not in first]
    with_unmarked = int(np.searchsorted(list(first.values()), unmarked).sum())
    with_themselves = sum(last_steps[example] > step for example, step in first.items())
    return math.comb(len(first), 2) + with_themselves + with_unmarked
