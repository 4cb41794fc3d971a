"""Walk through a trace's events in order, and stop at the first that is wrong."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from reprlib import repr as brief
from typing import Any, TypeVar

import msgspec

from perceptron_core.trace.events import Event
from perceptron_core.trace.io import DamagedLine, read_events

E = TypeVar("E", bound=Event)


class Wrong(Exception):
    """Something in the trace is untrue: at `line`, or else in the event taken last."""

    def __init__(self, problem: str, line: int | None = None) -> None:
        self.problem, self.line = problem, line


def require(holds: object, problem: str) -> None:
    if not holds:
        raise Wrong(problem)


def require_fields(claim: msgspec.Struct, **truths: object) -> None:
    for name, truth in truths.items():
        if (stated := getattr(claim, name)) != truth:
            raise Wrong(f"{name} is {brief(stated)} but should be {brief(truth)}")


def name_of(kind: type[msgspec.Struct]) -> str:
    return str(kind.__struct_config__.tag)


class Cursor:
    def __init__(self, source: Path | str | Iterable[Event]) -> None:
        self.events: list[Event] = []
        self.line = 0  # of the event taken last
        self._damage: str | None = None
        try:
            self.events.extend(read_events(source) if isinstance(source, Path | str) else source)
        except DamagedLine as error:
            self._damage = error.cause
        self._by_kind: dict[type, list[Any]] = defaultdict(list)
        for event in self.events:
            self._by_kind[type(event)].append(event)

    def all(self, kind: type[E]) -> list[E]:
        """A look ahead at events that are not checked yet."""
        return self._by_kind[kind]

    def next_is(self, kind: type[Event], **fields: object) -> bool:
        following = self.events[self.line] if self.line < len(self.events) else None
        is_kind = isinstance(following, kind)
        return is_kind and all(getattr(following, name) == fields[name] for name in fields)

    def take(self, kind: type[E], **truths: object) -> E:
        """The next event, which must be of this kind and have these fields."""
        self.line += 1
        if self.line > len(self.events):
            cut = f"the file is cut short; the next event should be {name_of(kind)!r}"
            raise Wrong(self._damage or cut, self.line)
        event = self.events[self.line - 1]
        if not isinstance(event, kind):
            found = name_of(type(event))
            raise Wrong(f"the event here should be {name_of(kind)!r}, not {found!r}", self.line)
        require_fields(event, **truths)
        return event

    def finish(self) -> None:
        if self._damage or self.line < len(self.events):
            raise Wrong("nothing may follow the last event", self.line + 1)
