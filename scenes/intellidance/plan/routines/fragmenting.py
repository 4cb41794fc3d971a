"""One kernel value taken apart: break both dances up, compare the pieces, and add."""

from collections.abc import Sequence

from intellidance.explain import splits
from intellidance.explain.features import Listing, listing
from intellidance.explain.likeness import Reason, in_full, likeness, reason_for
from intellidance.explain.numbers import number
from intellidance.explain.pair import Pair
from intellidance.explain.splits import Split
from intellidance.narration.script import Facts
from intellidance.plan.components.arranging import Table, column, row
from intellidance.plan.components.cards.card import Card, Heading, alike, in_both
from intellidance.plan.components.labels import Label, Pill
from intellidance.plan.components.threads import Thread
from intellidance.plan.routines.duet import Duet, together
from intellidance.plan.routines.hanging import Hanging
from intellidance.plan.staging.performer import Performer
from intellidance.plan.staging.reach import on_the_floor
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.events import Compared, Shared
from intellidance.timeline.frame import SAFE

Dancers = Sequence[Performer]

_NAMES = 270, 225, 180  # pixels for a feature's name: the most that the table has room for
_TWO_LINES = 116  # pixels for the names under the pieces, which do not shrink with the dancers


def recall(
    stage: Stage, pair: Pair, dancers: Dancers, headings: Sequence[Heading], line: str
) -> None:
    """The two whole, joined by their thread."""
    a, b = pair.exhibits
    with (
        stage.scene(),
        stage.beat("fragments.recalling", a=a.summary, b=b.summary, value=pair.value),
    ):
        stage.headline("fragments.recall_idea", value=pair.value)
        cards = alike(
            Card(pair.exhibits[n], headings[n], "facing", likeness(pair).focus(n)) for n in (0, 1)
        )
        stage.show(row(cards[0], Pill(pair.value, "shared", width=230), cards[1]))
        stage.event(Compared, *pair.ids)
        phrases = [on_the_floor(dancer.phrase) for dancer in dancers]
        stage.camera.frame_row(2, steps=phrases[0] + phrases[1])
        stage.company.keep_only(*dancers)
        stage.company.form(
            dancers, (stage.camera.under(card.box) for card in cards), ("leap", "turns")
        )
        stage.say(line, value=pair.value)
        stage.wait_for(*dancers)
        for dancer, phrase in zip(dancers, phrases, strict=True):
            dancer.dance(phrase)
        stage.show(Thread(dancers[0].id, dancers[1].id, strength=0.6), "world")
        stage.wait("moment")


def break_up(
    stage: Stage,
    pair: Pair,
    dancers: Dancers,
    headings: Sequence[Heading],
    levels: bool,
    weights: bool,
) -> None:
    """With `levels`, a tree is split twice; with `weights`, the piece's weight is worked out."""
    found, first = splits.splits(pair), dancers[0]
    if levels and found[1:] and found[0].sides[0][1:]:  # a root has nothing beside it
        with stage.scene():
            whole = _hang(stage, pair, first, found[0], "fragments.then_one")
            first = whole.single_out()
    for split in found[-1:]:
        with stage.scene():
            left = _hang(stage, pair, first, split)
            both = [left, _compare(stage, pair, dancers[1], headings, split, left)]
            if weights:
                _weigh(stage, pair, split, both)
            for side in both:
                side.dissolve()


def _hang(stage: Stage, pair: Pair, dancer: Performer, split: Split, then: str = "") -> Hanging:
    """The first of the two, alone and close."""
    reason, chunks = reason_for(pair, split.piece), split.sides[0]
    hanging = Hanging(stage, dancer, pair.exhibits[0], chunks, -1)
    with stage.beat("fragments.hanging", pieces=", ".join(chunk.name for chunk in chunks)):
        stage.headline(f"fragments.{split.level}_split", piece=reason.name)
        stage.camera.frame(hanging.reach(close=True), "footlights")
        stage.company.keep_only(dancer, *hanging.copies)
        dancer.go(hanging.start)
        stage.say(f"fragments.into_{split.level}", piece=reason.spoken)
        stage.mood("full")
        hanging.cross(split.level == "children", slowly=True)
        stage.wait("moment")
        hanging.wake()
        if then:
            stage.say(then, piece=reason.spoken)
    return hanging


