"""How training went on and ended: the mistakes of each pass, and what the model then is."""

from intellidance.explain.run import Run
from intellidance.explain.training import outcome, sampled_passes, weight_entries
from intellidance.plan.casting import Casting
from intellidance.plan.components.arranging import Table, column
from intellidance.plan.components.labels import Label
from intellidance.plan.components.plots import Bar, Strip
from intellidance.plan.routines.marks import marked
from intellidance.plan.staging import formations
from intellidance.plan.staging.company import phrases
from intellidance.plan.staging.reach import bodies
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.screen import CLASS_INKS


def passes(stage: Stage, run: Run, casting: Casting) -> None:
    end, shown = run.end, sampled_passes(run)
    facts = {"epochs": end.epochs, "mistakes": end.mistakes, "marked": end.marked}
    with stage.scene(), stage.beat("learning.montage", **facts):
        stage.kicker("learning.all_passes", epochs=end.epochs)
        stage.headline("learning.converged_idea" if end.converged else "learning.stopped_idea")
        bars = [
            column(
                Label(f"{p.mistakes:,}", "strong", p.ink),
                Bar(p.share, p.ink, upright=True),
                Label(str(p.number), "note"),
            )
            for p in shown
        ]
        caption = stage.label("learning.chart", "kicker")
        stage.place(Table([[caption, *bars]], across="wide"))
        caption.show()
        most = sorted(casting.marked, key=run.marks)[-1:]  # to show that marks add up
        dancers = marked(stage, run, dict.fromkeys([*casting.marked[:5], *most]))
        spots = formations.line(len(dancers))
        stage.camera.frame(bodies(spots or [(0, 0)], phrases(dancers)), "level")
        stage.company.keep_only(*dancers)
        stage.company.form(dancers, spots, ("chasse",))
        say_outcome(stage, run)
        for dancer in dancers:
            dancer.dance()
        for bar in bars:
            bar.show()
            stage.wait("instant")
        say_why_not(stage, run)
        say_if_repeated(stage, run)


def say_if_repeated(stage: Stage, run: Run) -> None:
    if run.end.mistakes > run.end.marked:
        stage.say("learning.repeated")


def say_outcome(stage: Stage, run: Run) -> None:
    end = run.end
    stage.say(f"learning.{outcome(run)}", epochs=end.epochs, train=end.train, marked=end.marked)


def say_why_not(stage: Stage, run: Run) -> None:
    if run.end.conflicts and not run.end.converged:
        stage.say("learning.conflict")


def versions(stage: Stage, run: Run) -> None:
    """The voted and averaged perceptrons: every hypothesis counts for as long as it lived."""
    lives, learner = run.lives, run.start.learner
    facts = {"hypotheses": len(lives), "steps": sum(lives), "longest": max(lives)}
    with stage.scene(), stage.beat("learning.strip", **facts):
        stage.headline(f"learning.{learner}_idea")
        stage.show(column(stage.label("learning.lives", "kicker", **facts), Strip(lives)))
        stage.say("learning.hypotheses", **facts)
        stage.say(f"learning.{learner}")


def weight_vector(stage: Stage, run: Run) -> None:
    """Under the linear kernel, the signed sum of the marked can be written out."""
    if not (entries := weight_entries(run)):
        return
    with stage.scene(), stage.beat("learning.weights_shown", feature=entries[0].name):
        stage.headline("learning.primal_idea")
        rows = (
            [
                Label(e.name, width=520),
                Bar(e.share, CLASS_INKS[e.side]),
                Label(e.weight, "strong", label=e.side),
            ]
            for e in entries
        )
        stage.show(Table(rows, ("right", "left", "left")))
        stage.say("learning.primal")
