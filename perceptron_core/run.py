"""From labelled examples to the events of a trace."""

import math
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass

from perceptron_core.errors import InputError
from perceptron_core.examples import Dataset, Item, Label
from perceptron_core.facts import pool
from perceptron_core.facts import totals as facts
from perceptron_core.facts.flat import flat_view
from perceptron_core.kernels import Kernel, parse_kernel
from perceptron_core.learners import models, perceptron, svm
from perceptron_core.learners.options import DEFAULT_KERNELS, Learning
from perceptron_core.learners.scores import kernel_rows
from perceptron_core.trace import events as ev


@dataclass(frozen=True, kw_only=True)
class _Training:
    weights: dict[int, float]  # with the sign of the label
    scores: list[float]
    pairs: int
    marks: Sequence[ev.Mark] = ()
    epochs: int = 0
    converged: bool = True


def learn(dataset: Dataset, learning: Learning, cast: Sequence[int] = ()) -> Iterator[ev.Event]:
    """Train, test, and tell what happened. The examples whose ids are in `cast` join the pool."""
    kernel = parse_kernel(learning.kernel or DEFAULT_KERNELS[dataset.kind])
    examples, train = dataset.train + dataset.test, len(dataset.train)
    items = [example.item for example in examples]
    labels = [example.label for example in dataset.train]
    _check(dataset, cast)
    start = _start(dataset, learning, str(kernel))
    yield start
    yield from facts.examples(dataset)

    learner = _train_svm if learning.learner == "svm" else _train_perceptron
    training = yield from learner(kernel, items, labels, learning)
    if dataset.kind == "vector" and kernel.is_linear:
        yield facts.primal(training.weights, items)
    for example, score in enumerate(training.scores):
        voted = learning.learner == "voted"
        votes = models.votes(score, training.epochs * train) if voted else None
        yield ev.Score(example, score, perceptron.guess(score), votes)

    conflicts = facts.conflicts(dataset.train)
    outcome = pool.Outcome(
        examples=examples,
        first_pass=next(perceptron.passes(train, learning)),
        marks=training.marks,
        weights={example: abs(weight) for example, weight in training.weights.items()},
        scores=training.scores,
        conflict=conflicts[0] if conflicts else (),
        cost=start.cost,
    )
    chosen = pool.choose(outcome, cast)
    yield ev.Pool(tuple(chosen))
    yield from facts.comparisons(kernel, items, chosen)
    yield flat_view(dataset, chosen)
    if features := kernel.count_features(items[:train]):
        yield features

    right = [not outcome.fails(example) for example in range(len(items))]
    yield ev.End(
        converged=training.converged,
        epochs=training.epochs,
        train=train,
        test=len(dataset.test),
        mistakes=len(training.marks),
        marked=len(training.weights),
        train_correct=sum(right[:train]),
        test_correct=sum(right[train:]),
        pairs=training.pairs,
        conflicts=len(conflicts),
    )


def _train_perceptron(
    kernel: Kernel, items: Sequence[Item], labels: Sequence[Label], learning: Learning
) -> Generator[ev.Event, None, _Training]:
    rows = kernel_rows(kernel, items, items)
    verdicts = models.Verdicts(learning.learner, len(items))
    marks: list[ev.Mark] = []
    last_steps = [0] * len(labels)
    for event in perceptron.train(labels, rows, learning):
        if isinstance(event, ev.Predict):
            last_steps[event.example] = event.step
        elif isinstance(event, ev.Mark):
            marks.append(event)
            verdicts.add(event, rows(event.example))
        yield event
    steps = max(last_steps)
    if learning.learner != "perceptron":
        yield from models.hypotheses(marks, steps)
    weights = models.weights(learning.learner, marks, steps)
    yield from _supports(weights)
    return _Training(
        weights=weights,
        scores=verdicts.after(steps).tolist(),
        pairs=facts.pairs_compared(marks, last_steps),
        marks=marks,
        epochs=steps // len(labels),
        converged=not marks or marks[-1].step <= steps - len(labels),
    )


def _train_svm(
    kernel: Kernel, items: Sequence[Item], labels: Sequence[Label], learning: Learning
) -> Generator[ev.Event, None, _Training]:
    svm.check(labels)
    model = svm.solve(kernel.gram(items[: len(labels)]), labels, learning.cost)
    yield from _supports(model.weights)
    inside = sum(abs(weight) >= learning.cost for weight in model.weights.values())
    yield ev.Margin(model.bias, learning.cost, len(model.weights) - inside, inside)
    return _Training(
        weights=model.weights,
        scores=model.scores(kernel_rows(kernel, items, items), len(items)).tolist(),
        pairs=math.comb(len(labels) + 1, 2),
    )


def _supports(weights: dict[int, float]) -> Iterator[ev.Support]:
    return (ev.Support(example, abs(weight)) for example, weight in weights.items())


def _check(dataset: Dataset, cast: Sequence[int]) -> None:
    if not dataset.train:
        raise InputError("there are no training examples")
    total = len(dataset.train) + len(dataset.test)
    for example in cast:
        if not 0 <= example < total:
            raise InputError(f"the cast names example {example}; ids run from 0 to {total - 1}")


def _start(dataset: Dataset, learning: Learning, kernel: str) -> ev.Start:
    return ev.Start(
        format=ev.FORMAT,
        name=dataset.name,
        kind=dataset.kind,
        positive=dataset.positive,
        negative=dataset.negative,
        kernel=kernel,
        learner=learning.learner,
        ties=learning.ties,
        epochs=learning.epochs,
        order=learning.order,
        seed=learning.seed,
        tokens=dataset.tokens,
        features=dataset.features,
        cost=learning.cost if learning.learner == "svm" else None,
    )
