"""Training, one newcomer at a time. A step is slow while it has something new to teach."""

from intellidance.explain.guesses import Verdict
from intellidance.explain.run import Run
from intellidance.plan.acts.learning.likeness import first_likeness
from intellidance.plan.acts.learning.telling import Teller
from intellidance.plan.casting import Casting
from intellidance.plan.routines.trial import Trial
from intellidance.plan.staging.stage import Stage


def take_steps(stage: Stage, run: Run, casting: Casting) -> None:
    teller = Teller(stage, run)
    for verdict in sorted(casting.steps[: stage.parts["step"]], key=lambda each: each.step or 0):
        teller.locate(verdict)
        danced = verdict.pulls and verdict.pulls[0].pair.ids[0] != verdict.example
        if introduced := bool(danced and teller.is_new("likeness")):
            first_likeness(stage, run, verdict.pulls[0].pair, verdict.step, casting.crowd)
        with stage.scene():
            _step(stage, run, verdict, teller, introduced)


def _step(stage: Stage, run: Run, verdict: Verdict, teller: Teller, introduced: bool) -> None:
    action = "learning.mistaking" if verdict.mistake else "learning.getting_right"
    facts = {"guess": run.classes[verdict.label], "truth": run.classes[verdict.truth]}
    with stage.beat(action, example=verdict.exhibit.summary, total=verdict.total, **facts):
        stage.headline("learning.compare" if verdict.marked else "learning.blank")
        trial = Trial(stage, run, verdict)
        if not introduced:
            trial.solo()
        teller.introduce(verdict)
        trial.weigh(danced=not introduced)
        teller.conclude(trial)
        trial.dismiss()
