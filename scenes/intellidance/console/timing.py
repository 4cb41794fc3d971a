"""How long a run will take on this machine, from timing small parts of it."""

import math
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from perceptron_core.choice.trials import drawn
from perceptron_core.compiling import HotLoop
from perceptron_core.examples import Dataset, Item, Labelled, size_of
from perceptron_core.facts import pool
from perceptron_core.kernels import Kernel, parse_kernel
from perceptron_core.learners import perceptron
from perceptron_core.learners.gram import Gram
from perceptron_core.learners.options import Learning
from perceptron_core.learners.scores import Scores, rows_kept
from perceptron_core.trace.events import FLOOR_SAMPLE, Mark, Start

Cause = Literal["size", "mistakes", "pairs", "length"]

_MEASURABLE = 0.05  # seconds
_LONGEST_ROW = 4096
_PILOT_SECONDS, _PILOT_EXAMPLES, _FEWEST = 1.0, 1500, 16
_PILOT_TOKENS = 300_000
_EXAMPLE = 3e-4  # seconds to record and verify one, beside its kernel values
_LISTED_EXAMPLE = 1e-4  # the same with a weight vector, beside its encodings and steps
_DECIDERS = 100  # pairs that are explained beside those of a full pool
# The facts and the check repeat the learner's work about so many times.
_ENCODINGS, _STEPS, _EXPLANATIONS, _SELF_VALUES, _SUMS = 7, 3, 2.5, 3, 4


class Timing(NamedTuple):
    """In seconds."""

    learning: float
    afterwards: float  # for the facts and the check
    cause: Cause  # of most of the time
    mistakes: Sequence[float] = ()  # when a pilot run made each of its mistakes, in passes
    setting_up: float = 0.0  # before the first step

    @property
    def total(self) -> float:
        return self.setting_up + self.learning + self.afterwards


class _Pilot(NamedTuple):
    """A run on some of the training examples."""

    examples: int
    marks: list[Mark]
    encoding: float  # seconds an example
    step: float

    @property
    def passes(self) -> list[float]:
        return [mark.step / self.examples for mark in self.marks]


def timing(dataset: Dataset, start: Start) -> Timing:
    HotLoop.is_patient = False  # or loops would be timed as plain Python, and then run compiled
    kernel, examples = parse_kernel(start.kernel), drawn(dataset.train, start.seed)
    items = [example.item for example in examples[:_LONGEST_ROW]]
    count = len(examples) + len(dataset.test)
    typical = sorted(items, key=size_of)[len(items) // 2 - 1 :][:4]
    if start.learner in ("perceptron", "averaged") and kernel.coordinates(items[:200]):
        found = _with_a_weight_vector(kernel, examples, count, start, typical[0])
    else:
        found = _with_rows(kernel, examples, count, start, typical[0])
    places = min(count, pool.size(items))
    pairs = math.comb(places + 1, 2) + _DECIDERS * places / pool.SIZE
    explaining = pairs * _EXPLANATIONS * _seconds_an_explanation(kernel, typical)
    cause = "length" if explaining > found.total else found.cause
    return found._replace(afterwards=found.afterwards + explaining, cause=cause)


def _with_a_weight_vector(
    kernel: Kernel, examples: Sequence[Labelled], count: int, start: Start, typical: Item
) -> Timing:
    size = min(_PILOT_EXAMPLES, max(_FEWEST, _PILOT_TOKENS // (size_of(typical) + 1)))
    pilot = _pilot(kernel, examples[:size], start)
    passes = min(start.epochs, 2 * math.ceil(max(pilot.passes, default=0)) + 1)
    encoding, stepping = count * pilot.encoding, len(examples) * passes * pilot.step
    afterwards = _ENCODINGS * encoding + _STEPS * stepping + count * _LISTED_EXAMPLE
    return Timing(stepping, afterwards, "size", setting_up=encoding)


def _with_rows(
    kernel: Kernel, examples: Sequence[Labelled], count: int, start: Start, typical: Item
) -> Timing:
    value = _seconds_a_value(kernel, [each.item for each in examples[:_LONGEST_ROW]], typical)
    own = _least(kernel.index([typical]).diagonal)
    # A third of the examples cost a ninth of the learning.
    size = min(_PILOT_EXAMPLES, len(examples) // 3, int(math.sqrt(2 * _PILOT_SECONDS / value)))
    mistakes, marked, passes = _mistakes(kernel, examples, size, start)
    if is_svm := start.learner == "svm":
        marked = min(len(examples), 2 * marked)
    is_cached = marked <= rows_kept(count)
    again = min(count, FLOOR_SAMPLE * (1 if is_cached else 3))  # scores that are summed once more
    afterwards = marked * (again * value + _SELF_VALUES * own) + count * _EXAMPLE
    if is_svm:
        return Timing((len(examples) ** 2 / 2 + marked * count) * value, afterwards, "pairs")
    summing = _SUMS * _least(partial(Scores(count).add, np.ones(count)))
    learning = (marked if is_cached else mistakes) * count * value + mistakes * summing
    return Timing(learning, afterwards, "mistakes", passes, count * own)


def _mistakes(
    kernel: Kernel, examples: Sequence[Labelled], size: int, start: Start
) -> tuple[float, float, list[float]]:
    """The mistakes to expect, the examples marked, and the mistakes' times, from two pilot runs."""
    if size < _FEWEST:
        return len(examples) / 2, len(examples) / 2, []
    small, large = (_pilot(kernel, examples[:n], start) for n in (size // 4, size))
    growth = math.log((len(large.marks) + 1) / (len(small.marks) + 1), 4)
    # Mistakes grow with the examples where the classes overlap, and more slowly where they do not.
    times = (len(examples) / large.examples) ** min(1.0, max(0.6, growth))
    marked = len({mark.example for mark in large.marks})
    return times * len(large.marks), times * marked, large.passes


def _pilot(kernel: Kernel, examples: Sequence[Labelled], start: Start) -> _Pilot:
    learning = Learning(epochs=min(start.epochs, 20), seed=start.seed, ties=start.ties)
    gram, began = Gram(kernel, [example.item for example in examples]), time.monotonic()
    w, encoded = gram.weights(len(examples)), time.monotonic()
    events = list(perceptron.train([example.label for example in examples], w, learning))
    step = (time.monotonic() - encoded) / events[-1].step
    marks = [event for event in events if isinstance(event, Mark)]
    return _Pilot(len(examples), marks, (encoded - began) / len(examples), step)


def _seconds_a_value(kernel: Kernel, items: Sequence[Item], query: Item) -> float:
    """Times ever longer rows, until one is slow enough to measure and fills the SIMD registers."""
    size = 1
    while True:
        sample = items[:size]
        spent = _least(partial(kernel.against(sample).row, query))
        if spent > _MEASURABLE * (1 if size > 16 else 8) or size >= len(items):
            return max(spent, 1e-6) / (len(sample) + 1)  # the query is also compared with itself
        size *= 8 if size > 1 else 32


def _seconds_an_explanation(kernel: Kernel, items: Sequence[Item]) -> float:
    """Each pair is new, since kernels remember the last few. The first may load compiled code."""
    return min(_least(partial(kernel.explain, items[0], other), 1) for other in items[1:] or items)


def _least(work: Callable[[], object], times: int = 2) -> float:
    spent = []
    for _ in range(times):
        began = time.monotonic()
        work()
        spent.append(time.monotonic() - began)
    return min(spent)
