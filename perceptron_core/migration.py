"""From a verified trace of format 1 to one of today's format.

The run is kept as it was recorded. Its examples and settings give the facts that it lacks.
"""

import dataclasses
from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from perceptron_core.facts.assembly import facts
from perceptron_core.facts.restoring import restored_run
from perceptron_core.facts.wishes import Wishes
from perceptron_core.trace import events as ev
from perceptron_core.trace.record import Trace


def migrate(events: Sequence[ev.Event]) -> Iterator[ev.Event]:
    old = Trace(events)
    run = restored_run(old, "an older trace")
    # Words were what stands between spaces, with their case and punctuation.
    tokens = "exact" if old.start.tokens == "words" else old.start.tokens
    start = replace(old.start, format=ev.FORMAT, formula=run.kernel.formula, tokens=tokens)
    # Format 1 has no averaged scores.
    scores = run.scores
    if steps := old.end.epochs * old.end.train:
        verdicts = run.gram.verdicts(start.learner)
        for mark in run.marks:
            verdicts.add(mark)
        again = verdicts.events(steps, converged=old.end.converged)
        scores = [replace(score, averaged=again[score.example].averaged) for score in scores]
    dataset = dataclasses.replace(run.dataset, tokens=tokens)
    run = dataclasses.replace(run, start=start, dataset=dataset, scores=scores)
    yield start
    yield from old.examples
    yield ev.Choice("given")
    yield from takewhile(lambda event: not isinstance(event, ev.Score), events[1 + len(scores) :])
    yield from scores
    yield from facts(run, Wishes(pool=old.pool))
    yield old.end
