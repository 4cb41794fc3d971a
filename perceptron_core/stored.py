"""Verified traces in the current format. A film is made from nothing else."""

from collections.abc import Sequence
from pathlib import Path

from perceptron_core.errors import InputError, WorkError
from perceptron_core.examples import Item
from perceptron_core.kernels import Kernel
from perceptron_core.migration import migrate
from perceptron_core.pair import record_pair
from perceptron_core.tokens import Tokenizer
from perceptron_core.trace.events import FORMAT, Event, Start
from perceptron_core.trace.io import read_events
from perceptron_core.trace.record import PairTrace
from perceptron_core.trace.reranking import RerankStart
from perceptron_core.verify import Report, verify


def open_trace(path: Path | str, full: bool = False) -> tuple[Report, list[Event]]:
    """Verify a stored run of any format. If it passes, also give its events in the current one."""
    report = verify(path, full)
    if not report.ok:
        return report, []
    events = list(read_events(path))
    if not isinstance(start := events[0], Start | RerankStart):
        raise InputError("this is the record of two examples, and not of a run", path)
    if start.format < FORMAT:
        events = list(migrate(events))
        checked(events, f"what was derived from {path}")
    return report, events


def checked(events: Sequence[Event], name: str) -> Report:
    """Verify events that this program has just made. A failure is a bug, so it raises."""
    report = verify(events)
    if not report.ok:
        raise WorkError(f"{name} fails its check at line {report.line}: {report.problem}")
    return report


def verified_pair(
    kernel: Kernel,
    a: Item,
    b: Item,
    written: tuple[str | None, str | None] = (None, None),
    tokens: Tokenizer | None = None,
) -> PairTrace:
    """The record of two examples under a kernel; see `record_pair`."""
    checked(events := record_pair(kernel, a, b, written, tokens), "the comparison")
    return PairTrace(events)
