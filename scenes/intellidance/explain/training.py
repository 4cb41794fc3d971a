"""How training went, pass by pass, and the weight vector where it can be written out."""

from itertools import filterfalse, islice
from typing import NamedTuple

from intellidance.explain.numbers import places_for, rounded, written
from intellidance.explain.run import Run
from perceptron_core.trace.events import Primal

_PASSES, _WEIGHTS = 10, 5


class Pass(NamedTuple):
    number: int
    mistakes: int
    share: float  # of the most in any pass

    @property
    def ink(self) -> str:
        return "wrong" if self.mistakes else "right"


def spaced(last: int, most: int) -> set[int]:
    """Evenly from 1 to the last, with both."""
    return {round(1 + n * (last - 1) / (most - 1)) for n in range(most)}


def sampled_passes(run: Run, most: int = _PASSES) -> list[Pass]:
    counts = run.mistakes_by_pass
    numbers = sorted(spaced(len(counts), most))
    return [Pass(n, counts[n], counts[n] / (max(counts.values()) or 1)) for n in numbers]


def outcome(run: Run) -> str:
    return "flawless" if not run.end.mistakes else "converged" if run.end.converged else "stopped"


class Weight(NamedTuple):
    name: str
    weight: str
    side: int
    share: float


def weight_entries(run: Run) -> list[Weight]:
    """The largest few; none unless the kernel is linear on vectors."""
    weights = {i: w for p in run.trace.all(Primal) for i, w in p.weights.entries().items() if w}
    ranked = sorted(weights, key=lambda index: -abs(weights[index]))
    largest = list(islice(filterfalse(run.trace.withholds, ranked), _WEIGHTS))
    top = max(map(abs, weights.values()), default=1)
    return [
        Weight(
            run.names.feature(index),
            written(rounded(weights[index], places_for([top])), True),
            1 if weights[index] > 0 else -1,
            abs(weights[index]) / top,
        )
        for index in largest
    ]
