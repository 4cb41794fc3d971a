"""One dancer's turn in the light: the threads, the sum, the guess and the truth."""

from decimal import Decimal

from msgspec.structs import replace

from intellidance.plan import boxes
from intellidance.plan.numbers import places_for, rounded, written
from intellidance.plan.pieces.bench import LIGHT, MACHINE, Bench
from intellidance.plan.pieces.lettering import fitted
from intellidance.plan.pieces.ribbon import ribbon
from intellidance.plan.pieces.scale import Scale
from intellidance.plan.pieces.scoring import Scoring
from intellidance.plan.pieces.threads import PILLS, caption, pill, staggered, thread
from intellidance.plan.props import CLASS_INKS, Badge, Text
from intellidance.plan.show import Show
from intellidance.plan.timeline import Guess, Notes, Term

_VERDICT_ROWS = 212, 260, 308


class Trial:
    """Making one brings the dancer on; they are dancing from `arrival`."""

    def __init__(self, show: Show, scale: Scale, example: int, at: float = 0.0) -> None:
        self._show, self._scale, self._example = show, scale, example
        self._bench, self._who = Bench(show), show.dancers[example]
        self._x, self._score = self._bench.x(LIGHT), Decimal(0)
        self.arrival = show.dance(self._who, show.go(self._who, LIGHT, at))
        self._since = show.now + self.arrival
        show.turn(self._who, at, 1, light=1)
        show.turn(self._who, self.arrival, pool=1)
        show.gesture(show.machine, "consider", at, toward=self._who)
        show.notes = Notes(example=example)

    def weigh(self, scoring: Scoring, at: float, pace: float, hidden: bool = False) -> float:
        """Draw a thread from each of the marked and, unless `hidden`, add it to the scale."""
        show, summands = self._show, scoring.summands
        self._bench.dance(max(at - 1, 0), without=self._example)
        self._answer("?", "text", at - 0.25)
        terms, strongest = [], show.story.strongest
        for summand, value in zip(summands, self._pills(scoring), strict=True):
            pull = min(abs(float(summand.value)) / strongest, 1)
            if summand.tied:
                self._tie(value, 2.5 + 7 * pull, at, pace)
            show.put("sum", value, at - 0.25)
            if summand.example is not None and summand.example != self._example:
                show.turn(show.dancers[summand.example], at, light=round(0.6 + 0.4 * pull, 2))
            if summand.caption:
                show.put("sum", fitted(caption(summand.caption, value), 250), at)
            self._score += summand.value
            if not hidden:
                self._scale.read(float(self._score), at + min(pace, 0.7), min(pace, 0.5))
            terms.append(Term(summand.example, summand.text, round(at, 2), summand.caption))
            at += pace
        show.notes = replace(show.notes, terms=tuple(terms), total=written(scoring.total, True))
        return at + 0.3

    def poll(self, at: float) -> float:
        """Each hypothesis adds up the kernel values in its own way, so these have no signs."""
        story, bench = self._show.story, self._bench
        exact = {e: story.trace.value(e, self._example) for e in bench.row}
        places = places_for(list(exact.values()))
        values = [
            pill(written(rounded(value, places)), bench.seat_x(e), self._ink(e))
            for e, value in exact.items()
        ]
        bench.dance(at)
        self._answer("?", "text", at)
        for index, value in enumerate(staggered(values)):
            self._tie(value, 4, at + 0.5 + 0.3 * index, 0.5)
            self._show.put("sum", value, at + 0.25 + 0.3 * index)
        self._score = Decimal(story.trace.scores[self._example].score)
        return at + 1 + 0.3 * len(values)

    def total(self, total: str, at: float, name: str = "film.score") -> None:
        """The score, over the dancer, where all the threads end."""
        show = self._show
        lead = "=" if show.notes.terms else show.script.text(name)
        ink = CLASS_INKS[1 if self._score > 0 else -1] if self._score else "text"
        self._answer(f"{lead} {total}", ink, at)
        self._scale.read(float(self._score), at + 0.3)
        show.notes = replace(show.notes, total=total, total_at=round(at, 2))

    def announce(self, step: int | None, guess: int, at: float) -> None:
        """The dancing stops, and the machine guesses."""
        show = self._show
        show.gesture(self._who, "wait", at + 1)
        ribbon(show, self._example, self._x, self._since - show.now - 0.5)
        self._bench.rest(at + 1, watching=self._example)
        show.gesture(show.machine, "guess", at - 0.7, 1, toward=self._who)
        self._verdict("film.guess", guess, _VERDICT_ROWS[0], at)
        made = Guess(round(at, 2), self._example, step, guess, show.story.label(self._example))
        show.notes = replace(show.notes, guess=made)

    def reveal(self, wrong: bool, at: float) -> float:
        """The truth is told. Returns when the machine has taken it in."""
        show = self._show
        left = self._verdict("film.truth", show.story.label(self._example), _VERDICT_ROWS[1], at)
        word, ink = ("film.wrong", "wrong") if wrong else ("film.right", "right")
        text = Text(show.script.text(word), (left, _VERDICT_ROWS[2]), 32, "left", True, ink=ink)
        show.put("verdict", fitted(text, boxes.RIGHT - left), at + 0.2)
        show.sound("mistake" if wrong else "right", at + 0.3)
        return show.gesture(show.machine, "wince" if wrong else "present", at - 0.2, 1)

    def clear(self) -> None:
        """Call it as the next beat opens."""
        self._show.strike("sum", "answer", "ribbon", at=0.1)
        self._show.strike("verdict", at=0.8)
        self._show.turn(self._who, 0.1, pool=0)
        self._scale.read(0, 0.1, 0.3)
        self._show.notes = Notes()

    def _ink(self, example: int) -> str:
        return CLASS_INKS[self._show.story.label(example)]

    def _tie(self, value: Text, width: float, at: float, pace: float) -> None:
        start, end = (value.at[0], value.at[1] - 24), (self._x, PILLS - 32)
        drawn = self._show.put("sum", thread(start, end, width, value.ink), at - 0.25)
        self._show.change(drawn, "drawn", 1, at + 0.1, min(max(pace, 0.45), 0.8))

    def _answer(self, text: str, ink: str, at: float) -> None:
        self._show.strike("answer", at=at)
        answer = Text(text, (self._x, PILLS), 40, bold=True, pill=True, ink=ink)
        self._show.put("answer", fitted(answer, 290 if self._show.notes.terms else 420), at)

    def _verdict(self, key: str, label: int, y: float, at: float) -> float:
        """A row of the verdict, with room for either class. Returns its left edge."""
        show = self._show
        rows = {
            (k, c): fitted(Text(show.script.text(k, name=name), (0, y), 32, "left", True), 400)
            for k in ("film.guess", "film.truth")
            for c, name in show.story.classes.items()
        }
        left = min(self._x + 130, boxes.RIGHT - max(map(boxes.width, rows.values())))
        show.put("verdict", Badge(label, (left - 30, y), 14, hollow=True), at)
        show.put("verdict", replace(rows[key, label], at=(left, y), ink=CLASS_INKS[label]), at)
        return left

    def _pills(self, scoring: Scoring) -> list[Text]:
        """Each over its dancer; those of no dancer are stacked over the machine."""
        pills, stack = [], sum(summand.example is None for summand in scoring.summands)
        for example, _, text, *_ in scoring.summands:
            if example is None:
                stack -= 1
                pills.append(pill(text, self._bench.x(MACHINE), "muted", PILLS - 100 * stack))
            else:
                pills.append(pill(text, self._bench.seat_x(example), self._ink(example)))
        return staggered(pills)
