"""Where a guess is made: the marked in a row, the machine, and a newcomer in the light."""

from itertools import accumulate

from msgspec.structs import replace

from intellidance.motion.cues import Spot
from intellidance.plan import boxes
from intellidance.plan.numbers import written
from intellidance.plan.pieces.lettering import class_label, fitted
from intellidance.plan.pieces.ribbon import ribbon
from intellidance.plan.pieces.scale import Scale
from intellidance.plan.pieces.scoring import Scoring, Summand
from intellidance.plan.props import CLASS_INKS, Point, Stroke, Text
from intellidance.plan.show import Show
from intellidance.plan.timeline import Guess, Notes, Term
from intellidance.plan.view import View

VIEW = View()
SEATS = 6
PILLS = 400  # the y of the row of values, above any raised hand
_LIGHT_X, _MACHINE_X, _VERDICT_X = 1420, 1125, 1640
LIGHT, MACHINE = VIEW.spot(_LIGHT_X, 0.3), VIEW.spot(_MACHINE_X, -0.1)
RESTING = 0.7  # the light on the row while it is not the focus


def thread(start: Point, end: Point, width: float, ink: str, rise: float | None = None) -> Stroke:
    """An arc between two points, yet to be drawn."""
    span = end[0] - start[0]
    rise = 25 + 0.1 * abs(span) if rise is None else rise
    handles = (start[0] + 0.1 * span, start[1] - rise), (end[0] - 0.2 * span, end[1] - rise)
    return Stroke((start, *handles, end), width, True, 0.0, ink=ink, layer="floor")


