"""The contrast's scenes: both sides learn, compare a pair and guess; then the results."""

from collections import Counter
from collections.abc import Callable

from intellidance.explain.likeness import likeness
from intellidance.explain.numbers import number, share
from intellidance.motion.vocabulary import Vocabulary
from intellidance.narration.script import Script, estimate_seconds
from intellidance.plan.components.arranging import Table, column, row
from intellidance.plan.components.cards.card import Card, Heading, alike
from intellidance.plan.components.labels import Label, Pill
from intellidance.plan.components.threads import Thread
from intellidance.plan.contrast.halves import HALF, dance_both, halves, name_sides
from intellidance.plan.contrast.sides import Side, Sides, company, disputed, judged, results
from intellidance.plan.contrast.training import boundaries, training
from intellidance.plan.options import Direction
from intellidance.plan.staging.slicing import timeline_of
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.beats import Line, Timeline
from intellidance.timeline.events import Compared


def script_for(sides: Sides, direction: Direction) -> Script:
    return Script(sides[0].run.classes, direction.lines, direction.recordings)


def direct_contrast(
    sides: Sides,
    pair: tuple[int, int],
    direction: Direction,
    seconds_of: Callable[[Line], float] = estimate_seconds,
    captions: bool = False,
) -> Timeline:
    """Both traces have compared the pair, and the second has staged those who are `judged`."""
    run, script = sides[1].run, script_for(sides, direction)
    cast, few = company(sides, pair), judged(sides)
    vocabulary = Vocabulary([run.trace.item(e) for e in (*cast, *few)], direction.movements)
    changed, *more = sides[0].setting
    what = script.text(f"contrast.{'several' if more else changed}")
    stage = Stage(script, vocabulary, seconds_of)
    with stage.act("contrast", "house", Counter()):
        with stage.beat("contrast.entering", a=sides[0].described, b=sides[1].described):
            stage.headline("contrast.title", what=what)
            name_sides(stage, sides)
            dance_both(stage, sides, cast, before=1)
            stage.say("contrast.ask", what=what)
            stage.say("contrast.twice")
        training(stage, sides, cast)
        if run.trace.surface:
            boundaries(stage, sides)
        _pair(stage, sides, pair)
        _verdicts(stage, sides, few)
        _table(stage, sides, cast)
    return timeline_of(stage, script.text("contrast.title", what=what), run.classes, pair, captions)


def _pair(stage: Stage, sides: Sides, ids: tuple[int, int]) -> None:
    """The same two dancers, and the thread between them, under each setting."""
    pairs = [side.run.pair(*ids) for side in sides]
    a, b = (pair.value for pair in pairs)
    with stage.scene(), stage.beat("contrast.pairing", a=a, b=b):
        stage.headline("contrast.pair_idea")
        shared = list(map(likeness, pairs))
        cards = alike(
            Card(each.pair.exhibits[n], _heading(stage, side, ids[n]), "narrow", each.focus(n))
            for side, each in zip(sides, shared, strict=True)
            for n in (0, 1)
        )
        values = []
        for each in shared:
            piece = each.main and Label(
                stage.text("contrast.piece", piece=each.main.name), "kicker", width=540
            )
            values.append(row(Pill(f"K = {each.pair.value}", "shared", width=280), piece))
        stage.show(halves([row(*cards[:2], gap="close"), row(*cards[2:], gap="close")], values))
        stage.event(Compared, *ids)
        both = dance_both(stage, sides, ids)
        same_kernel = len({side.run.start.kernel for side in sides}) == 1
        stage.say(
            f"contrast.{'same_kernel' if same_kernel else 'same_value' if a == b else 'values'}",
            a=a,
            b=b,
        )
        stage.wait_for(*both[0])
        for each, dancers, two in zip(shared, both, (cards[:2], cards[2:]), strict=True):
            stage.show(Thread(dancers[0].id, dancers[1].id, strength=0.5), "world")
            for card, places in zip(two, each.main.piece.lit if each.main else (), strict=False):
                card.light(places)
        stage.wait("thought")


def _verdicts(stage: Stage, sides: Sides, few: list[int]) -> None:
    """Each side's final guess, under the example and its truth."""
    run, examples = sides[1].run, disputed(sides)
    with stage.scene(), stage.beat("contrast.judging"):
        stage.headline("contrast.dispute_idea" if examples else "contrast.accord_idea")
        cards = iter(
            alike(
                Card(run.exhibit(e), _heading(stage, side, e), "narrow")
                for side in sides
                for e in few
            )
        )
        cells = [
            row(*(column(next(cards), _verdict(stage, side, e)) for e in few), gap="close")
            for side in sides
        ]
        stage.show(halves(cells))
        dance_both(stage, sides, few)
        stage.say("contrast.disagree")
        if examples:
            split = run.trace.examples[examples[0]].split
            wins = sum(sides[0].guess(example) == run.label(example) for example in examples)
            total = run.end.test if split == "test" else run.end.train
            stage.say(
                f"contrast.dispute_{split}",
                count=len(examples),
                total=total,
                a=wins,
                b=len(examples) - wins,
            )
        else:
            stage.say("contrast.accord", total=len(run.trace.examples))
        stage.listen()
        stage.wait("reading")


def _heading(stage: Stage, side: Side, example: int) -> Heading:
    label = side.run.label(example)
    return Heading(stage.text("film.truth", name=side.run.classes[label]), label)


def _verdict(stage: Stage, side: Side, example: int) -> Table:
    verdict, width = side.run.trace.scores[example], HALF / 2 - 20
    if verdict.votes:
        grounds = stage.text("contrast.votes", share=share(max(verdict.votes), sum(verdict.votes)))
    else:
        grounds = stage.text("contrast.score", score=number(verdict.score, True))
    key, ink = (
        ("contrast.wrong", "wrong") if side.run.is_wrong(example) else ("film.right", "right")
    )
    guess = Label(
        stage.text("film.guess", name=side.run.classes[verdict.guess]),
        "strong",
        label=verdict.guess,
        width=width,
    )
    return column(
        guess,
        row(Label(grounds, "note", width=260), Label(stage.text(key), "note", ink, width=110)),
        gap="none",
    )


def _table(stage: Stage, sides: Sides, cast: list[int]) -> None:
    with stage.beat("contrast.closing"):
        stage.headline("contrast.table_idea")
        rows = results(sides, stage.script)
        cells = (
            [Label(a, "strong"), Label(name, "kicker", width=560), Label(b, "strong")]
            for name, a, b in rows
        )
        stage.show(Table(cells, across="apart", rules=range(1, len(rows))))
        both = dance_both(stage, sides, cast)
        loser, winner = sorted(sides, key=lambda side: side.run.end.test_correct)
        worse, better, total = (
            loser.run.end.test_correct,
            winner.run.end.test_correct,
            winner.run.end.test,
        )
        line = "untested" if not total else "draw" if better == worse else "wins"
        stage.say(f"contrast.{line}", side=winner.name, better=better, worse=worse, total=total)
        stage.say("contrast.caution" if total else "contrast.advice")
        stage.still()
        for dancer in (*both[0], *both[1]):
            dancer.gesture("bow", seconds=3.5)
        stage.wait_for(*both[0])
