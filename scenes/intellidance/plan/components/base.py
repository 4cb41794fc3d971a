"""What every component is: a size, a place, and the nodes that it has put up."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from intellidance.plan.scenery import Prop, Scenery
from intellidance.timeline.frame import Box
from intellidance.timeline.screen import Flat, Node, Pin


class Site(NamedTuple):
    """What a component is given with its place."""

    scenery: Scenery
    event: Callable[..., None]
    pin: Pin | None = None


class Component:
    """A subclass sets its size, and gives its `nodes`, or its `parts` and their `corners`."""

    width: float = 0.0
    height: float = 0.0
    parts: Sequence["Component"] = ()
    site: Site
    box: Box

    def nodes(self) -> Iterable[Node]:
        return ()

    def corners(self) -> Iterable[tuple[float, float]]:
        """The top left corner of each part, from that of the whole."""
        return [(0.0, 0.0)] * len(self.parts)

    def place(self, site: Site, left: float, top: float) -> None:
        self.site, self.box = site, Box(left, top, left + self.width, top + self.height)
        self._props: list[Prop] = []
        for part, (x, y) in zip(self.parts, self.corners(), strict=True):
            part.place(site, round(left + x, 1), round(top + y, 1))

    def show(self) -> None:
        if not self._props:
            self.put(self.nodes())
        for part in self.parts:
            part.show()

    def hide(self) -> None:
        self.strike(self._props)
        for part in self.parts:
            part.hide()

    def put(self, nodes: Iterable[Node], delay: float | None = None) -> list[Prop]:
        """More nodes of its own, which leave with it."""
        pinned: Iterable[Any] = (
            replace(node, pin=self.site.pin) if isinstance(node, Flat) and not node.pin else node
            for node in nodes
        )
        props = [self.site.scenery.put(node, delay) for node in pinned]
        self._props += props
        return props

    def adopt(self, part: "Component", pin: Pin, across: float = 0.5, down: float = 0.5) -> None:
        """Show another component with so much of it to the left of a point, and so much above."""
        part.place(self.site._replace(pin=pin), -across * part.width, -down * part.height)
        part.show()
        self.parts = [*self.parts, part]

    @staticmethod
    def strike(props: list[Prop]) -> None:
        while props:
            props.pop().strike()
