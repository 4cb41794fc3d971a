"""A whole trace in memory, indexed for those who present it."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from perceptron_core.explanation import Column, Explanation, Part
from perceptron_core.trace import events as ev

E = TypeVar("E", bound=ev.Event)


class Trace:
    def __init__(self, events: Iterable[ev.Event]) -> None:
        self._by_type: dict[type, list[ev.Event]] = defaultdict(list)
        for event in events:
            self._by_type[type(event)].append(event)
        self.start = self.all(ev.Start)[0]
        self.end = self.all(ev.End)[0]
        self.pool = self.all(ev.Pool)[0].examples
        self.examples = self.all(ev.Example)
        self.marks = {mark.step: mark for mark in self.all(ev.Mark)}
        self.weights = {support.example: support.weight for support in self.all(ev.Support)}
        self.scores = {score.example: score for score in self.all(ev.Score)}
        self._compared = {(pair.a, pair.b): pair for pair in self.all(ev.Compare)}
        self._parts: dict[tuple[int, int], list[Part]] = defaultdict(list)
        for shared in self.all(ev.SharedPart):
            self._parts[shared.a, shared.b].append(shared.part)

    def all(self, kind: type[E]) -> list[E]:
        """The events of one type, in order."""
        return [event for event in self._by_type[kind] if isinstance(event, kind)]

    def value(self, a: int, b: int) -> float:
        """The kernel value of two examples in the pool."""
        return self._compared[min(a, b), max(a, b)].value

    def explain(self, a: int, b: int) -> Explanation:
        """The parts of two examples in the pool, with positions in the order asked for."""
        key = min(a, b), max(a, b)
        pair, parts = self._compared[key], tuple(self._parts[key])
        table = pair.table
        if a > b:
            parts = tuple(replace(part, in_a=part.in_b, in_b=part.in_a) for part in parts)
            table = tuple(Column(c.label, c.b, c.a, c.term) for c in table)
        return Explanation(
            value=pair.value,
            remainder=pair.remainder,
            parts=parts,
            raw=pair.raw,
            norm=pair.norm,
            table=table,
        )
