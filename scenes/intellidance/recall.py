"""A verified run in the cache, so that a change of words or looks need not learn it again.

The examples are taken from the data each time. The cache holds the text of only those few who
may be staged, as its clips and speech do.
"""

import re
from collections.abc import Sequence
from dataclasses import fields
from functools import cache
from importlib.metadata import version
from pathlib import Path

import msgspec

import perceptron_core
from intellidance.storage.store import Store, digest
from perceptron_core.examples import Dataset
from perceptron_core.facts import written
from perceptron_core.kernels.kernel import KERNELS
from perceptron_core.learners.options import Learning
from perceptron_core.stored import checked
from perceptron_core.trace.events import Event, Start
from perceptron_core.verify import Report

_LIBRARIES = "numba", "numpy", "regex", "scikit-learn", "scipy"


class _Entry(msgspec.Struct):
    start: Start
    after_the_examples: list[Event]
    report: Report


class Recall:
    """Looks one run up in the store, and keeps it there. Without a store it keeps nothing."""

    def __init__(self, store: Store | None) -> None:
        self._store, self._key, self._examples = store, "", 0
        self._report: Report | None = None

    def events(self, dataset: Dataset, learning: Learning, *wishes: object) -> list[Event]:
        """The events of an earlier run on the same examples with the same options, or none."""
        if not self._store:
            return []
        options = [getattr(learning, field.name) for field in fields(Learning)]
        self._key = digest("run", _recipe(), dataset, list(map(str, options)), wishes)
        self._examples = len(dataset.train) + len(dataset.test)
        if (kept := self._store.get(self._key)) is None:
            return []
        entry = msgspec.json.decode(kept, type=_Entry)
        self._report = entry.report
        return [entry.start, *written.examples(dataset), *entry.after_the_examples]

    def checked(self, events: Sequence[Event]) -> Report:
        """The report on the run. A new one is verified now, and kept only if it passes."""
        if self._report:
            return self._report
        report, start = checked(events, "the new trace"), events[0]
        if self._store and self._key and isinstance(start, Start) and _is_built_in(start.kernel):
            entry = _Entry(start, list(events[1 + self._examples :]), report)
            self._store.put(self._key, msgspec.json.encode(entry))
        return report


def _is_built_in(spec: str) -> bool:
    """A user's own kernel may change with no change to its spec."""
    kinds = (KERNELS[name] for name in re.findall(r"\w+", spec) if name in KERNELS)
    return all(kind.__module__.startswith("perceptron_core.") for kind in kinds)


@cache
def _recipe() -> str:
    """Changes when the code that learns or verifies does."""
    modules = [*sorted(Path(perceptron_core.__path__[0]).rglob("*.py")), Path(__file__)]
    return digest([path.read_bytes() for path in modules], list(map(version, _LIBRARIES)))
