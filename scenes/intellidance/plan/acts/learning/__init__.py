"""Newcomers meet the marked, and each mistake earns a mark."""

from intellidance.explain.run import Run
from intellidance.plan.acts.learning.formulas import formulas
from intellidance.plan.acts.learning.margin import margin
from intellidance.plan.acts.learning.passes import passes, versions, weight_vector
from intellidance.plan.acts.learning.plane import on_the_plane
from intellidance.plan.acts.learning.steps import take_steps
from intellidance.plan.casting import Casting
from intellidance.plan.programme import Parts, act
from intellidance.plan.staging.stage import Stage

_PARTS: Parts = {
    "formula": 1.08,
    "piece": (0, 1.5, 1.9),
    "lessons": 1.8,
    "step": (0, 0, 2.6, 6.6, 8.2, 9, 9.4, 10, 10.5, 11, 11.5, 12, 12.5, 13, 13.5, 14, 14.5),
    "passes": 3.4,
}


@act(order=2, look="ocean", rank=0, parts=_PARTS)
def learning(stage: Stage, run: Run, casting: Casting) -> None:
    if run.trace.surface:
        on_the_plane(stage, run, casting)
    elif run.is_svm:
        margin(stage, run, casting)
    else:
        take_steps(stage, run, casting)
    goes_on = stage.parts["passes"] and not run.trace.surface
    if goes_on and not run.is_svm:
        passes(stage, run, casting)
    if stage.parts["formula"]:
        formulas(stage, run, casting)
    if goes_on:
        if run.lives:
            versions(stage, run)
        weight_vector(stage, run)
