"""The film of two examples alone: their pieces, their table, the decay, and normalising."""

from collections import Counter
from collections.abc import Callable, Sequence

from intellidance.explain.exhibits import Names
from intellidance.explain.likeness import Likeness, Reason, in_full, likeness
from intellidance.explain.numbers import number
from intellidance.explain.pair import Pair
from intellidance.explain.run import Examples
from intellidance.explain.splits import spans
from intellidance.motion.vocabulary import Vocabulary
from intellidance.narration.script import Script, estimate_seconds
from intellidance.plan.components.arranging import Table
from intellidance.plan.components.cards.card import Heading
from intellidance.plan.components.labels import Label, Slot
from intellidance.plan.components.plots import Bar
from intellidance.plan.options import Direction
from intellidance.plan.routines.duet import Duet, tell
from intellidance.plan.routines.fragmenting import normalise, weight_note
from intellidance.plan.routines.tables import can_tabulate, tabulate
from intellidance.plan.staging.performer import Performer
from intellidance.plan.staging.slicing import timeline_of
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.beats import Line, Timeline
from perceptron_core.trace.record import PairTrace

_TOLD, _DANCED, _SLOW_CELLS, _BOW = 5, 3, 3, 3.5


def direct_comparison(
    record: PairTrace,
    characters: bool,
    direction: Direction,
    seconds_of: Callable[[Line], float] = estimate_seconds,
    captions: bool = False,
) -> Timeline:
    examples = Examples(record, Names(characters))
    script = Script({}, direction.lines, direction.recordings)
    pair = examples.pair(0, 1)
    stage = Stage(
        script, Vocabulary([record.item(0), record.item(1)], direction.movements), seconds_of
    )
    dancers = [stage.dancer(exhibit) for exhibit in pair.exhibits]
    headings = [Heading(stage.text(f"compare.{name}")) for name in ("first", "second")]

    with stage.act("compare", "ocean", Counter()):
        stage.kicker("compare.kernel", kernel=record.kernel)
        _pieces(stage, pair, dancers, headings, direction.title)
    if can_tabulate(examples, pair):
        with stage.act("table", "void", Counter()):
            tabulate(stage, examples, pair, dancers, headings, _SLOW_CELLS, scaled=False)
    with stage.act("value", "violet", Counter()):
        if (whole := in_full(pair)).ledger.working:
            with stage.scene():
                normalise(stage, _summed(stage, whole, dancers, headings))
        _decay(stage, record, pair, dancers)
        _value(stage, pair, dancers, headings)
    return timeline_of(
        stage, direction.title or script.text("compare.title"), {}, pair.ids, captions
    )


def _pieces(
    stage: Stage,
    pair: Pair,
    dancers: Sequence[Performer],
    headings: Sequence[Heading],
    title: str | None,
) -> None:
    a, b = pair.exhibits
    whole = in_full(pair)
    danced = _varied(whole.reasons[:_TOLD], _DANCED)
    weights = {reason: found for reason in danced if (found := spans(pair, reason.piece))}
    notes = [weight_note(stage, reason, found) for reason, found in weights.items()]
    note = stage.place(Slot(*notes), "bottom") if notes else None
    with stage.beat("likeness.meeting", a=a.summary, b=b.summary):
        stage.headline("compare.own_title" if title else "compare.title", title=title or "")
        summed = whole._replace(ledger=whole.ledger._replace(working=""))
        duet = Duet(stage, summed, dancers, headings, watched=False)
        stage.say("compare.ask")
        stage.say(f"compare.steps_{'rows' if a.values else 'trees' if a.is_tree else 'tokens'}")
        if a.values:
            stage.say(whole.introduction)
        duet.join()
    passed = iter(whole.reasons)
    for reason in danced:
        with stage.beat("likeness.dancing", piece=reason.name):
            for other in iter(passed.__next__, reason):
                duet.light(other)
                duet.add()
                stage.wait("moment")
            tell(stage, pair, reason)
            if note and reason in weights:
                note.next()
            duet.share(reason)
            if weights and reason is danced[0]:
                stage.say("fragments.spread", decay=weights[reason].decay)
    with stage.beat("likeness.adding", value=whole.ledger.total):
        stage.headline("fragments.multiply_idea" if whole.multiplies else "fragments.sum_idea")
        if whole.reasons:
            stage.say("compare.sum", total=whole.ledger.total)
        else:
            stage.say("fragments.closed" if pair.explanation.value else "fragments.nothing")
        if note:
            note.hide()
        duet.close()


def _varied(reasons: Sequence[Reason], count: int) -> list[Reason]:
    """The first of each kind, and then the last, so that small and large pieces are both seen."""
    firsts = {reason.kind: reason for reason in reversed(reasons)}.values()
    chosen = list(dict.fromkeys([*reversed(firsts), *reasons[-1:], *reasons]))[:count]
    return [reason for reason in reasons if reason in chosen]


def _decay(stage: Stage, record: PairTrace, pair: Pair, dancers: Sequence[Performer]) -> None:
    top = max((abs(each.value) for each in record.decays), default=0)
    if not top:
        return
    with stage.scene(), stage.beat("compare.fading"):
        stage.headline("compare.decay_idea")
        inks = ["shared" if each.decay == pair.decay else "muted" for each in record.decays]
        rows = (
            [
                Label(stage.text("compare.decay_row", decay=f"{each.decay:g}"), "strong", ink),
                Bar(each.value / top, ink),
                Label(pair.value if ink == "shared" else number(each.value), "strong", ink),
            ]
            for each, ink in zip(record.decays, inks, strict=True)
        )
        stage.show(Table(rows, ("left", "left", "right")))
        stage.camera.frame_row(2)
        stage.company.form(dancers, (stage.camera.across(0.3), stage.camera.across(0.7)), ("leap",))
        for dancer in dancers:
            dancer.adagio()
        stage.say("compare.decay")


def _summed(
    stage: Stage, shared: Likeness, dancers: Sequence[Performer], headings: Sequence[Heading]
) -> Duet:
    duet = Duet(stage, shared, dancers, headings, watched=False)
    duet.close(at_once=True)
    duet.join()
    return duet


def _value(
    stage: Stage, pair: Pair, dancers: Sequence[Performer], headings: Sequence[Heading]
) -> None:
    _summed(stage, likeness(pair, _TOLD), dancers, headings).work_out()
    with stage.beat("compare.bowing", value=pair.value):
        stage.headline("compare.value_idea", value=pair.value)
        if pair.combined:
            stage.say("fragments.other_kernels", more=pair.other_shares)
        stage.say("compare.value", value=pair.value)
        stage.still(after="moment")
        for dancer in dancers:
            dancer.gesture("bow", seconds=_BOW)
        stage.wait_for(*dancers)
