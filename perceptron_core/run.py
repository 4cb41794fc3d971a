"""From labelled examples to the events of a trace."""

import math
from collections.abc import Collection, Generator, Iterator, Sequence
from dataclasses import dataclass

from perceptron_core.choice.choosing import choose
from perceptron_core.errors import InputError
from perceptron_core.examples import Dataset, Item, Label
from perceptron_core.facts import totals, written
from perceptron_core.facts.assembly import facts
from perceptron_core.facts.outcome import Outcome
from perceptron_core.facts.wishes import Wishes
from perceptron_core.kernels import Kernel
from perceptron_core.learners import models, perceptron, svm
from perceptron_core.learners.gram import Gram
from perceptron_core.learners.options import Learning
from perceptron_core.trace import events as ev


@dataclass(frozen=True, kw_only=True)
class _Training:
    weights: dict[int, float]  # with the sign of the label
    scores: list[ev.Score]
    pairs: int
    predictions: Sequence[ev.Predict] = ()
    marks: Sequence[ev.Mark] = ()
    epochs: int = 0
    converged: bool = True
    bias: float = 0.0


def learn(
    dataset: Dataset,
    learning: Learning,
    cast: Sequence[int] = (),
    pair: tuple[int, int] | None = None,
    *,
    steps: Sequence[int] = (),
    exclude: Collection[int] = (),
) -> Iterator[ev.Event]:
    """Train and test, and yield the events of the run's trace.

    The ids in `cast` and `pair` are sure to be staged, and so is the first turn of each in `steps`.
    Those in `exclude` never are, though they are learned from and counted like any other.
    """
    items, train = dataset.items, len(dataset.train)
    labels = [example.label for example in dataset.train]
    if not dataset.train:
        raise InputError("there are no training examples")
    wishes, excluded = Wishes(cast, pair, steps), frozenset(exclude)
    wishes.check(dataset, excluded)
    if is_svm := learning.learner == "svm":
        svm.check(labels)
    kernel, choice = choose(dataset, learning)
    start = _start(dataset, learning, kernel)
    yield start
    yield from written.examples(dataset)
    yield choice

    gram = Gram(kernel, items)
    if is_svm:
        training = yield from _train_svm(kernel, gram, items, labels, learning)
    else:
        training = yield from _train_perceptron(gram, labels, learning)
    if dataset.kind == "vector" and kernel.is_linear:
        yield totals.primal(training.weights, items)
    yield from training.scores

    run = Outcome(
        start=start,
        dataset=dataset,
        kernel=kernel,
        gram=gram,
        weights=training.weights,
        scores=training.scores,
        predictions=training.predictions,
        marks=training.marks,
        bias=training.bias,
        excluded=excluded,
    )
    yield from facts(run, wishes)
    right = [not run.fails(example) for example in range(len(items))]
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
        conflicts=len(run.conflicts),
    )


def _train_perceptron(
    gram: Gram, labels: Sequence[Label], learning: Learning
) -> Generator[ev.Event, None, _Training]:
    verdicts = gram.verdicts(learning.learner)
    marks: list[ev.Mark] = []
    predictions: list[ev.Predict] = []
    for event in perceptron.train(labels, gram.weights(len(labels)), learning):
        if isinstance(event, ev.Predict):
            predictions.append(event)
        elif isinstance(event, ev.Mark):
            marks.append(event)
            verdicts.add(event)
        yield event
    steps = len(predictions)
    if learning.learner != "perceptron":
        yield from models.hypotheses(marks, steps)
    weights = models.weights(learning.learner, marks, steps)
    yield from _supports(weights)
    converged = not marks or marks[-1].step <= steps - len(labels)
    return _Training(
        weights=weights,
        scores=verdicts.events(steps, converged=converged),
        pairs=totals.pairs_compared(marks, predictions[-len(labels) :]),
        predictions=predictions,
        marks=marks,
        epochs=steps // len(labels),
        converged=converged,
    )


def _train_svm(
    kernel: Kernel, gram: Gram, items: Sequence[Item], labels: Sequence[Label], learning: Learning
) -> Generator[ev.Event, None, _Training]:
    model = svm.solve(kernel.gram(items[: len(labels)]), labels, learning.cost)
    yield from _supports(model.weights)
    inside = sum(abs(weight) >= learning.cost for weight in model.weights.values())
    yield ev.Margin(model.bias, learning.cost, len(model.weights) - inside, inside)
    scores = enumerate(model.scores(gram.rows, len(items)).tolist())
    return _Training(
        weights=model.weights,
        scores=[ev.Score(example, score, perceptron.guess(score)) for example, score in scores],
        pairs=math.comb(len(labels) + 1, 2),
        bias=model.bias,
    )


def _supports(weights: dict[int, float]) -> Iterator[ev.Support]:
    return (ev.Support(example, abs(weight)) for example, weight in weights.items())


def _start(dataset: Dataset, learning: Learning, kernel: Kernel) -> ev.Start:
    return ev.Start(
        format=ev.FORMAT,
        name=dataset.name,
        kind=dataset.kind,
        positive=dataset.positive,
        negative=dataset.negative,
        kernel=str(kernel),
        learner=learning.learner,
        ties=learning.ties,
        epochs=learning.epochs,
        order=learning.order,
        seed=learning.seed,
        tokens=dataset.tokens,
        features=dataset.features,
        cost=learning.cost if learning.learner == "svm" else None,
        formula=kernel.formula,
        columns=dataset.columns,
        label_column=dataset.label_column,
    )
