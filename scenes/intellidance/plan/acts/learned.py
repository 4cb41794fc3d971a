"""What tells the classes apart: the pieces that weigh most, and how much of the model they are."""

from intellidance import typeset
from intellidance.explain.learned import LISTED, SLIGHT, Learned, Weighed, heaviest
from intellidance.explain.run import Run
from intellidance.narration.script import Facts
from intellidance.plan.casting import Casting
from intellidance.plan.components.arranging import Cell, Table, row
from intellidance.plan.components.cards.card import Card
from intellidance.plan.components.labels import Label, set_off
from intellidance.plan.components.plots import Bar, Cloud
from intellidance.plan.programme import Need, act
from intellidance.plan.routines.marks import heading, marked
from intellidance.plan.routines.reading import BRISK
from intellidance.plan.staging.performer import DIM, Performer
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.frame import SMALLEST
from intellidance.timeline.screen import CLASS_INKS

_SPECKS = 700
_NARROW, _WIDE = 290, 550  # pixels for a name: beside its counts, and without them
_PLACES = 0.19, 0.36  # of each side's dancers, as shares of the frame from its middle
_WEIGHTS = Need(lambda run, _: heaviest(run), "a model whose features can be weighed")


@act(order=9, look="wine", rank=2.4, needs=_WEIGHTS)
def learned(stage: Stage, run: Run, casting: Casting) -> None:
    found = heaviest(run)
    assert found
    sides = [side for side in (-1, 1) if found.sides[side]]
    dancers: dict[int, Performer] = {}
    searched = found.found.searched
    with stage.scene(), stage.beat("learned.gathering"):
        stage.headline("learned.idea")
        names = [_in_words(stage, feature) for feature in found.listed]
        middle = stage.label("learned.searched", "lead", searched=searched)
        # As tall as the lists that will take its place.
        lines = max(
            sum(_lines(stage, f, _room(found)) for f in own) for own in found.sides.values()
        )
        stage.show(Cloud(middle, names, min(searched, _SPECKS), 315 + 42 * max(lines - LISTED, 0)))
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

    for side in sides[::-1]:
        with stage.scene():
            _side(stage, run, found, side, dancers)
    facts: Facts = {"listed": len(found.listed), "share": found.share, "searched": searched}
    with stage.beat("learned.admitting"):
        stage.show(row(*(_table(stage, run, found, side) for side in sides), gap="wide", top=True))
        stage.headline(f"learned.{found.extent.removesuffix('_unmeasured')}_idea")
        if found.by_heart:
            stage.say("learned.by_heart")
        stage.say(f"learned.{found.extent}", **facts)
        if found.constant_side:
            stage.say("learned.constant", name=run.classes[found.constant_side])
        for dancer in dancers.values():
            dancer.change(light=1)
            dancer.dance()


def _side(stage: Stage, run: Run, found: Learned, side: int, dancers: dict[int, Performer]) -> None:
    """The machine dances the heaviest, and those of that class who have the piece join in."""
    name, features, named = run.classes[side], found.sides[side], found.named(side)
    with stage.beat(
        "learned.dancing", name=name, pieces=", ".join(f"“{f.name}”" for f in features)
    ):
        stage.headline("learned.side_idea", name=name)
        table = _table(stage, run, found, side)
        own = [run.exhibit(example) for example in dancers if run.label(example) == side]
        instances = ((f, x) for f in named for x in own if f.places_in(x))
        first, exhibit = next(instances, (named[0], None))
        card = None
        if exhibit:
            card = Card(exhibit, heading(stage, run, exhibit.id), "words", first.places_in(exhibit))
        stage.place(row(*(table, card)[::-side], gap="wide", top=True))
        _introduce(stage, found, side, name)
        if found.withholds(side):
            stage.say("learned.withheld")
        for number in range(len(features) + 1):
            table.show_row(number)
            stage.wait("instant")
        if card:
            card.show()
        # The first comes again, since the last line is about it.
        for turn, feature in enumerate([*named, *named[:-1]]):
            having = [dancers[x.id] for x in own if feature.places_in(x)]
            stage.wait_for(stage.machine, *having)
            for dancer in dancers.values():
                dancer.change(light=1 if dancer in having else DIM + 0.15)
                dancer.gesture("wait", stage.machine)
            if card and (places := feature.places_in(card.exhibit)):
                card.light(places)
            steps = feature.steps(stage.vocabulary)
            times = [
                d.dance_once(steps, tempo=BRISK if steps[1:] else 1)
                for d in (stage.machine, *having)
            ]
            for dancer in having:
                dancer.adagio(steps)
            if not turn and times[0]:
                stage.wait_until(times[0][0].peak)
                stage.still()
        if run.names.characters and (letters := found.letters(side)):
            stage.say("learned.letters", first=f"“{letters[0]}”", second=f"“{letters[1]}”")
        elif not named[0].is_dense:
            counts = {"own": named[0].holders[side], "other": named[0].holders[-side]}
            stage.say("learned.found_in", piece=named[0].spoken, name=name, **counts)
        stage.wait_for(stage.machine)


def _introduce(stage: Stage, found: Learned, side: int, name: str) -> None:
    if found.constant_side == side and found.sides[side][0].strength < SLIGHT:
        stage.say("learned.little", name=name)
        return
    named = found.named(side)
    said = [
        stage.text("learned.outlying", piece=f"“{each.factors[0]}”")
        if each.reading == "extreme"
        else stage.text(
            "learned.higher" if each.reading == "more" else "learned.piece", piece=each.spoken
        )
        for each in named
    ]
    line = "among_" * (not found.names_the_heaviest(side)) + ("two" if named[1:] else "one")
    stage.say(f"learned.{line}", name=name, first=said[0], second=said[-1])


def _table(stage: Stage, run: Run, found: Learned, side: int) -> Table:
    features, named = found.sides[side], found.named(side)
    counted, wide = _is_counted(found), _room(found)
    title = Label(run.classes[side], "strong", label=side, hollow=False, width=wide)
    heads: list[Cell] = [title, stage.label("learned.weight", "note"), None]
    heads += [stage.label("learned.found", "note"), None] * counted
    rows = (
        [
            Label(
                _in_words(stage, feature),
                "strong" if feature in named else "body",
                width=wide,
                lines=_lines(stage, feature, wide),
                align="left",
            ),
            Bar(feature.strength, CLASS_INKS[side], short=True),
            Label(feature.weight, "note", "text", width=96),
            *[Label(feature.holders[each], "note", label=each) for each in (side, -side)] * counted,
        ]
        for feature in features
    )
    return Table([heads, *rows], ("left", "left", "right", "left", "left"), "usual", rules=(1,))


def _in_words(stage: Stage, feature: Weighed) -> str:
    if not feature.reading:
        return set_off(feature.name)
    return stage.text(f"learned.{feature.reading}", a=feature.factors[0], b=feature.factors[-1])


def _is_counted(found: Learned) -> bool:
    """Counts say little of a product of columns, whose name needs the room."""
    return not any(each.is_dense or each.feature.term[1:] for each in found.listed)


def _room(found: Learned) -> float:
    return _NARROW if _is_counted(found) else _WIDE


def _lines(stage: Stage, feature: Weighed, room: float) -> int:
    """A product or a branch takes a second line sooner than lose one of its parts."""
    is_long = typeset.width(_in_words(stage, feature), SMALLEST, bold=True) > room
    return 1 + (is_long and bool(feature.factors[1:] or feature.feature.tree))
