"""A bracket on the floor before a dancer, with the name of what they are doing."""

from collections.abc import Callable

from intellidance.motion.cues import Spot
from intellidance.plan.components.base import Component
from intellidance.plan.components.labels import Label
from intellidance.timeline.screen import Pin
from intellidance.timeline.world import Lines

_BELOW, _CLOSE = -0.07, 400


class Bracket(Component):
    def __init__(self, spot: Spot, width: float, name: str, scale: Callable[[], float]) -> None:
        """`scale` gives the pixels to a body height, whenever it is shown."""
        self._width, self._scale, self._ink = width, scale, "text"
        (x, z), half = spot, width / 2 - 0.05
        self._name, self._pin = name, Pin(x, _BELOW, z)
        ends = (-half, 0.03), (-half, 0), (half, 0), (half, 0.03)
        self._path = tuple((round(x + dx, 3), _BELOW + dy, z) for dx, dy in ends)

    def show(self) -> None:
        self.hide()
        self.parts = []
        self.put([Lines((self._path,), 2.5, ink=self._ink, layer="front")])
        room = self._width * self._scale() - 16
        label = Label(
            self._name,
            "figure" if room > _CLOSE else "strong",
            self._ink,
            width=room,
            lines=1 + (room < _CLOSE),
        )
        self.adopt(label, self._pin, down=-10 / label.height)

    def light(self) -> None:
        self._ink = "shared"
        self.show()

    def note(self, text: str) -> None:
        self._name = f"{self._name} ({text})"
        self.show()
