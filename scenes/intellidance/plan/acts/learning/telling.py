"""What is said during a training step. Each thing is explained the first time that it happens."""

from intellidance.explain.guesses import Verdict
from intellidance.explain.run import Run
from intellidance.plan.routines.turn import Turn
from intellidance.plan.staging.stage import Stage


class Teller:
    def __init__(self, stage: Stage, run: Run) -> None:
        self._stage, self._run, self._slow = stage, run, bool(stage.parts["lessons"])
        self._taught: set[str] = set()

    def is_new(self, idea: str) -> bool:
        """Asking counts as explaining it."""
        new = idea not in self._taught
        self._taught.add(idea)
        return new

    def locate(self, verdict: Verdict) -> None:
        epoch, turn = self._run.turn(verdict.step or 1)
        self._stage.kicker("learning.place", epoch=epoch, turn=turn, train=self._run.end.train)

    def introduce(self, verdict: Verdict) -> None:
        """Before the marked are weighed."""
        if self.is_new("rules") and self._slow:
            self._stage.say("learning.begin")
        news = {
            "sign_rule": bool(verdict.pulls),
            "again": self._run.turn(verdict.step or 1)[0] > 1,
            "off_stage": bool(verdict.others),
            "unlike": any(pull.is_unlike for pull in verdict.pulls),
            "itself": any(pull.pair.ids[0] == verdict.example for pull in verdict.pulls),
            "tug": len({pull.side for pull in verdict.pulls if not pull.is_unlike}) > 1,
        }
        for idea in [idea for idea, true in news.items() if true and idea not in self._taught][:2]:
            if self.is_new(idea) and self._slow:
                self._stage.say(f"learning.{idea}", marked=verdict.marked)

    def conclude(self, turn: Turn) -> None:
        """The guess, the truth, and the mark if it was a mistake."""
        stage, verdict = self._stage, turn.verdict
        if not verdict.marked:
            turn.guess("learning.nothing" if self._slow else "learning.brief_nothing")
        elif not verdict.score:
            turn.guess("learning.tie")
        elif self.is_new("threshold") or not (
            verdict.is_decided_on_stage and turn.guess_for_a_reason("learning.because")
        ):
            turn.guess("learning.above" if verdict.score > 0 else "learning.below")
        if verdict.mistake:
            self._mistake(turn)
            return
        turn.reveal("learning.yes")
        if self.is_new("right") and not self._run.marks(verdict.example, verdict.step):
            stage.say("learning.unmarked")

    def _mistake(self, turn: Turn) -> None:
        stage, verdict = self._stage, turn.verdict
        turn.reveal("learning.lucky" if verdict.label == verdict.truth else "learning.no")
        count = self._run.marks(verdict.example, (verdict.step or 0) + 1)
        lesson = "twice" if count > 1 else "round" if verdict.truth > 0 else "diamond"
        if verdict.conflict:
            stage.say("learning.both_labels")
        elif self.is_new(lesson) and (self._slow or not verdict.marked):
            stage.say(f"learning.{lesson}", count=count, **turn.facts)
        naming = self.is_new("perceptron") and self._slow
        turn.pin(parting=naming)
        stage.headline("learning.remember")
        stage.still(after="glance")
        if naming:
            stage.say("learning.perceptron")
        stage.wait("glance")
