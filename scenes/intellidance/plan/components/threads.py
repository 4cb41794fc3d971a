"""Kernel values between dancers: the thread, and the tally of what makes it up."""

from collections.abc import Iterator

from msgspec.structs import replace

from intellidance import typeset
from intellidance.explain.pair import Ledger
from intellidance.plan.components.arranging import Table, row
from intellidance.plan.components.base import Component
from intellidance.plan.components.labels import Label, Pill, Slot, Space
from intellidance.plan.scenery import Prop
from intellidance.timeline import world
from intellidance.timeline.camera import Floats
from intellidance.timeline.frame import SMALLEST
from intellidance.timeline.screen import Node, Stroke

_THINNEST, _THICKEST = 2.0, 9.0
_ARCH, _SAG = -0.13, 0.1
_BETWEEN_CARDS, _BESIDE = 280, 12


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

    def top(self, a: Floats, b: Floats) -> float:
        """Its highest point on screen, if its ends are at these."""
        return float(self._node.path(a, b, 0)[:, 1].min())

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
        both = list(zip(_named(names, amounts), amounts, strict=True))
        wide = max((name.width + amount.width for name, amount in both), default=0) + _BESIDE
        rows = ([row(n, Space(wide - n.width - a.width), a, gap="none")] for n, a in both)
        self._list = Table(rows, down="none")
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

    @property
    def bottom(self) -> float:
        """Of the entries so far."""
        return self._list.box.top + self._list.height * self._added / len(self._list.rows)

    def add(self) -> None:
        with self.site.scenery.after(0):  # or a quick run of entries would leave it blank
            self._list.show_row(self._added)
            self._total.next()
        self._added += 1


def _named(names: list[str], amounts: list[Label]) -> list[Label]:
    """Each in the room that its amount leaves; cut at its end, unless two would then read alike."""
    rooms = [_BETWEEN_CARDS - 2 * _BESIDE - amount.width for amount in amounts]
    both = list(zip(names, rooms, strict=True))
    cuts = ([typeset.fit(x, SMALLEST, room, words=w) for x, room in both] for w in (True, False))
    texts = next((cut for cut in cuts if len(set(cut)) == len(set(names))), names)
    return [Label(x, "note", "text", width=room) for x, room in zip(texts, rooms, strict=True)]


def _width(strength: float) -> float:
    return round(_THINNEST + (_THICKEST - _THINNEST) * min(abs(strength), 1), 2)
