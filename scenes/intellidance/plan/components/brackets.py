"""A bracket on the floor before a dancer, with the name of what they are doing."""

from intellidance.motion.cues import Spot
from intellidance.plan.components.base import Component
from intellidance.plan.components.labels import Label
from intellidance.timeline.screen import Pin
from intellidance.timeline.world import Lines

_BELOW, _WIDEST = -0.07, 262


class Bracket(Component):
    def __init__(self, spot: Spot, width: float, name: str) -> None:
        (x, z), half = spot, width / 2 - 0.05
        self._name, self._pin = name, Pin(x, _BELOW, z)
        ends = (-half, 0.03), (-half, 0), (half, 0), (half, 0.03)
        self._path = tuple((round(x + dx, 3), _BELOW + dy, z) for dx, dy in ends)

    def show(self) -> None:
        self._draw("text")

    def light(self) -> None:
        self.hide()
        self._draw("shared")

    def note(self, text: str) -> None:
        self.hide()
        self._draw("muted", text)

    def _draw(self, ink: str, note: str = "") -> None:
        self.put([Lines((self._path,), 2.5, ink=ink, layer="front")])
        text = f"{self._name} ({note})" if note else self._name
        label = Label(text, "strong", ink, width=_WIDEST, lines=2)
        self.adopt(label, self._pin, down=-10 / label.height)
