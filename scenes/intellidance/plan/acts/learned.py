"""What tells the classes apart: the pieces that weigh most, and how much of the model they are."""

from intellidance.explain.features import Learned, heaviest
from intellidance.explain.run import Run
from intellidance.narration.script import Facts
from intellidance.plan.casting import Casting
from intellidance.plan.components.arranging import Cell, Table, row
from intellidance.plan.components.labels import Label
from intellidance.plan.components.plots import Bar, Cloud
from intellidance.plan.programme import Need, act
from intellidance.plan.routines.marks import marked
from intellidance.plan.routines.reading import BRISK
from intellidance.plan.staging.performer import DIM, Performer
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.screen import CLASS_INKS

_LISTED, _SPECKS = 5, 700
_PLACES = 0.19, 0.36  # of each side's dancers, as shares of the frame from its middle
_WEIGHTS = Need(lambda run, _: heaviest(run, 1), "a model whose features can be weighed")


@act(order=9, look="wine", rank=2.4, needs=_WEIGHTS)
def learned(stage: Stage, run: Run, casting: Casting) -> None:
    found = heaviest(run, _LISTED)
    assert found
    sides = [side for side in (-1, 1) if found.sides[side]]
    tables = {side: _table(stage, run, found, side) for side in sides}
    dancers: dict[int, Performer] = {}
    searched: Facts = {
        "searched": found.found.searched,
        "low": found.found.sizes[0],
        "high": found.found.sizes[1],
    }
    with stage.scene(), stage.beat("learned.gathering"):
        stage.headline("learned.idea")
        names = [feature.name for side in sides for feature in found.sides[side]]
        middle = stage.label("learned.searched", "lead", **searched)
        stage.show(Cloud(middle, names, min(found.found.searched, _SPECKS), low=True))
        stage.camera.frame_row(
            5,
            steps=[
                s for side in sides for f in found.named(side) for s in f.steps(stage.vocabulary)
            ],
        )
        for side in sides:
            examples = casting.having(run, found.named(side), side)[: len(_PLACES)]
            own = marked(stage, run, examples)
            dancers |= zip(examples, own, strict=True)
            stage.company.form(own, (stage.camera.across(0.5 + side * x) for x in _PLACES))
            for dancer in own:
                dancer.adagio()
        stage.company.keep_only(*dancers.values(), stage.machine)
        stage.company.form([stage.machine], [stage.camera.across(0.5)])
        stage.say("learned.ask")
        stage.say("learned.weighing")
        stage.machine.gesture("present")

    stage.place(row(*tables.values(), gap="wide", top=True))
    for side in sides[::-1]:
        _side(stage, run, found, side, tables[side], dancers)
    facts: Facts = {"listed": found.listed, "share": found.share or "", **searched}
    with stage.beat("learned.admitting"):
        stage.headline(f"learned.{found.extent.removesuffix('_unmeasured')}_idea")
        stage.say(f"learned.{found.extent}", **facts)
        if found.constant_side:
            stage.say("learned.constant", name=run.classes[found.constant_side])
        if run.memorises and found.extent != "whole":
            stage.say("learned.by_heart")
        for dancer in dancers.values():
            dancer.change(light=1)
            dancer.dance()


def _side(
    stage: Stage, run: Run, found: Learned, side: int, table: Table, dancers: dict[int, Performer]
) -> None:
    """The machine dances the heaviest, and those of that class who have the piece join in."""
    name, features, named = run.classes[side], found.sides[side], found.named(side)
    with stage.beat(
        "learned.dancing", name=name, pieces=", ".join(f"“{f.name}”" for f in features)
    ):
        stage.headline("learned.side_idea", name=name)
        said = [
            stage.text("learned.higher" if f.is_number else "learned.piece", piece=f.spoken)
            for f in named
        ]
        line = "among_" * (not found.names_the_heaviest(side)) + ("two" if named[1:] else "one")
        stage.say(f"learned.{line}", name=name, first=said[0], second=said[-1])
        if found.withholds(side):
            stage.say("learned.withheld")
        for number in range(len(features) + 1):
            table.show_row(number)
            stage.wait("instant")
        for feature in named:
            having = [
                d
                for e, d in dancers.items()
                if d.label == side and feature.occurs_in(run.exhibit(e))
            ]
            stage.wait_for(stage.machine, *having)
            for dancer in dancers.values():
                dancer.change(light=1 if dancer in having else DIM + 0.15)
                dancer.gesture("wait", stage.machine)
            steps = feature.steps(stage.vocabulary)
            times = [
                d.dance_once(steps, tempo=BRISK if steps[1:] else 1)
                for d in (stage.machine, *having)
            ]
            for dancer in having:
                dancer.adagio(steps)
            if feature is named[0] and times[0]:
                stage.wait_until(times[0][0].peak)
                stage.still()
        if not named[0].is_dense:
            counts = {"own": named[0].count(side), "other": named[0].count(-side)}
            stage.say("learned.found_in", piece=named[0].spoken, name=name, **counts)
        stage.wait_for(stage.machine)


def _table(stage: Stage, run: Run, found: Learned, side: int) -> Table:
    """Counts say little of a product of columns, whose name needs the room."""
    features, named = found.sides[side], found.named(side)
    both = [feature for own in found.sides.values() for feature in own]
    counted = not any(each.is_dense or each.feature.term[1:] for each in both)
    wide = 290 if counted else 520
    title = Label(run.classes[side], "strong", label=side, hollow=False, width=wide)
    heads: list[Cell] = [title, stage.label("learned.weight", "note"), None]
    heads += [stage.label("learned.found", "note"), None] * counted
    rows = (
        [
            Label(feature.name, "strong" if feature in named else "body", width=wide),
            Bar(feature.strength, CLASS_INKS[side], short=True),
            Label(feature.weight, "note", "text", width=96),
            *[Label(f"{feature.count(each):,}", "note", label=each) for each in (side, -side)]
            * counted,
        ]
        for feature in features
    )
    return Table([heads, *rows], ("left", "left", "right", "left", "left"), "usual", rules=(1,))