def _compare(
    stage: Stage,
    pair: Pair,
    dancer: Performer,
    headings: Sequence[Heading],
    split: Split,
    left: Hanging,
) -> Hanging:
    """The second does the same beside the first's pieces, and those that match turn gold."""
    reason = reason_for(pair, split.piece)
    right = Hanging(stage, dancer, pair.exhibits[1], split.sides[1], 1)
    focus = [[*split.lit[n], *(p for c in split.sides[n] for p in c.places)] for n in (0, 1)]
    cards = alike(Card(x, headings[n], "half", focus[n]) for n, x in enumerate(pair.exhibits))
    with stage.beat("fragments.comparing", piece=reason.name):
        above = stage.place(row(*cards))
        _frame(stage, [left, right])
        dancer.go(right.start)
        stage.say("fragments.other_too")
        stage.wait("moment")
        above.show()
        stage.event(Compared, *pair.ids)
        right.cross(whole=False)
        right.wake()
        stage.headline("fragments.match_idea")
        stage.say(f"fragments.match_{split.level}", piece=reason.spoken)
        for side, card, places in zip((left, right), cards, in_both(cards, split.lit), strict=True):
            side.match()
            card.light(places, "glow" if reason.agrees else "wrong")
        stage.event(Shared)
        stage.still(after="moment")
        stage.wait("reading")
    return right


def _frame(stage: Stage, both: list[Hanging]) -> None:
    points = [point for side in both for point in side.reach()]
    scale = float(stage.camera.view_of(points, "low").scale((0, 0, 0)))
    stage.camera.frame([*points, (0, -_TWO_LINES / scale, 0)], "low")
    for side in both:
        side.relabel()


def _weigh(stage: Stage, pair: Pair, split: Split, both: list[Hanging]) -> None:
    piece, name = split.piece, reason_for(pair, split.piece).name
    if spans := splits.spans(pair, piece):
        with stage.beat("fragments.spanning", piece=name):
            stage.headline("fragments.weight_idea")
            stage.show(weight_note(stage, reason_for(pair, piece), spans))
            _frame(stage, both)
            gapped = any(chunk.role == "gap" for side in split.sides for chunk in side)
            stage.say("fragments.gaps" if gapped else "fragments.spread", decay=spans.decay)
    elif split.level == "children" and (found := splits.fragments_at(pair, piece)):
        fragments, total = found
        with stage.beat("fragments.listing", piece=name, value=total):
            stage.headline("fragments.product_idea")
            keys = "fragments.alone", "fragments.with", "fragments.with_both"
            names = (
                stage.text(keys[len(f.names)], piece=[piece.brief, *f.names][-1]) for f in fragments
            )
            terms = [
                column(
                    Label(text, "kicker", "text", width=300),
                    Label("+ " * bool(n) + f.weight, "figure", "shared"),
                    gap="none",
                )
                for n, (text, f) in enumerate(zip(names, fragments, strict=True))
            ]
            stage.place(row(*terms, result := Pill(f"= {total}", "shared"), gap="wide"))
            _frame(stage, both)
            stage.say("fragments.product", piece=name)
            for term, fragment in zip(terms, fragments, strict=True):
                stage.wait("moment")
                term.show()
                for side in both:
                    side.glow(fragment.grown)
            if pair.decay != 1:
                stage.say("fragments.decay", decay=f"{pair.decay:g}")
            result.show()
            stage.wait("moment")


def weight_note(stage: Stage, reason: Reason, spans: splits.Spans) -> Table:
    """What one occurrence of a subsequence weighs, and all of them if there are more."""
    facts: Facts = {"a": spans.a, "b": spans.b, "decay": spans.decay, "weight": spans.weight}
    working = stage.label("fragments.spanned", "strong", power=spans.power, **facts)
    if spans.is_only:
        return column(working)
    weight = number(reason.piece.raw)
    return column(
        working, stage.label("fragments.all_matches", piece=reason.name, weight=weight), gap="none"
    )