class Bench:
    def __init__(self, show: Show) -> None:
        self._show = show
        self.seats = min(SEATS, sum(show.story.marks(e) > 0 for e in show.casting.train))
        self.row = show.row
        self._scale: Scale | None = None
        self._arrival = self._share = 0.0
        self._answer = Text("", (_LIGHT_X, PILLS), 40, bold=True, pill=True)

    def seat_x(self, example: int) -> float:
        spacing = min(250, 760 // max(self.seats - 1, 1))
        return 570 + spacing * (self.row.index(example) - (self.seats - 1) / 2)

    def seat(self, example: int) -> Spot:
        staggered = self.seats > 4 and self.row.index(example) % 2
        return VIEW.spot(self.seat_x(example), -1.9 if staggered else -0.8)

    def sit(self, example: int, at: float = 0.0) -> float:
        """Send a marked dancer to the row, or off stage if it is full."""
        show, who = self._show, self._show.dancers[example]
        if example not in self.row and len(self.row) == self.seats:
            show.leave(who, at=at)
            return at
        if example not in self.row:
            self.row.append(example)
        show.turn(who, at, 1, light=RESTING)
        return show.go(who, self.seat(example), at)

    def fill(self, at: float = 0.0) -> float:
        """Give the free seats to the marked who weigh most in the end. Returns when all sit."""
        weights = self._show.story.trace.weights
        marked = sorted(
            set(self._show.casting.train) & set(weights), key=lambda e: (-weights[e], e)
        )
        seated = list(dict.fromkeys([*self.row, *marked]))[: self.seats]
        return max((self.sit(example, at) for example in seated), default=at)

    def welcome(self, example: int, at: float = 0.0) -> float:
        """A dancer comes into the light and dances. Returns the arrival."""
        show, who = self._show, self._show.dancers[example]
        if not self._scale:
            self._scale = Scale(show, at)
        arrival = show.go(who, LIGHT, at)
        show.turn(who, at, 1, light=1)
        show.turn(who, arrival, pool=1)
        show.gesture(show.machine, "consider", show.go(show.machine, MACHINE, at), toward=who)
        self._arrival = show.now + show.dance(who, arrival)
        return arrival

    def weigh(
        self, example: int, scoring: Scoring, at: float, pace: float, hidden: bool = False
    ) -> float:
        """Draw a thread from each of the marked and, unless `hidden`, add it to the scale."""
        show, summands = self._show, scoring.summands
        running = list(accumulate(summand.value for summand in summands))
        reach = float(max(map(abs, running), default=0)) or 1
        reach = max(reach, min(show.story.trace.value(example, example), 3 * reach))
        self.dance_along(example, at - 1)
        for summand, pill, so_far in zip(summands, self._pills(summands), running, strict=True):
            width = 2.5 + 10 * min(abs(float(summand.value)) / reach, 1)
            self.tie(pill, width, at, min(pace, 0.7))
            if summand.caption:
                below = replace(pill, text=summand.caption, size=28, bold=False, pill=False)
                show.put("sum", fitted(replace(below, at=(pill.at[0], pill.at[1] + 44)), 260), at)
            self._share = float(so_far) / reach
            if not hidden:
                self._read(self._share, at + min(pace, 0.7), min(pace, 0.5))
            at += pace
        terms = tuple(Term(summand.example, summand.text) for summand in summands)
        show.notes = Notes(terms=terms, total=written(scoring.total, True))
        return at + 0.3

    def dance_along(self, example: int, at: float) -> None:
        for other in self.row:
            if other != example:
                self._show.turn(self._show.dancers[other], max(at, 0), light=1)
                self._show.dance(self._show.dancers[other], max(at, 0))

    def tie(self, pill: Text, width: float, at: float, seconds: float) -> None:
        """A value over a dancer, and its thread to the newcomer's score."""
        start, end = (pill.at[0], pill.at[1] - 24), (_LIGHT_X, PILLS - 32)
        drawn = self._show.put("sum", thread(start, end, width, pill.ink), at - 0.25)
        self._show.change(drawn, "drawn", 1, at + 0.1, seconds)
        self._show.put("sum", pill, at - 0.25)

    def settle(self, share: float | None, at: float) -> None:
        """Move the scale to this share of its reach, or to the sum that was weighed."""
        self._read(self._share if share is None else share, at)

    def _read(self, share: float, at: float, seconds: float = 0.4) -> None:
        assert self._scale
        self._scale.read(share, at, seconds)

    def answer(self, text: str, ink: str, at: float) -> None:
        """The pill over the newcomer, where all the threads end."""
        self._show.strike("answer", at=at)
        self._show.put("answer", fitted(replace(self._answer, text=text, ink=ink), 300), at)

    def total(self, scoring: Scoring, at: float) -> None:
        total, sign = scoring.total, "= " if scoring.summands else ""
        ink = CLASS_INKS[1 if total > 0 else -1] if total else "text"
        self.answer(sign + written(total, True), ink, at)

    def announce(self, guess: Guess) -> None:
        """The dancing stops, and the machine guesses."""
        show, who = self._show, self._show.dancers[guess.example]
        show.gesture(who, "wait", guess.at + 0.5, toward=show.machine)
        ribbon(show, guess.example, _LIGHT_X, self._arrival - show.now - 0.5)
        for other in self.row:
            if other != guess.example:
                show.gesture(show.dancers[other], "wait", guess.at, toward=who)
                show.turn(show.dancers[other], guess.at, 1, light=RESTING)
        show.gesture(show.machine, "guess", guess.at - 0.4, 1, toward=who)
        self._verdict("film.guess", guess.guess, 225, guess.at)
        show.notes = replace(show.notes, guess=replace(guess, at=round(guess.at, 2)))

    def reveal(self, truth: int, wrong: bool, at: float) -> float:
        """The truth is told. Returns when the machine has taken it in."""
        show = self._show
        self._verdict("film.truth", truth, 277, at)
        word, ink = ("film.wrong", "wrong") if wrong else ("film.right", "right")
        text = Text(show.script.text(word), (_VERDICT_X, 329), 32, bold=True, ink=ink)
        show.put("sum", fitted(text, 300), at + 0.2)
        show.sound("mistake" if wrong else "right", at + 0.3)
        return show.gesture(show.machine, "wince" if wrong else "present", at, 1)

    def clear(self, example: int, at: float = 0.0) -> None:
        self._show.strike("sum", "answer", "ribbon", at=at)
        self._show.turn(self._show.dancers[example], at, pool=0)
        self._share = 0.0
        self._read(0, at, 0.3)

    def close(self) -> None:
        self._show.strike("scale")
        self._scale, self._show.notes = None, Notes()

    def _verdict(self, key: str, label: int, y: float, at: float) -> None:
        words = self._show.script.text(key, name=self._show.story.classes[label])
        text = fitted(Text(words, (_VERDICT_X, y), 32, bold=True), 400)
        class_label(self._show, "sum", label, text, at, hollow=True)

    def _pills(self, summands: list[Summand]) -> list[Text]:
        """Each over its dancer; those of no dancer are stacked over the machine."""
        pills: list[Text] = []
        stack = sum(summand.example is None for summand in summands)
        for summand in summands:
            place: Point
            if summand.example is None:
                stack -= 1
                place, ink = (_MACHINE_X, PILLS - 100 * stack), "muted"
            else:
                place = self.seat_x(summand.example), PILLS
                ink = CLASS_INKS[self._show.story.label(summand.example)]
            pills.append(Text(summand.text, place, 30, bold=True, pill=True, ink=ink))
        return staggered(pills)


def staggered(pills: list[Text]) -> list[Text]:
    """Within the margins, and stepping up out of the way of those to their right."""
    placed: list[Text] = []
    for pill in reversed(pills):
        pill = replace(pill, at=(max(pill.at[0], boxes.LEFT + boxes.width(pill) / 2), pill.at[1]))
        while any(boxes.box(pill).meets(boxes.box(other)) for other in placed):
            pill = replace(pill, at=(pill.at[0], pill.at[1] - 52))
        placed.insert(0, pill)
    return placed
