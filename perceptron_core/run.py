"""From labelled examples to the events of a trace."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass

from perceptron_core.errors import InputError
from perceptron_core.examples import Dataset, Label
from perceptron_core.kernels import parse_kernel
from perceptron_core.learners import models, perceptron, svm
from perceptron_core.learners.options import DEFAULT_KERNELS, Learning
from perceptron_core.learners.scores import Rows, cached
from perceptron_core.trace import events as ev
from perceptron_core.trace import facts, pool
from perceptron_core.trace.flat import flat_view


@dataclass(frozen=True)
class _Training:
    model: models.Model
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
    yield _start(dataset, learning, str(kernel))
    yield from facts.examples(dataset)

    is_svm = learning.learner == "svm"
    if is_svm:
        svm.check(labels)
    against = kernel.against(items)
    rows = cached(lambda example: against.row(items[example]), len(items))
    if is_svm:
        solution = svm.solve(kernel.gram(items[:train]), labels, learning.cost)
        training = _Training(solution, pairs=train * (train + 1) // 2)
    else:
        training = yield from _train_perceptron(labels, rows, learning)

    model = training.model
    weights = {example: abs(weight) for example, weight in model.weights.items()}
    yield from (ev.Support(example, weight) for example, weight in weights.items())
    if is_svm:
        inside = sum(weight >= learning.cost for weight in weights.values())
        yield ev.Margin(model.bias, learning.cost, len(weights) - inside, inside)
    if dataset.kind == "vector" and kernel.is_linear:
        yield facts.primal(model.weights, items)

    scores: list[float] = model.scores(rows, len(items)).tolist()
    for example, score in enumerate(scores):
        votes = model.votes(score) if isinstance(model, models.Voters) else None
        yield ev.Score(example, score, perceptron.guess(score), votes)

    conflicts = facts.conflicts(dataset.train)
    outcome = pool.Outcome(
        examples=examples,
        first_pass=next(perceptron.passes(train, learning)),
        marks=training.marks,
        weights=weights,
        scores=scores,
        conflict=conflicts[0] if conflicts else (),
        cost=learning.cost if is_svm else None,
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
        marked=len(weights),
        train_correct=sum(right[:train]),
        test_correct=sum(right[train:]),
        pairs=training.pairs,
        conflicts=len(conflicts),
    )


def _train_perceptron(
    labels: Sequence[Label], rows: Rows, learning: Learning
) -> Generator[ev.Event, None, _Training]:
    marks: list[ev.Mark] = []
    last_steps = [0] * len(labels)
    for event in perceptron.train(labels, rows, learning):
        if isinstance(event, ev.Predict):
            last_steps[event.example] = event.step
        elif isinstance(event, ev.Mark):
            marks.append(event)
        yield event
    steps = max(last_steps)
    if learning.learner != "perceptron":
        yield from models.hypotheses(marks, steps)
    return _Training(
        model=models.from_marks(learning.learner, marks, steps),
        pairs=facts.pairs_compared(marks, last_steps),
        marks=marks,
        epochs=steps // len(labels),
        converged=not marks or marks[-1].step <= steps - len(labels),
    )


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
