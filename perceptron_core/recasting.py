"""Applying a lesson's wishes to a stored trace, within the facts that it already has."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from perceptron_core.errors import InputError
from perceptron_core.facts.heaviest import heaviest
from perceptron_core.facts.restoring import dataset_of, restored_run
from perceptron_core.facts.wishes import Wishes
from perceptron_core.trace.events import Event, Pool
from perceptron_core.trace.record import Trace
from perceptron_core.wording import listed

_ADVICE = "start again from the data"


def recast(events: Sequence[Event], wishes: Wishes, exclude: Collection[int]) -> Trace:
    """The trace with `exclude` excluded too, and any wished-for steps in place of its own."""
    trace = Trace(events)
    excluded = trace.excluded.union(exclude)
    wishes.check(dataset_of(trace), excluded)
    _check_kept(trace, wishes, excluded)
    if not (exclude or wishes.steps):
        return trace
    firsts = {guess.example: guess.step for guess in reversed(trace.steps) if guess.step}
    steps = sorted({firsts[example] for example in wishes.steps}) or [
        step for step in trace.asked_steps if trace.predict(step).example not in excluded
    ]
    changes = {"steps": tuple(steps), "excluded": tuple(sorted(excluded))}
    trace = Trace(replace(e, **changes) if isinstance(e, Pool) else e for e in events)
    if exclude and trace.heaviest:
        trace.heaviest = heaviest(restored_run(trace, "excluding from a stored trace"))
    return trace


def _check_kept(trace: Trace, wishes: Wishes, excluded: Collection[int]) -> None:
    pool = [example for example in trace.pool if example not in excluded]
    turns = sorted({guess.example for guess in trace.steps}.difference(excluded))
    for wanted, kept, what in (
        ((*wishes.cast, *(wishes.pair or ())), pool, "comparisons"),
        (wishes.steps, turns, "learning turn"),
    ):
        if absent := [trace.examples[example].name for example in wanted if example not in kept]:
            others = listed((trace.examples[example].name for example in kept), 40)
            choice = f", or choose from {others}" * bool(kept)
            raise InputError(f"the trace keeps no {what} for {absent[0]}; {_ADVICE}{choice}")
    before, after = (
        {trace.examples[x].label for x in some if x < trace.end.train}
        for some in (trace.pool, pool)
    )
    if before != after:
        raise InputError(f"exclude leaves none of one class that the trace can show; {_ADVICE}")
