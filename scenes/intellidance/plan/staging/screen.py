"""Where components go on the screen, and the room that they leave for the dancers."""

from typing import Literal, TypeAlias

from intellidance.plan.components.base import Component, Site
from intellidance.plan.components.labels import Label
from intellidance.timeline.frame import SAFE, Box
from intellidance.timeline.screen import Pin

Where: TypeAlias = Literal[
    "top", "title", "corner", "sum", "left", "right", "bottom", "centre", "world"
]

_GAP = 14
_BELOW_HEADINGS = 178
_HEADINGS = {"kicker": 58, "headline": 100}  # their tops
CORNER = 560  # the width that the headings leave for it


class Screen:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._placed: list[tuple[Component, Where | Pin]] = []
        self._headings: dict[str, tuple[str, Label]] = {}

    @property
    def count(self) -> int:
        return len(self._placed)

    def room(self) -> Box:
        left, top, right, bottom = SAFE._replace(top=_BELOW_HEADINGS)
        for component, where in self._placed:
            box = component.box
            top = max(top, box.bottom + _GAP) if where in ("top", "title", "corner") else top
            left = max(left, box.right + 2 * _GAP) if where == "left" else left
            right = min(right, box.left - 2 * _GAP) if where == "right" else right
            bottom = min(bottom, box.top - _GAP) if where == "bottom" else bottom
        return Box(left, top, right, bottom)

    def place(self, component: Component, where: Where | Pin) -> None:
        """What is pinned to a point of the world is centred on it."""
        room, width, height = self.room(), component.width, component.height
        x, y = room.centre[0] - width / 2, room.centre[1] - height / 2
        corners = {
            "top": (x, room.top),
            "title": (x, SAFE.top + 2 * _GAP),
            "corner": (SAFE.right - width, SAFE.top + 4),
            "sum": (SAFE.right - width, SAFE.top),  # it takes no room from the camera
            "left": (room.left, y),
            "right": (room.right - width, y),
            "bottom": (x, room.bottom - height),
            "centre": (x, y),
            "world": (0, 0),
        }
        if isinstance(where, Pin):
            component.place(self._site._replace(pin=where), -width / 2, -height / 2)
        else:
            component.place(self._site, *corners[where])
        self._placed.append((component, where))

    def clear(self, kept: int) -> None:
        """Take down all but so many of the first."""
        for component, _ in self._placed[kept:]:
            component.hide()
        del self._placed[kept:]

    def heading(self, name: Literal["kicker", "headline"], text: str) -> None:
        earlier, label = self._headings.get(name, ("", None))
        if text != earlier:
            if label:
                label.hide()
            label = Label(text, name, width=SAFE.width - CORNER - 2 * _GAP, align="left")
            label.place(self._site, SAFE.left, _HEADINGS[name])
            label.show()
            self._headings[name] = text, label

    def clear_headings(self) -> None:
        while self._headings:
            self._headings.popitem()[1][1].hide()
