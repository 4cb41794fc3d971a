"""Rebuilding a finished run from its trace, so that more facts can be worked out from it."""

from perceptron_core.errors import InputError
from perceptron_core.examples import Dataset, Labelled
from perceptron_core.facts.outcome import Outcome
from perceptron_core.kernels import parse_kernel
from perceptron_core.learners.gram import Gram
from perceptron_core.trace import events as ev
from perceptron_core.trace.record import Trace


def dataset_of(trace: Trace) -> Dataset:
    start, train = trace.start, trace.end.train
    examples = tuple(Labelled(trace.item(x.id), x.label, x.name) for x in trace.examples)
    names = start.name, start.kind, start.positive, start.negative
    return Dataset(*names, examples[:train], examples[train:], start.tokens, start.features)


def restored_run(trace: Trace, purpose: str) -> Outcome:
    """`purpose` names what needs the kernel, for the user who has not installed it."""
    try:
        kernel = parse_kernel(trace.start.kernel)
    except InputError as error:
        raise InputError(f"{purpose} needs its kernel to be installed: {error.cause}") from None
    dataset = dataset_of(trace)
    return Outcome(
        start=trace.start,
        dataset=dataset,
        kernel=kernel,
        gram=Gram(kernel, dataset.items),
        weights={x: trace.examples[x].label * weight for x, weight in trace.weights.items()},
        scores=list(trace.scores.values()),
        predictions=trace.all(ev.Predict),
        marks=list(trace.marks.values()),
        bias=sum((margin.bias for margin in trace.all(ev.Margin)), 0.0),
        excluded=trace.excluded,
    )
