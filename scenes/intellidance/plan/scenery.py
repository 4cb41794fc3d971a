"""Nodes through the film: when each comes and goes, and how it changes in between."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from typing import Any

from msgspec.structs import replace

from intellidance.plan.animated import Animated, Clock
from intellidance.timeline.curves import value_at
from intellidance.timeline.screen import Node

FADE = 0.25


class Prop:
    """A node that has been put up. It fades in once what it replaces has had time to fade out."""

    def __init__(self, node: Node, clock: Clock, delay: float) -> None:
        self.node, self._clock, self._since, self._until = node, clock, clock.now, inf
        self._fields = {"opacity": Animated(0.0)}
        self._fields["opacity"].to(value_at(node.opacity, 0), clock.now + delay, FADE)

    def change(self, seconds: float = 0.5, delay: float = 0.0, **fields: float) -> None:
        for name, value in fields.items():
            if name not in self._fields:
                self._fields[name] = Animated(getattr(self.node, name))
            self._fields[name].to(value, self._clock.now + delay, seconds)

    def strike(self, seconds: float = FADE, delay: float = 0.0) -> None:
        if self._clock.now + delay + seconds < self._until:
            self._until = self._clock.now + delay + seconds
            self.change(seconds, delay, opacity=0)

    def between(self, start: float, end: float) -> Any:
        """The node as it is during a beat, or None if it is not seen."""
        if self._since >= end or self._until <= start:
            return None
        curves = {name: field.between(start, end) for name, field in self._fields.items()}
        return replace(self.node, **curves) if curves["opacity"] else None


class Scenery:
    def __init__(self, clock: Clock) -> None:
        self.act, self._clock, self._props = "", clock, list[Prop]()
        self._delay = FADE

    @contextmanager
    def after(self, seconds: float) -> Iterator[None]:
        """What is put up in this block starts to fade in after so long."""
        usual, self._delay = self._delay, seconds
        yield
        self._delay = usual

    def put(self, node: Node, delay: float | None = None) -> Prop:
        delay = self._delay if delay is None else delay
        self._props.append(Prop(replace(node, act=self.act), self._clock, delay))
        return self._props[-1]

    def between(self, start: float, end: float) -> list[Any]:
        return [node for prop in self._props if (node := prop.between(start, end))]
