"""Both halves learn at once, pass by pass, under running counts; or their two boundaries."""

from intellidance.explain.run import Run
from intellidance.explain.training import spaced
from intellidance.plan.components.arranging import Table, column, row
from intellidance.plan.components.floor.boundary import Boundary
from intellidance.plan.components.floor.chart import Chart
from intellidance.plan.components.floor.plane import Plane
from intellidance.plan.components.labels import Label, Slot
from intellidance.plan.contrast.halves import HALF, dance_both, halves
from intellidance.plan.contrast.sides import Sides
from intellidance.plan.routines.marks import wear
from intellidance.plan.staging.stage import Stage

_MOST_PASSES = 6  # shown; those in between are counted in the next
_FLOOR = 5.2  # body heights


def training(stage: Stage, sides: Sides, cast: list[int]) -> None:
    a, b = (side.run for side in sides)
    last = max(a.end.epochs, b.end.epochs, 1)
    epochs = sorted(spaced(last, _MOST_PASSES) | {a.end.epochs, b.end.epochs} - {0})
    own = [[epoch for epoch in epochs if epoch <= max(run.end.epochs, 1)] for run in (a, b)]
    with stage.scene(), stage.beat("contrast.marking", a=a.end.marked, b=b.end.marked):
        stage.headline("contrast.learning_idea")
        stage.kicker("contrast.sample", dancers=len(cast), train=a.end.train)
        counts = [
            Slot(*(_counts(stage, run, e) for e in some))
            for run, some in zip((a, b), own, strict=True)
        ]
        stage.place(halves(counts))
        both = dance_both(stage, sides, cast, before=1)
        stage.say("contrast.watch", train=a.end.train)
        for epoch in epochs:
            for run, dancers, count, some in zip((a, b), both, counts, own, strict=True):
                if epoch in some:
                    count.next()
                    for example, dancer in zip(cast, dancers, strict=True):
                        wear(stage, dancer, example, run.marks(example, epoch * run.end.train + 1))
            stage.wait("moment")
        _say_how(stage, sides)
    stage.kicker()


def _counts(stage: Stage, run: Run, epoch: int) -> Table:
    end = run.end
    marks = [mark for step, mark in run.trace.marks.items() if step <= epoch * end.train]
    counts = {"mistakes": len(marks), "marked": len({mark.example for mark in marks})}
    state = "pass" if epoch < end.epochs else "converged" if end.converged else "stopped"
    if run.is_svm:
        counts, state = {"supports": end.marked}, "at_once"
    figures = (
        column(
            Label(f"{count:,}", "large"),
            stage.label(f"contrast.{name}_count", "kicker"),
            gap="none",
        )
        for name, count in counts.items()
    )
    ink = {"converged": "right", "stopped": "wrong"}.get(state, "text")
    return column(
        row(*figures, gap="apart"),
        Label(stage.text(f"contrast.{state}", epoch=epoch), ink=ink, width=HALF),
    )


def _say_how(stage: Stage, sides: Sides) -> None:
    a, b = (side.run for side in sides)
    if not (a.is_svm or b.is_svm) and a.trace.marks == b.trace.marks:
        stage.say("contrast.same_marks", mistakes=a.end.mistakes)
        return
    for side in sides:
        end = side.run.end
        outcome = "supports" if side.run.is_svm else "settles" if end.converged else "stops"
        stage.say(f"contrast.{outcome}", side=side.name, mistakes=end.mistakes, marked=end.marked)


def boundaries(stage: Stage, sides: Sides) -> None:
    """With two features: a floor for each side."""
    charts = [
        Chart(side.run, x=x, width=_FLOOR) for side, x in zip(sides, (-2.85, 2.85), strict=True)
    ]
    with stage.scene(), stage.beat("contrast.drawing"):
        stage.headline("contrast.boundaries_idea")
        stage.light("void")
        stage.company.keep_only()
        stage.camera.frame([corner for chart in charts for corner in chart.corners], "above")
        stage.say("contrast.boundaries")
        for chart in charts:
            stage.show(Plane(chart), "world")
            boundary = stage.show(Boundary(chart), "world")
            boundary.settle(4)
            if chart.run.is_svm:
                boundary.margins(delay=4)
        stage.wait("thought")
        stage.wait("thought")
    stage.light("house")
