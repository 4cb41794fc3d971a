"""The facts that follow the final scores in a trace, in their order."""

from collections.abc import Iterator

from perceptron_core.examples import is_plane
from perceptron_core.facts.flat import flat_view
from perceptron_core.facts.floor import floor_events
from perceptron_core.facts.heaviest import heaviest
from perceptron_core.facts.outcome import Outcome
from perceptron_core.facts.staging import Staging
from perceptron_core.facts.totals import result
from perceptron_core.facts.wishes import Wishes
from perceptron_core.trace.events import Event


def facts(run: Outcome, wishes: Wishes) -> Iterator[Event]:
    plane = is_plane(run.dataset)
    staging = Staging(run, wishes, plane=plane)
    yield from staging.events()
    flat, points = flat_view(run.dataset, staging.pool, run.excluded)
    yield flat
    yield from floor_events(run, flat, points, staging.staged, staging.guesses, plane=plane)
    if features := run.kernel.count_features(run.items[: run.train]):
        yield features
    yield from heaviest(run)
    yield result(run)
