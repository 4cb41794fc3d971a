"""Say early when learning will be slow, and what would make it quick."""

import math
import time
from collections.abc import Iterator, Sequence
from functools import partial
from timeit import repeat

from intellidance.console import account
from intellidance.terminal import Say
from perceptron_core.examples import Item
from perceptron_core.facts import pool
from perceptron_core.kernels import Kernel, parse_kernel
from perceptron_core.trace.events import Event, Mark, Predict, Start

_PATIENCE = 2  # seconds of training before its pace is judged
_NOTICEABLE, _TOO_LONG = 30, 600  # seconds
_MEASURABLE = 0.1  # seconds
_LONGEST_ROW = 4096
_STAGING = 4  # a staged pair is explained and checked, which costs about so many kernel values
_FEWEST_MARKS = 10


def forecasting(
    start: Start, events: Iterator[Event], items: Sequence[Item], train: int, say: Say
) -> Iterator[Event]:
    """Pass the events on. Slow values show before training, and many mistakes during it."""
    each = _seconds_a_value(parse_kernel(start.kernel), items)
    rows = train if start.learner == "svm" else min(train, _FEWEST_MARKS)
    staged = math.comb(min(len(items), pool.size(items)) + 1, 2)
    if (least := each * (rows * len(items) + _STAGING * staged)) > _NOTICEABLE:
        say(account.of_wait("comparing these examples takes {} or more", least, _few(items, least)))
    for event in events:  # the first mark also pays for encoding the examples
        yield event
        if isinstance(event, Mark):
            yield from _paced(events, event.step, train * start.epochs, items, say)


def _paced(
    events: Iterator[Event], done: int, steps: int, items: Sequence[Item], say: Say
) -> Iterator[Event]:
    """Mistakes grow rarer, so the early pace gives an upper bound."""
    began = time.monotonic()
    for event in events:
        yield event
        if isinstance(event, Predict) and (spent := time.monotonic() - began) > _PATIENCE:
            most = spent * (steps - event.step) / (event.step - done)
            say(account.of_wait("training takes {} more at most", most, _few(items, most)))
            break
    yield from events


def _seconds_a_value(kernel: Kernel, items: Sequence[Item]) -> float:
    """From ever longer rows of kernel values, until one can be timed."""
    size = 1
    while True:
        sample = items[:: max(len(items) // size, 1)][:size]
        row = partial(kernel.against(sample).row, items[len(items) // 2])
        # The first timing may be of compiled code being loaded.
        spent = min(repeat(row, timer=time.process_time, repeat=2, number=1))
        if spent > _MEASURABLE or size >= min(len(items), _LONGEST_ROW):
            return spent / (len(sample) + 1)  # the example is also compared with itself
        size *= 8


def _few(items: Sequence[Item], seconds: float) -> int | None:
    """A round number of examples that would take minutes: the work grows with its square."""
    if seconds < _TOO_LONG:
        return None
    size = max(int(len(items) * math.sqrt(_TOO_LONG / 2 / seconds)), 2)
    return round(size, 1 - len(str(size)))
