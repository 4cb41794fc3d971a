"""The kernel trick by hand: the long way through all the terms, and the short way."""

from collections.abc import Sequence

from intellidance.explain.columns import shortcut
from intellidance.explain.features import listing, worked_term
from intellidance.explain.numbers import number, parsed, plainly
from intellidance.explain.pair import Pair
from intellidance.plan.components.arranging import column, row
from intellidance.plan.components.cards.card import Card, Heading, alike
from intellidance.plan.components.labels import Label
from intellidance.plan.routines.fragmenting import feature_table
from intellidance.plan.staging.performer import Performer
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.events import Compared

_TERMS = 3  # that are danced


def both_ways(
    stage: Stage, pair: Pair, dancers: Sequence[Performer], headings: Sequence[Heading]
) -> None:
    total = plainly(parsed(number(pair.share.raw or 0)))
    total = found.total if (found := listing(pair, total)) else total  # it may need more places
    table, working = feature_table(stage, pair, total), shortcut(pair, total)
    cards = alike(
        Card(pair.exhibits[n], headings[n], "slim", pair.shared_places(n)) for n in (0, 1)
    )
    short = column(
        stage.label("table.short_way", "kicker"), Label(working, "figure", "shared", width=1100)
    )
    with stage.beat("table.long_way_shown", total=total):
        stage.headline("table.long_idea")
        stage.kicker("fragments.rooted")
        worked = found and worked_term(pair, found)
        note = stage.label("table.worked_term", "note", **worked) if worked else None
        stage.show(column(row(*cards), table, note, gap="usual"))
        stage.event(Compared, *pair.ids)
        terms = [
            [
                step
                for piece in pair.telling(_TERMS)
                for step in piece.steps(n, exhibit, stage.vocabulary)
            ]
            for n, exhibit in enumerate(pair.exhibits)
        ]
        stage.camera.frame_row(5, steps=terms[0] + terms[1])
        stage.place(short, "centre")
        stage.company.keep_only(*dancers)
        stage.company.form(dancers, (stage.camera.across(0.11), stage.camera.across(0.89)))
        stage.say("table.long_endless" if pair.base.name == "rbf" else "table.long", total=total)
        for dancer, steps in zip(dancers, terms, strict=True):
            dancer.dance_once(steps)
            dancer.adagio(steps)
        stage.wait_for(*dancers)
    with stage.beat("table.short_way_shown", total=total):
        stage.headline("table.short_idea")
        stage.say(f"table.short_{pair.base.name}", total=total)
        short.show()
        stage.say("table.trick")
