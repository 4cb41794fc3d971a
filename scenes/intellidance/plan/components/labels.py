"""Words, figures and formulas in the film's few styles."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from intellidance import typeset
from intellidance.plan.components.arranging import SHARES, Align
from intellidance.plan.components.base import Component
from intellidance.timeline.frame import SAFE, SMALLEST, Box
from intellidance.timeline.screen import CLASS_INKS, Badge, Flat, Node, Panel, Text
from intellidance.typeset.writing import direction_mark

StyleName: TypeAlias = Literal[
    "title", "headline", "kicker", "lead", "body", "strong", "note", "figure", "large", "formula"
]  # fmt: skip


class _Type(NamedTuple):
    size: float
    bold: bool = False
    ink: str = "text"


STYLES: dict[StyleName, _Type] = {
    "title": _Type(92, True),
    "headline": _Type(48, True),
    "kicker": _Type(30, ink="muted"),
    "lead": _Type(38, ink="muted"),
    "body": _Type(34),
    "strong": _Type(34, True),
    "note": _Type(28, ink="muted"),
    "figure": _Type(42, True),
    "large": _Type(84, True),
    "formula": _Type(84),
}
_FIGURE = re.compile(r"[\d\s.,+−×÷=()λ⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_LEADING = 1.24
_SHRINK = 0.7  # a label that is too long gets so much smaller before it is cut


class Label(Component):
    """Too long for its `width`, it takes more `lines`, then gets smaller, and then is cut short.

    With a `label` it stands beside that class's shape, and in its colour.
    """

    def __init__(
        self,
        text: str,
        style: StyleName = "body",
        ink: str | None = None,
        *,
        width: float = SAFE.width,
        lines: int = 1,
        align: Align = "centre",
        label: int = 0,
        hollow: bool = True,
    ) -> None:
        size, self._bold, own = STYLES[style]
        self._ink, self._align = ink or CLASS_INKS.get(label, own), align
        self._label, self._hollow, self._indent = label, hollow, 1.15 * size * bool(label)
        if _FIGURE.fullmatch(text):  # it may get smaller, but is never cut
            width = max(
                width,
                self._indent + typeset.width(text, max(SMALLEST, _SHRINK * size), self._bold) + 1,
            )
        room, least = width - self._indent, max(SMALLEST, _SHRINK * size)
        while size > least and not _fits(text[:400], size, room, lines, self._bold):
            size = max(size - 2, least)
        self._size, self._lines = size, wrapped(text, size, room, lines, self._bold)
        self._widths = [typeset.width(line, size, self._bold) for line in self._lines]
        self.width = self._indent + max(self._widths)
        self.height = _LEADING * (STYLES[style].size + size * (len(self._lines) - 1))

    def nodes(self) -> Iterator[Node]:
        box, step = self.box, _LEADING * self._size
        y = box.centre[1] - step * (len(self._lines) - 1) / 2
        if self._label:
            yield Badge(
                self._label, (box.left + 0.4 * self._size, y), 0.36 * self._size, self._hollow
            )
        for line, width in zip(self._lines, self._widths, strict=True):
            x = box.left + self._indent + SHARES[self._align] * (max(self._widths) - width)
            if line:
                yield Text(line, (round(x, 1), round(y, 1)), self._size, self._bold, ink=self._ink)
            y += step


class Formula(Component):
    """Our own Typst maths, and never a user's text."""

    def __init__(self, source: str, ink: str = "text", style: StyleName = "formula") -> None:
        self._source, self._ink, self._size = source, ink, STYLES[style].size
        self.width, self.height = typeset.formula(source, self._size)[1], 1.4 * self._size

    def nodes(self) -> list[Node]:
        at = self.box.left, self.box.centre[1]
        return [Text(self._source, at, self._size, formula=True, ink=self._ink)]


class Pill(Component):
    """A figure in a rounded frame."""

    def __init__(
        self, text: str, ink: str = "text", style: StyleName = "figure", width: float = 400
    ) -> None:
        self._ink, pad = ink, 0.5 * STYLES[style].size
        self.parts = [label := Label(text, style, ink, width=width - 2 * pad)]
        self.height = label.height + 10
        self.width = max(label.width + 2 * pad, self.height)

    def corners(self) -> list[tuple[float, float]]:
        return [((self.width - self.parts[0].width) / 2, 5)]

    def nodes(self) -> list[Node]:
        return [Panel(self.box, self.height / 2, ink=self._ink, cover=0.92)]


class Tick(Label):
    """A figure on an axis, with a patch behind it for when a dancer passes there."""

    def __init__(self, text: str) -> None:
        super().__init__(text, "note")

    def nodes(self) -> Iterator[Node]:
        yield Panel(self.box.grown(5, 0), 10, cover=0.8, border=0)
        yield from super().nodes()


class Space(Component):
    """Nothing, but so wide."""

    def __init__(self, width: float) -> None:
        self.width = width


class Slot(Component):
    """Room for the largest of several components, which shows one of them at a time."""

    def __init__(self, *choices: Component, align: Align = "centre") -> None:
        self.parts, self._align = choices, align
        self.width, self.height = max(c.width for c in choices), max(c.height for c in choices)
        self._turn = -1

    def corners(self) -> list[tuple[float, float]]:
        share = SHARES[self._align]
        return [(share * (self.width - c.width), (self.height - c.height) / 2) for c in self.parts]

    def show(self) -> None:
        if self._turn < 0:
            self.next()

    def next(self) -> None:
        self.hide()
        self._turn += 1
        self.parts[self._turn].show()


def _fits(text: str, size: float, width: float, most: int, bold: bool) -> bool:
    """In so many lines, with no word broken."""
    spans = typeset.wrap(text, size, width, bold)
    return len(spans) <= most and all(a[1] < b[0] for a, b in pairwise(spans))


def set_off(name: str) -> str:
    """In quotation marks if it is only punctuation, which would be overlooked in a list."""
    return name if any(map(str.isalnum, name)) else f"“{name}”"


def wrapped(text: str, size: float, width: float, most: int, bold: bool = False) -> list[str]:
    """So many lines at most, cut short if need be, all running as the whole text does."""
    spans = typeset.wrap(text[:400], size, width, bold)[:most] if most > 1 else []
    if len(spans) < 2:
        return [typeset.fit_ends(text, size, width, bold)]
    lines = [text[start:stop] for start, stop in spans[:-1]]
    lines.append(typeset.fit(text[spans[-1][0] :], size, width, bold))
    return [direction_mark(text) + line for line in lines]


def lit_text(text: Text, span: tuple[int, int], ink: str, strong: bool, pad: float) -> list[Flat]:
    """Some characters of a line that is already up, on a patch of colour or else underlined."""
    (x, y), size = text.at, text.size
    nodes: list[Flat] = []
    for left, right in typeset.extents(text.text, size, span, text.bold):
        if strong:
            box = Box(x + left - pad, y - 0.6 * size, x + right + pad, y + 0.62 * size)
        else:
            box = Box(x + left, y + 0.56 * size, x + right, y + 0.56 * size + 3)
        nodes.append(Panel(box, 8, fill=ink, cover=1, border=0))
    on_patch = "on_glow" if ink in ("glow", "differs") else "panel"  # other inks are dark by day
    return [*nodes, replace(text, only=span, ink=on_patch if strong else ink)]
