"""Two dancers side by side, who can split into pieces that each dance their own loop."""

from collections.abc import Collection
from typing import NamedTuple

from intellidance.motion.cues import Step
from intellidance.plan.performer import Performer
from intellidance.plan.pieces.lettering import fitted, two_lines
from intellidance.plan.props import Point, Stroke, Text
from intellidance.plan.show import Show
from intellidance.plan.view import View
from intellidance.plan.writing import runs_leftwards
from perceptron_core.explanation import Part

# A long lens, so that equal steps look the same on both sides of the stage.
CLOSE = View(scale=385, floor=885, distance=40)
WIDE = View(scale=312, floor=868, distance=40)
PIECES = 4  # to a side, at most
WORKING = 220  # the y of the line on which a piece's weight is worked out
_APART = 1.42  # each dancer's distance from the middle, in body heights
_ROOT, _BRANCH, _TAG, _FOOT = 322, 400, 449, 920
_SLOW = 0.75  # the tempo of a step on its own
_ROOM = 830  # pixels for one side's pieces


def weight(part: Part) -> float:
    """What a part counts for before any normalising, where the trace says."""
    return part.weight if part.raw is None else part.raw


class Piece(NamedTuple):
    name: str
    steps: tuple[Step, ...]
    words: str = ""  # under its feet


class Side(NamedTuple):
    name: str
    pieces: list[Piece]


class Duet:
    def __init__(self, show: Show, a: int, b: int, depth: int) -> None:
        self.show, self.examples = show, (a, b)
        self.depth = depth  # 0 only splits and adds up; 1 splits twice; 2 shows the working too
        self.explanation = show.story.trace.explain(a, b)
        self.items = show.story.items[a], show.story.items[b]
        self.dancers = show.dancers[a], show.dancers[b]
        self._sides: tuple[Side, ...] = ()
        self._bodies: list[list[Performer]] = []
        self._lit: dict[int, bool] = {}

    def x(self, side: int, index: int | None = None) -> float:
        """Where a side's dancer stands on screen, or one of its pieces."""
        middle = WIDE.above((_APART * (2 * side - 1), 0))[0]
        if index is None:
            return middle
        pieces = self._sides[side].pieces
        way = -1 if runs_leftwards("".join(piece.words + piece.name for piece in pieces)) else 1
        return middle + way * self._width(side) * (index - (len(pieces) - 1) / 2)

    def _width(self, side: int) -> float:
        return _ROOM // max(len(self._sides[side].pieces), 3)

    def enter(self) -> float:
        """Returns when both are dancing."""
        show, arrivals = self.show, []
        for side, who in enumerate(self.dancers):
            show.turn(who, light=1)
            arrivals.append(show.dance(who, show.go(who, (_APART * (2 * side - 1), 0.0))))
            show.turn(who, arrivals[-1], pool=1)
        return max(arrivals)

    def split(self, sides: tuple[Side, Side], at: float) -> None:
        """The pieces slide out from behind each dancer, under the branches of a small tree."""
        show = self.show
        self._sides, self._bodies, self._lit = sides, [], {}
        at = max(at, *(who.free - show.now for who in self.dancers))
        for side, (name, pieces) in enumerate(sides):
            self._root(side, name, "text", at)
            self._bodies.append([self._body(side, index, at) for index in range(len(pieces))])
            for index in range(len(pieces)):
                self._labels(side, index, "muted", at + 0.6)

    def _body(self, side: int, index: int, at: float) -> Performer:
        show, dancer = self.show, self.dancers[side]
        offset = (self.x(side, index) - self.x(side)) / WIDE.scale
        who = dancer
        if index != len(self._sides[side].pieces) // 2:
            who = show.company.double(dancer)
            show.turn(who, at, 0.3, solid=1)
            show.turn(who, at + 0.35, 0.7, light=1)
        show.turn(who, at, pool=0)
        show.turn(who, at + 0.1, 1.2, slide=offset)
        steps = self._sides[side].pieces[index].steps
        show.dance(who, at, steps, _SLOW if len(steps) == 1 else 1.0)
        show.turn(who, at, echoes=1)
        return who

    def gather(self, at: float = 0.0) -> float:
        """The pieces slide back into their dancer. Returns when they have."""
        show = self.show
        show.strike(*(group for group in show.scenery.groups() if group.startswith("piece")), at=at)
        for dancer, bodies in zip(self.dancers, self._bodies, strict=False):
            for who in bodies:
                show.turn(who, at, 0.8, slide=0)
                show.turn(who, at, 0.2, gold=0, pool=0, echoes=0)
                show.turn(who, at + 0.2, 0.45, light=who is dancer)
                if who is not dancer:
                    show.turn(who, at + 0.7, 0.25, solid=0)
                    who.order(None, show.now + at + 1)
        self._bodies = []
        return at + 1

    def light(self, side: int, index: int, at: float, unison: bool = True) -> None:
        """A shared piece turns gold; its body too, where it dances the very same steps."""
        self._labels(side, index, "shared", at)
        self._lit[index] = unison
        self.show.turn(self._bodies[side][index], at, gold=unison, pool=1)

    def dim(self, side: int, index: int, at: float) -> None:
        self.show.turn(self._bodies[side][index], at, light=0.55)

    def glow(self, indices: Collection[int], at: float) -> None:
        """Of the pieces that are lit, only these keep their light for now."""
        for bodies in self._bodies:
            for index, who in enumerate(bodies):
                if index in self._lit:
                    on = index in indices
                    self.show.turn(who, at, 0.3, pool=on, gold=on * self._lit[index])

    def crown(self, at: float) -> None:
        """The two wholes are shared too."""
        for side, (name, _) in enumerate(self._sides):
            self._root(side, name, "shared", at)

    def tag(self, side: int, index: int, words: str, ink: str, at: float) -> None:
        text = Text(words, (self.x(side, index), _TAG), 30, bold=True, ink=ink)
        self.show.put("piece tags", fitted(text, self._width(side) - 12), at)

    def work(self, words: str, at: float) -> None:
        self.show.strike("piece working", at=at)
        text = Text(words, (960, WORKING), 38, bold=True, ink="shared")
        self.show.put("piece working", fitted(text, 1700), at)

    def _root(self, side: int, name: str, ink: str, at: float) -> None:
        self._pill(f"piece {side}", name, (self.x(side), _ROOT), 34, _ROOM, ink, at)

    def _labels(self, side: int, index: int, ink: str, at: float) -> None:
        piece, x = self._sides[side].pieces[index], self.x(side, index)
        group, room = f"piece {side} {index}", self._width(side) - 10
        self._pill(group, piece.name, (x, _BRANCH), 30, room, ink, at)
        ends = (self.x(side), _ROOT + 26), (x, _BRANCH - 23)
        branch = Stroke(ends, 4 if ink == "shared" else 2.5, ink=ink, layer="floor")
        self.show.put(group, branch, at)
        for text in two_lines(Text(piece.words, (x, _FOOT), 30, ink=ink), room - 20):
            self.show.put(group, text, at)

    def _pill(
        self, group: str, name: str, place: Point, size: int, room: float, ink: str, at: float
    ) -> None:
        self.show.strike(group, at=at + 0.25)
        pill = Text(name, place, size, bold=True, pill=True, ink=ink)
        self.show.put(group, fitted(pill, room), at)
