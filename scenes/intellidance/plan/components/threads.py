"""Kernel values between dancers: the thread, and the tally of what makes it up."""

from collections.abc import Iterator

from msgspec.structs import replace

from intellidance.explain.pair import Ledger
from intellidance.plan.components.arranging import Table
from intellidance.plan.components.base import Component
from intellidance.plan.components.labels import Label, Pill, Slot
from intellidance.plan.scenery import Prop
from intellidance.timeline import world
from intellidance.timeline.screen import Node, Stroke

_THINNEST, _THICKEST = 2.0, 9.0
_ARCH, _SAG = -0.13, 0.1
_BETWEEN_CARDS = 280


class Thread(Component):
    """Between two figures. Its strength runs from 0 to 1."""

    def __init__(
        self, a: int, b: int, ink: str = "shared", strength: float = 0, arched: bool = False
    ) -> None:
        """`arched`, it passes over one who stands between them."""
        self._node = world.Thread((a, b), _width(strength), 0, _ARCH if arched else _SAG, ink=ink)
        self._shown: list[Prop] = []

    def show(self) -> None:
        self._shown = self.put([self._node], 0)
        self._shown[0].change(0.8, drawn=1)

    def grow(self, strength: float) -> None:
        self._node = replace(self._node, width=_width(strength))
        for prop in self._shown:
            prop.change(0.8, width=_width(strength))

    def hang(self) -> None:
        self._node = replace(self._node, sag=_SAG)
        for prop in self._shown:
            prop.change(0.5, sag=_SAG)


class Tally(Component):
    """Between two cards: a running total, over the entries that have been added so far.

    Its list hangs below its own box, in the room between the dancers.
    """

    def __init__(self, ledger: Ledger, start: str, names: list[str]) -> None:
        totals = [start, *(entry.so_far for entry in ledger.entries)]
        self._total = Slot(*(Pill(text, "shared", width=_BETWEEN_CARDS - 50) for text in totals))
        amounts = [Label(entry.amount, "note", "shared") for entry in ledger.entries]
        room = _BETWEEN_CARDS - 30 - max((amount.width for amount in amounts), default=0)
        rows = (
            [Label(n, "note", "text", width=room), a] for n, a in zip(names, amounts, strict=True)
        )
        self._list = Table(rows, ("left", "right"), "close", "none")
        self.parts = [self._total, self._list]
        self.width, self.height, self._added = _BETWEEN_CARDS, self._total.height + 20, 0

    def corners(self) -> list[tuple[float, float]]:
        return [
            ((self.width - part.width) / 2, y)
            for part, y in zip(self.parts, (12, self.height + 2), strict=True)
        ]

    def nodes(self) -> Iterator[Node]:
        y = self._total.box.centre[1]
        yield Stroke(((self.box.left, y), (self.box.right, y)), 4, style="glowing", ink="shared")

    def show(self) -> None:
        self.put(self.nodes())
        self._total.show()

    def add(self) -> None:
        self._list.show_row(self._added)
        self._total.next()
        self._added += 1


def _width(strength: float) -> float:
    return round(_THINNEST + (_THICKEST - _THINNEST) * min(abs(strength), 1), 2)
