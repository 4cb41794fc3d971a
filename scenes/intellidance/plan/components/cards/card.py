"""An example on a card, under a heading, with the places that it shares lit."""

from collections.abc import Collection, Iterable, Sequence
from itertools import permutations
from typing import Literal, NamedTuple, TypeAlias

from intellidance import typeset
from intellidance.explain.exhibits import Exhibit
from intellidance.plan.components.base import Component
from intellidance.plan.components.cards.face import Face
from intellidance.plan.components.cards.row import RowFace
from intellidance.plan.components.cards.text import TextFace
from intellidance.plan.components.cards.tree import TreeFace, tree_face
from intellidance.plan.components.labels import Label
from intellidance.plan.scenery import Prop
from intellidance.timeline.events import Shown
from intellidance.timeline.frame import SMALLEST
from intellidance.timeline.screen import CLASS_INKS, Node, Panel
from perceptron_core.examples import Vector
from perceptron_core.trees import Tree

Format: TypeAlias = Literal[
    "single", "facing", "half", "third", "quarter", "narrow", "full", "slim", "rival", "words"
]


class _Size(NamedTuple):
    width: float
    height: float  # at most, of its face
    tree: float = 0  # the same for a drawn tree; with none, a tree shows its words


_SIZES: dict[Format, _Size] = {
    "single": _Size(1500, 150, 250),
    "facing": _Size(724, 190, 285),  # with room between the two
    "half": _Size(840, 190, 270),
    "third": _Size(560, 190),
    "quarter": _Size(414, 232),
    "narrow": _Size(408, 186),
    "slim": _Size(840, 92),
    "rival": _Size(840, 140),
    "words": _Size(780, 232),
    "full": _Size(852, 380, 420),
}
_PAD, _HEADING, _BADGE = 22, 50, 36


class Heading(NamedTuple):
    text: str
    label: int = 0
    marked: bool = False


class Card(Component):
    """`focus` holds the places that should be in sight, the most wanted first.

    A drawn tree starts at its node `branch`.
    """

    def __init__(
        self,
        exhibit: Exhibit,
        heading: Heading,
        format: Format,
        focus: Sequence[int] = (),
        branch: int = 0,
    ) -> None:
        self.exhibit, self._heading = exhibit, heading
        self.width = _SIZES[format].width
        self.face = _face(exhibit, _SIZES[format], focus, branch)
        self.parts, self.height = [self.face], self.face.height + _HEADING + _PAD
        self._frame: list[Prop] = []
        self._lit: list[Prop] = []
        self._last: tuple[Collection[int], str] | None = None

    def corners(self) -> list[tuple[float, float]]:
        return [(_PAD, _HEADING + 6)]

    def nodes(self) -> list[Node]:
        return [Panel(self.box, border=0)]

    def show(self) -> None:
        super().show()
        self.retitle(self._heading)
        self.site.event(Shown, self.exhibit.id)

    def retitle(self, heading: Heading) -> None:
        text, label, marked = heading
        room, ink = self.width - 2 * _PAD, CLASS_INKS.get(label, "muted")
        # Cut at its end, since a cut in the middle could take the "not" from a class's name.
        text = typeset.fit(text, SMALLEST, room - _BADGE * bool(label))
        title = Label(text, "kicker", ink, width=room, label=label, hollow=not marked)
        title.place(self.site, self.box.left + _PAD, self.box.top + 13)
        self.strike(self._frame)
        border = Panel(self.box, fill=None, ink=CLASS_INKS.get(label, "faint"))
        self._frame = self.put([border, *title.nodes()])

    def light(self, places: Collection[int], ink: str = "glow", keep: bool = True) -> None:
        """What was lit before stays underlined, if it was to be kept."""
        self.strike(self._lit)
        last, self._last = self._last, None
        if last:
            self.underline(*last)
        self._lit = self.put(self.face.lit(places, ink, True), 0.1)
        self._last = (places, ink) if keep else None

    def tag(self, place: int, text: str) -> None:
        """A figure beside one of a tree's nodes, where there is room for it."""
        if isinstance(self.face, TreeFace):
            self.put(self.face.tagged(place, text))

    def underline(self, places: Collection[int], ink: str = "glow") -> None:
        unlit = set(places).difference(self._last[0] if self._last else ())
        self.put(self.face.lit(unlit, "shared" if ink == "glow" else ink, False))


def alike(cards: Iterable[Card]) -> list[Card]:
    """Their texts in one size, and all as tall as the tallest."""
    cards = list(cards)
    for face, other in permutations((c.face for c in cards if isinstance(c.face, TextFace)), 2):
        face.match(other)
    height = max(card.face.height for card in cards) + _HEADING + _PAD
    for card in cards:
        card.height = height
    return cards


def in_both(cards: Sequence[Card], lit: Sequence[Sequence[int]]) -> Sequence[Sequence[int]]:
    """Of a piece's places in two trees, those that neither card has folded away."""
    trees = [card.face for card in cards if isinstance(card.face, TreeFace)]
    if len(trees) < 2 or len(lit[0]) != len(lit[1]):
        return lit
    drawn = [both for both in zip(*lit, strict=True) if all(map(TreeFace.point, trees, both))]
    return [[both[side] for both in drawn] for side in (0, 1)]


def _face(exhibit: Exhibit, size: _Size, focus: Sequence[int], branch: int) -> Face:
    width = size.width - 2 * _PAD
    if isinstance(exhibit.item, Vector):
        return RowFace(exhibit, width, size.height, focus)
    drawn = isinstance(exhibit.item, Tree) and size.tree
    tree = tree_face(exhibit, width, size.tree, focus, branch) if drawn else None
    return tree or TextFace(exhibit, width, size.height, focus)