def add_up(
    stage: Stage, pair: Pair, dancers: Dancers, headings: Sequence[Heading], named: bool
) -> str:
    """Every piece joins the tally, which the kernel may then scale. Returns the tally's total."""
    whole = in_full(pair)
    ledger = whole.ledger
    with stage.scene():
        with stage.beat("fragments.summing", total=ledger.total):
            ideas = {"by_nearness": "multiply", "by_product": "columns"}
            stage.headline(f"fragments.{ideas.get(whole.method, 'sum')}_idea")
            duet = Duet(stage, whole, dancers, headings, watched=False)
            if not whole.reasons:
                stage.say("fragments.closed" if pair.explanation.value else "fragments.nothing")
            else:
                line = {"by_nearness": "multiplied", "by_product": "summed_columns"}
                pieces = "summed_unscaled" if ledger.working else "summed"
                stage.say(f"fragments.{line.get(whole.method, pieces)}", total=ledger.total)
            duet.join()
            for reason in whole.reasons:
                duet.add_shown(reason)
            duet.close()
            if named:
                _say_why_more_than_one(stage, duet)
        normalise(stage, duet)
        with stage.beat("fragments.whole_again", value=pair.value):
            if pair.combined:
                stage.say("fragments.other_kernels", more=pair.other_shares)
            if whole.main:
                together(stage, dancers, duet.cards, whole.main)
                duet.encore()
            stage.say("fragments.home", value=pair.value)
            if named:
                key = "fragments.convolution" + "_rows" * bool(pair.exhibits[0].values)
                stage.say(key)
                stage.headline(f"{key}_idea")
    return ledger.total


def _say_why_more_than_one(stage: Stage, duet: Duet) -> None:
    """Of the run that counts most, if it occurs several times."""
    pair = duet.likeness.pair
    reason = max(duet.likeness.reasons, key=lambda each: each.piece.weight, default=None)
    if reason and (counts := pair.occurrences(reason.piece)):
        a, b = counts
        stage.say("fragments.repeated", piece=reason.spoken, a=a, b=b, matches=a * b)
        duet.light(reason)
        stage.still(after="moment")


def normalise(stage: Stage, duet: Duet) -> None:
    """From the tally's total to the value, if the kernel does more than add."""
    pair, ledger = duet.likeness.pair, duet.likeness.ledger
    if not ledger.working:
        return
    with stage.beat("fragments.arriving", total=ledger.total, value=ledger.result):
        stage.headline(
            "fragments.norm_idea"
            if pair.base.normalized and pair.base.multiple == 1
            else "fragments.scale_idea"
        )
        divides = pair.base.normalized and not pair.exhibits[0].values
        first, *others = [f"likeness.{step}" for step in duet.likeness.last_steps] or [
            "fragments.scale"
        ]
        stage.say("fragments.normalise" if divides else first)
        for card, size in zip(duet.cards, ledger.selves, strict=False):
            card.retitle(Heading(stage.text("fragments.itself", size=size)))
        duet.work_out()
        for line in others:
            stage.say(line)


def list_features(stage: Stage, pair: Pair, dancers: Dancers, total: str) -> None:
    if table := feature_table(stage, pair, total):
        with stage.scene(), stage.beat("fragments.tabling", features=len(table.rows[0]) - 3):
            stage.headline("fragments.table_idea")
            stage.show(table)
            stage.camera.frame_row(2)
            stage.company.form(dancers, (stage.camera.across(0.3), stage.camera.across(0.7)))
            for dancer in dancers:
                dancer.adagio()
            stage.say("fragments.table")
            stage.say("fragments.implicit")


def feature_table(stage: Stage, pair: Pair, total: str) -> Table | None:
    """A few implicit features, with their size in each example and their products."""
    if not (found := listing(pair, total)):
        return None
    for width in _NAMES:
        if (table := _features(stage, found, width)).width <= SAFE.width:
            break
    return table


def _features(stage: Stage, found: Listing, width: float) -> Table:
    heads = (
        stage.label(f"fragments.{name}_row", "kicker") for name in ("first", "second", "product")
    )
    columns: list[list[Label | None]] = [[None, *heads]]
    for feature in found.features:
        ink = "shared" if feature.is_shared else "muted"
        figures = (Label(text, "body", ink, width=170) for text in feature[1:4])
        columns.append([Label(feature.name, "note", ink, width=width, lines=2), *figures])
    rest = Label(found.rest, "body", "muted", width=170) if found.rest else None
    columns.append([stage.label("film.rest", "note") if rest else None, None, None, rest])
    columns.append([None, None, None, Label(f"= {found.total}", "strong", "shared", width=190)])
    return Table(zip(*columns, strict=True), ("right",), down="close", rules=(1, 3))
