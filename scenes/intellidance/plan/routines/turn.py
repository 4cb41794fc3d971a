"""How every guess ends, wherever it is staged: the total, the guess, the truth, and any mark."""

from intellidance.explain.guesses import Verdict
from intellidance.explain.likeness import in_words
from intellidance.explain.numbers import parsed
from intellidance.explain.run import Run
from intellidance.motion.cues import REACTION_SECONDS
from intellidance.narration.script import Fact
from intellidance.plan.components.arranging import column
from intellidance.plan.components.base import Component
from intellidance.plan.components.labels import Label, Pill, Slot
from intellidance.plan.routines import marks
from intellidance.plan.staging.reach import on_the_floor
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.events import Asked, Dismissed, Guessed, Scoring, Term, Told, Total
from intellidance.timeline.screen import CLASS_INKS


class Turn:
    def __init__(self, stage: Stage, run: Run, verdict: Verdict) -> None:
        self.stage, self.run, self.verdict = stage, run, verdict
        (self.newcomer,) = marks.marked(stage, run, [verdict.example], verdict.step)
        self.facts: dict[str, Fact] = {
            "total": verdict.total,
            "guess": run.classes[verdict.label],
            "truth": run.classes[verdict.truth],
        }
        ink = CLASS_INKS[1 if verdict.score > 0 else -1] if verdict.score else "text"
        answer = stage.text("film.total", total=verdict.total)
        self.total = Slot(Pill("?"), Pill(answer, ink, width=250))
        self.rest: Component | None = None
        if verdict.rest:
            key = "bias_too" if verdict.bias else "others" if verdict.others else "rounding"
            self._caption = stage.text(f"film.{key}", others=verdict.unseen)
            rest = parsed(verdict.rest) * bool(verdict.others or verdict.bias)
            ink = CLASS_INKS[1 if rest > 0 else -1] if rest else "muted"
            lines = (
                Label(verdict.rest, "strong", ink, width=190),
                Label(self._caption, "note", width=240),
            )
            self.rest = column(*lines, gap="none")
        if verdict.step:  # a test began earlier, with its solo
            stage.event(Scoring, verdict.example, verdict.step)

    @property
    def _reason(self) -> str:
        """What the newcomer shares with the marked example that pulls hardest for the guess."""
        verdict = self.verdict
        if verdict.withholds or not (verdict.culprit and (reason := verdict.reason)):
            return ""
        kind = reason.kind if reason.kind in ("above", "below", "near") else "piece"
        piece = in_words(verdict.culprit.pair, reason)
        return self.stage.text(f"likeness.through_{kind}", piece=piece)

    def add_the_rest(self) -> None:
        if self.verdict.withholds:
            self.stage.say("film.withheld")
        elif self.verdict.sets_twins_aside:
            self.stage.say("film.twins_aside")
        if self.rest:
            for part in self.rest.parts:
                part.show()
            self.stage.event(Term, None, self.verdict.rest, self._caption)
            self.stage.wait("glance")

    def guess(self, line: str, **facts: Fact) -> None:
        """Until now nothing has told which way it goes."""
        stage = self.stage
        stage.listen()
        stage.wait("glance")
        stage.event(Asked)
        stage.say(line, **self.facts, **facts)
        self.total.next()
        stage.event(Total, self.verdict.total)
        self.read_gauge()
        stage.listen(0.55)
        stage.machine.gesture("guess", self.newcomer, 1)
        stage.headline("film.guess", name=self.facts["guess"])
        stage.event(Guessed, self.verdict.label)

    def guess_for_a_reason(self, line: str) -> bool:
        """False, with nothing done, if there is none to give."""
        if found := self.verdict.resemblance:
            self.guess(f"film.{found[0]}", **found[1])
            return True
        if reason := self._reason:
            self.guess(line, piece=reason)
        return bool(reason)

    def reveal(self, line: str) -> None:
        stage, verdict = self.stage, self.verdict
        stage.say(line, **self.facts)
        if verdict.mistake:
            self.newcomer.gesture("wait", stage.machine)
        else:
            self.newcomer.dance(on_the_floor(self.newcomer.phrase))
        stage.headline("film.missed" if verdict.mistake else "film.hit", **self.facts)
        stage.event(Told, verdict.truth, verdict.mistake)
        self.show_truth()
        stage.machine.gesture(
            "wince" if verdict.mistake else "delight", self.newcomer, REACTION_SECONDS
        )
        stage.wait("moment")
        stage.still()

    def pin(self, parting: bool) -> None:
        verdict = self.verdict
        count = self.run.marks(verdict.example, (verdict.step or 0) + 1)
        marks.pin(self.stage, self.newcomer, verdict.example, count, parting)

    def dismiss(self) -> None:
        self.stage.event(Dismissed)
        self.newcomer.change(pool=0)

    def read_gauge(self) -> None:
        """Where there is one."""

    def show_truth(self) -> None:
        """Beside the dancer."""
