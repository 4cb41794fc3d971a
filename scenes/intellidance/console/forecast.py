"""Say early when a run will be slow, why, and what would make it quick; then show its progress."""

import math
import time
from bisect import bisect_right
from collections.abc import Iterator
from itertools import chain

from intellidance.console import account
from intellidance.console.timing import Timing, timing
from intellidance.progress import meter
from intellidance.terminal import Say
from perceptron_core.choice.effort import Effort
from perceptron_core.examples import Dataset, size_of
from perceptron_core.kernels import parse_kernel
from perceptron_core.trace.events import Event, Mark, Mistake, Predict, Start
from perceptron_core.wording import counted

_WORTH_TIMING, _NOTICEABLE, _TOO_LONG = 4, 10, 600  # seconds
_SHOWN_EVERY = 0.25
_TRUST = 0.05  # once this share of the learning is done, the pace counts as much as the forecast
_UNITS = {"sequence": "token", "tree": "node", "vector": "feature"}


def forecasting(
    dataset: Dataset, start: Start, events: Iterator[Event], say: Say
) -> Iterator[Event]:
    """Pass on the learner's events; if they will be slow, with a forecast and a progress bar."""
    train, count = len(dataset.train), len(dataset.train) + len(dataset.test)
    sample = [example.item for example in dataset.train[:: train // 500 + 1]]
    if Effort(parse_kernel(start.kernel), sample).of_run(count, 2 * train) > _WORTH_TIMING:
        expected = timing(dataset, start)
        if (seconds := expected.total) > _NOTICEABLE:
            size = counted(round(sum(map(size_of, sample)) / len(sample)), _UNITS[dataset.kind])
            cause = {
                "size": f"there are {count:,} examples of about {size}",
                "length": f"examples of about {size} are slow to take apart",
                "mistakes": f"each mistake is compared with all {count:,} examples of about {size}",
                "pairs": f"the SVM compares every pair of {train:,} examples of about {size}",
            }[expected.cause]
            remedies = _remedies(expected, start, count) if seconds > _TOO_LONG else ()
            say(account.of_wait(seconds, f"to learn and verify, as {cause}", *remedies))
            yield from _metered(events, expected, train, start.epochs, say)
    yield from events


def _remedies(expected: Timing, start: Start, count: int) -> Iterator[str]:
    if start.learner == "voted":
        yield "a vote is never quick on many examples, but --learner averaged can be"
    if expected.cause in ("mistakes", "pairs"):  # the work grows with the square
        share = math.sqrt(_TOO_LONG / 2 / expected.total)
        size = max(int(count * share), 2)
        yield f"--subset {round(size, 1 - len(str(size)))} would take minutes"
    if start.kind == "sequence" and any(base.name != "ngram" for base in start.formula.bases):
        yield "ngram() is the quickest kernel"


def _metered(
    events: Iterator[Event], expected: Timing, train: int, epochs: int, say: Say
) -> Iterator[Event]:
    """Pass on events under a progress bar, up to and including the first one after training."""
    first = next(events)  # setting up says nothing of the pace
    began = shown = time.monotonic()
    with meter("Learning", say) as show:
        for event in chain([first], events):
            if not isinstance(event, Predict | Mistake | Mark):
                break
            if (now := time.monotonic()) > shown + _SHOWN_EVERY:
                share, shown = _share(expected, event.step / train, epochs), now
                # Early on, the forecast says more than the pace so far does.
                whole = (now - began + _TRUST * expected.learning) / (share + _TRUST)
                show(share, (1 - share) * whole + expected.afterwards)
            yield event
        else:
            return
    if expected.afterwards > _NOTICEABLE:
        say(account.of_wait(expected.afterwards, "more, to explain and verify what was learned"))
    yield event


def _share(expected: Timing, passes: float, epochs: int) -> float:
    """The share of learning that is done. If mistakes cause the work, most of it is early."""
    if not expected.mistakes:
        return passes / epochs
    made = bisect_right(expected.mistakes, passes) / len(expected.mistakes)
    return 0.85 * made + 0.15 * passes / epochs  # all the data converges later than a pilot does
