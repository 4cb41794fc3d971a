"""Half of the stage: one setting, with its own copy of every dancer."""

from collections.abc import Sequence
from itertools import cycle

from intellidance import typeset
from intellidance.plan import boxes
from intellidance.plan.contrast.sides import Side
from intellidance.plan.performer import Performer
from intellidance.plan.pieces.lettering import fitted, row
from intellidance.plan.pieces.naming import joined
from intellidance.plan.props import WIDTH, Text
from intellidance.plan.show import Show
from intellidance.plan.view import View

VIEW = View(scale=232, floor=868, distance=8, eye=1.9)
_OFFSET, _SPREAD = 440, 540  # pixels: from mid-stage to a half's middle, and across its dancers
_APART = 0.5  # seconds between two entrances
_HEADING, _ROOM = 208, 740


class Half:
    def __init__(self, show: Show, side: Side, sign: int) -> None:
        """`sign` is -1 for the left half, which has the show's own dancers, and 1 for the right."""
        self._show, self.side, self.story = show, side, side.story
        self.x, self._sign = WIDTH / 2 + sign * _OFFSET, sign
        self.dancers = show.dancers
        if sign > 0:
            self.dancers = {
                example: Performer(who.costume, who.mark, who.phrase)
                for example, who in show.dancers.items()
            }
            show.company.everyone += self.dancers.values()

    def places(self, count: int) -> list[float]:
        spacing = min(_SPREAD / max(count - 1, 1), 380)
        return [self.x + spacing * (index - (count - 1) / 2) for index in range(count)]

    def enter(self, examples: Sequence[int]) -> list[float]:
        """These dancers take the floor, and the rest go. Returns their arrivals."""
        show = self._show
        show.leave(*(who for example, who in self.dancers.items() if example not in examples))
        depths = cycle((0.2, -1.5) if len(examples) > 3 else (0.2,))
        spots = map(VIEW.spot, self.places(len(examples)), depths)
        # Those with furthest to go set out first, so that nobody is overtaken.
        waits = [_APART * turn for turn in range(len(examples))][:: self._sign]
        return list(map(show.go, [self.dancers[e] for e in examples], spots, waits))

    def label(self, group: str, examples: Sequence[int], y: float, at: float) -> None:
        """A few tokens or features of each example, in its dancer's column."""
        for example, x in zip(examples, self.places(len(examples)), strict=True):
            excerpt = self._show.company.excerpts[example]
            vector = self.story.start.kind == "vector"
            text = ", ".join(excerpt.words) if vector else joined(self.story, excerpt.words)
            data = Text("…" * excerpt.cut_before + text + "…" * excerpt.cut_after, (x, y), 28)
            self._show.put(group, fitted(data, 720 // len(examples)), at)

    def name(self, size: float, at: float) -> None:
        """The side's letter and its setting, on two lines if need be."""
        words, first = self.side.described.split(), ""
        while words and (not first or typeset.width(f"{first} {words[0]}", size, True) <= _ROOM):
            first = f"{first} {words.pop(0)}".strip()
        letter = Text(self.side.name, (0, 0), 34, bold=True, pill=True, ink="shared")
        line = fitted(Text(first, (0, 0), size, bold=True), _ROOM)
        for text in row([letter, line], (self.x, _HEADING)):
            self._show.put("names", text, at)
        if words:
            rest = Text(" ".join(words), (self.x + 36, _HEADING + 42), size, bold=True)
            self._show.put("names", fitted(rest, _ROOM - 40), at)


def name_both(halves: Sequence[Half], at: float) -> None:
    """In one size, so that neither looks the favourite."""
    widest = max(typeset.width(half.side.described, 1, True) for half in halves)
    for index, half in enumerate(halves):
        half.name(max(boxes.SMALLEST, min(38, _ROOM // widest)), at + 0.5 * index)


def dance_both(show: Show, halves: Sequence[Half], examples: Sequence[int]) -> float:
    """Each dancer moves in unison with their copy. Returns when the last have begun."""
    starts = list(map(max, *(half.enter(examples) for half in halves)))
    for half in halves:
        for example, start in zip(examples, starts, strict=True):
            show.dance(half.dancers[example], start)
    return float(max(starts))
