"""From a verified trace of format 1 to one of today's format.

The run is kept as it was recorded. Its examples and settings give the facts that it lacks.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from perceptron_core.errors import InputError
from perceptron_core.examples import Dataset, Labelled
from perceptron_core.facts.outcome import Outcome
from perceptron_core.facts.staging import Wishes
from perceptron_core.facts.telling import facts
from perceptron_core.kernels import parse_kernel
from perceptron_core.learners.models import Verdicts
from perceptron_core.learners.scores import kernel_rows
from perceptron_core.trace import events as ev
from perceptron_core.trace.record import Trace


def migrate(events: Sequence[ev.Event]) -> Iterator[ev.Event]:
    old = Trace(events)
    try:
        kernel = parse_kernel(old.start.kernel)
    except InputError as error:
        raise InputError(
            f"an older trace needs its kernel to be installed: {error.cause}"
        ) from None
    # Words were what stands between spaces, with their case and punctuation.
    tokens = "exact" if old.start.tokens == "words" else old.start.tokens
    start = replace(old.start, format=ev.FORMAT, formula=kernel.formula, tokens=tokens)
    examples = tuple(Labelled(each.item, each.label, each.name) for each in old.examples)
    items, train = [example.item for example in examples], old.end.train
    rows, steps = kernel_rows(kernel, items, items), old.end.epochs * train

    scores = list(old.scores.values())
    if steps:
        verdicts = Verdicts(start.learner, len(items))
        for mark in old.marks.values():
            verdicts.add(mark, rows(mark.example))
        again = verdicts.events(steps, converged=old.end.converged)
        scores = [replace(score, averaged=again[score.example].averaged) for score in scores]
    names = start.name, start.kind, start.positive, start.negative
    run = Outcome(
        start=start,
        dataset=Dataset(*names, examples[:train], examples[train:], tokens, start.features),
        kernel=kernel,
        rows=rows,
        weights={x: examples[x].label * weight for x, weight in old.weights.items()},
        scores=scores,
        predictions=old.all(ev.Predict),
        marks=list(old.marks.values()),
        bias=sum((margin.bias for margin in old.all(ev.Margin)), 0.0),
    )
    yield start
    yield from old.examples
    yield ev.Choice("given")
    yield from takewhile(lambda event: not isinstance(event, ev.Score), events[1 + len(items) :])
    yield from scores
    yield from facts(run, Wishes(pool=old.pool))
    yield old.end
