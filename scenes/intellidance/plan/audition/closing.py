"""The tests; first choice, reranked and best possible; and a bow."""

from intellidance.explain.auditions import means, trend
from intellidance.narration.script import Facts
from intellidance.plan.audition import lineup
from intellidance.plan.audition.aftermath import differ
from intellidance.plan.audition.casting import Bill
from intellidance.plan.audition.picking import audition
from intellidance.plan.audition.swaying import swayed
from intellidance.plan.components.arranging import Table, column
from intellidance.plan.components.labels import Label
from intellidance.plan.components.plots import Bar
from intellidance.plan.routines.flight import closing_leap
from intellidance.plan.routines.gathering import in_a_vee
from intellidance.plan.routines.titles import curtain_call
from intellidance.plan.staging.company import around, phrases
from intellidance.plan.staging.performer import DIM, Performer
from intellidance.plan.staging.reach import sustained
from intellidance.plan.staging.stage import Stage

_COMPANY, _BOW = 4, 3.0


def testing(stage: Stage, bill: Bill) -> None:
    for number, tryout in enumerate(bill.tests[: 1 + stage.parts["test"]]):
        audition(stage, tryout, "audition.another_test" if number else "audition.unseen")
        if tryout.outcome != "right" and number < stage.parts["difference"]:
            differ(stage, tryout)
        if number < stage.parts["why"] and (again := tryout.looked_into()).sway:
            with stage.scene():
                swayed(stage, again, again.sway, "audition.why", slowly=False)


def finale(stage: Stage, bill: Bill) -> None:
    dancers = lineup.dancers_of(stage, bill.run, bill.marked[:_COMPANY])
    _results(stage, bill, dancers)
    if stage.parts["leap"]:
        closing_leap(stage, dancers, "audition.farewell")
    if stage.parts["bow"]:
        _bow(stage, bill, around(stage.machine, dancers))


def _results(stage: Stage, bill: Bill, dancers: list[Performer]) -> None:
    start, end, shown = bill.run.start, bill.run.end, means(bill.run.end)
    facts: Facts = {name: mean.text for name, mean in shown.items()}
    facts |= {"groups": end.test_groups or end.train_groups, "column": start.quality}
    facts |= {"first_right": end.first_right, "chosen_right": end.chosen_right}
    facts |= {"better": end.better, "same": end.same, "worse": end.worse}
    outcome, split = trend(end), "test" if end.test else "train"
    inks = {"chosen": {"gained": "right", "lost": "wrong"}.get(outcome, "text")}
    with stage.scene(), stage.beat("audition.charting", **facts):
        stage.headline(f"audition.{outcome}_idea")
        stage.kicker(f"audition.{split}_means", **facts)
        rows = (
            [
                stage.label(f"audition.{start.learner if name == 'chosen' else name}_row"),
                None if mean.share is None else Bar(mean.share, inks.get(name, "muted")),
                Label(mean.text, "figure", inks.get(name, "muted")),
            ]
            for name, mean in shown.items()
        )
        table = Table(rows, ("right", "left", "right"))
        changes = stage.label("audition.changes", "kicker", **facts)
        stage.place(column(table, changes))
        in_a_vee(stage, dancers, 1.0, steps=sustained(phrases(dancers)))
        for dancer in dancers:
            dancer.change(light=DIM + 0.4)
        how = "count" if bill.run.is_pass_or_fail else "mean"
        stage.say(f"audition.first_{how}", **facts)
        table.show_row(0)
        stage.say(f"audition.chosen_{how}", **facts)
        table.show_row(1)
        changes.show()
        if stage.parts["ceiling"]:
            if end.worse:
                stage.say("audition.changed", **facts)
            stage.say("audition.ceiling")
        table.show_row(2)
        if not end.test:
            stage.say("audition.untested")
        elif "testing" in stage.acts:
            stage.say("audition.chosen_to_show")
        naming = f"audition.{start.learner}_name"
        if start.learner != "perceptron" and naming not in lineup.said(stage):
            stage.say(naming)
        stage.listen()
        stage.wait("moment")


def _bow(stage: Stage, bill: Bill, company: list[Performer]) -> None:
    with stage.beat("finale.bowing"):
        curtain_call(stage, company, bill.title, stage.label("audition.credit", "lead"))
        stage.wait_for(*company)
        for dancer in company:
            dancer.gesture("bow", seconds=_BOW)
        stage.still(after="moment")
        stage.wait_for(*company)
