"""The support vector machine takes no steps: everyone goes to their score at once."""

from intellidance.explain.run import Run
from intellidance.plan.acts.learning.likeness import first_likeness
from intellidance.plan.casting import Casting
from intellidance.plan.routines.marks import marked
from intellidance.plan.routines.scores import line_up
from intellidance.plan.staging.performer import DIM, Performer
from intellidance.plan.staging.stage import Stage
from perceptron_core.trace.events import Margin


def margin(stage: Stage, run: Run, casting: Casting) -> None:
    first_likeness(stage, run, casting.pairs[0], None, casting.crowd)
    with stage.scene():
        with stage.beat("learning.spreading"):
            stage.headline("learning.widest")
            line, dancers = line_up(stage, run, casting.trained)
            stage.say("learning.at_once", train=run.end.train)
            stage.say("learning.margin")
            line.margins()
        supports(stage, run, dancers)


def supports(stage: Stage, run: Run, dancers: dict[int, Performer]) -> None:
    (found,) = run.trace.all(Margin)
    with stage.beat("learning.supporting"):
        stage.headline("learning.supports_idea")
        stage.say("learning.supports", supports=run.end.marked, on=found.on_margin)
        marked(stage, run, dancers)
        for example, dancer in dancers.items():
            dancer.change(1, light=1 if run.marks(example) else DIM)
        if found.inside:
            stage.say("learning.inside", inside=found.inside)
