"""The test's result beside the baselines, and the errors of each kind."""

from intellidance.explain import results
from intellidance.explain.run import Run
from intellidance.narration.script import Facts
from intellidance.plan.casting import Casting
from intellidance.plan.components.arranging import Table, column, row
from intellidance.plan.components.labels import Label
from intellidance.plan.components.plots import Bar
from intellidance.plan.routines.gathering import in_a_vee
from intellidance.plan.staging.performer import DIM
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.frame import SAFE


def scorecard(stage: Stage, run: Run, casting: Casting, shown: int) -> None:
    tallies, result, total = results.tallies(run), run.trace.result, run.end.test
    features = stage.text(f"linear.{result.linear.features}")
    facts: Facts = {
        "name": run.classes[result.majority],
        "features": features,
    }
    mine: Facts = {"correct": run.end.test_correct, "test": total, "share": tallies["model"].share}
    beats_majority = run.end.test_correct > result.majority_correct
    is_few = total < results.FEW
    if trained := stage.parts["errors"] and not is_few and results.overfitted(run):
        tallies["training"] = trained
    with stage.scene(), stage.beat("results.charting", **mine):
        stage.headline("testing.tally", **mine)
        rows = []
        for name, tally in tallies.items():
            ink = "muted" if name != "model" else "right" if beats_majority else "wrong"
            count = f"{tally.correct:,} / {tally.total:,}"
            label = Label(stage.text(f"results.{name}_row", **facts), width=700)
            rows.append(
                [
                    label,
                    Bar(tally.fraction, ink),
                    Label(tally.share, "figure", ink),
                    Label(count, "note"),
                ]
            )
        table = stage.place(
            Table(rows, ("right", "left", "right", "right"), down="usual", rules=(3,))
        )
        dancers = [stage.dancer(test.exhibit) for test in casting.tests[:4]]
        in_a_vee(stage, dancers, 1.3, "level")
        for dancer in dancers:
            dancer.change(light=DIM + 0.3)

        stage.say("results.picked" if 0 < shown < total else "results.all", **mine)
        table.show_row(0)
        stage.say("results.majority", share=tallies["majority"].share, **facts)
        table.show_row(1)
        if not beats_majority:
            stage.say("results.no_better")
        if stage.parts["errors"] and not (run.is_linear and results.against_linear(run) == "level"):
            stage.say(
                f"results.linear_{results.against_linear(run)}",
                share=tallies["linear"].share,
                **facts,
            )
        table.show_row(2)
        if (averaged := results.averaged(run)) and stage.parts["averaging"]:
            stage.say("results.averaged", share=averaged.share)
        if is_few and stage.parts["errors"]:
            stage.say("results.few", test=total)
        if trained:
            stage.say("results.overfit", share=trained.share)
            table.show_row(3)
        stage.wait("moment")


def errors(stage: Stage, run: Run) -> None:
    counts, sides = results.confusion(run), (1, -1)
    facts = {"missed": counts[1, -1], "false": counts[-1, 1]}
    with stage.scene(), stage.beat("results.tabling", **facts):
        stage.headline("results.errors_idea")

        def head(key: str, side: int) -> Label:
            text = stage.text(key, name=run.classes[side])
            return Label(text, "kicker", label=side, width=350, lines=2, align="left")

        heads = [None, *(head("film.guess", side) for side in sides)]
        rows = (
            [
                head("film.truth", truth),
                *(
                    Label(f"{counts[truth, s]:,}", "figure", "right" if s == truth else "wrong")
                    for s in sides
                ),
            ]
            for truth in sides
        )
        table = Table([heads, *rows], ("left",), "wide", "usual", rules=(1,))
        rates = {"precision": results.precision(run), "recall": results.recall(run)}
        notes = [
            column(
                stage.label(f"results.{name}", "strong", share=rate.share),
                Label(
                    stage.text(f"results.{name}_note", correct=rate.correct, total=rate.total),
                    "note",
                    width=SAFE.width - table.width - 60,
                    lines=2,
                    align="left",
                ),
                gap="none",
                align="left",
            )
            for name, rate in rates.items()
            if rate
        ]
        stage.show(
            row(table, column(*notes, gap="usual", align="left") if notes else None, gap="wide")
        )
        stage.say(
            "results.errors",
            found=counts[1, 1],
            positives=counts[1, 1] + counts[1, -1],
            cleared=counts[-1, -1],
            negatives=counts[-1, -1] + counts[-1, 1],
        )
        for side in sides:
            if counts[side, -side] > counts[side, side]:
                stage.say("results.misses_most", name=run.classes[side])
                break
        stage.listen()
        stage.wait("reading")
