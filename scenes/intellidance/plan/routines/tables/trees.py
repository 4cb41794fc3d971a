"""Both trees are drawn, and C fills from the words upwards."""

from collections.abc import Sequence
from itertools import pairwise

from intellidance.explain.cells import PairTable, Worked
from intellidance.motion.cues import Step
from intellidance.plan.components.arranging import Table, column, row, spread
from intellidance.plan.components.cards.card import Card, Heading, alike
from intellidance.plan.components.labels import Label, Pill, Slot
from intellidance.plan.routines.reading import BRISK
from intellidance.plan.staging.company import phrases
from intellidance.plan.staging.performer import Performer
from intellidance.plan.staging.reach import sustained
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.events import Compared, Shared

_MIDDLE, _STEPS = 1160, 3  # pixels between the two dancers; steps of a branch that are danced


def in_the_trees(
    stage: Stage,
    table: PairTable,
    dancers: Sequence[Performer],
    headings: Sequence[Heading],
    slow: int,
) -> None:
    (a, b), cells, lessons = table.pair.exhibits, table.cells, table.lessons(slow)
    focus = [[cell.place[side] for cell in cells[::-1]] for side in (0, 1)]
    cards = alike(Card(table.pair.exhibits[n], headings[n], "full", focus[n]) for n in (0, 1))
    terms = [_term(cell.word or cell.name, cell.value) for cell in cells]
    rest = _term(stage.text("film.rest"), table.rest) if table.rest else None
    total = Pill(f"= {table.total}", "shared", width=220)
    rule = stage.text(f"table.rule_{table.rule}", **table.facts)
    workings = Slot(Label(rule, "kicker", "text", width=_MIDDLE, lines=3), *map(_working, cells))

    with stage.beat("table.drawing_trees", a=a.summary, b=b.summary):
        stage.headline("table.trees_idea")
        stage.light("house")
        stage.show(row(*cards))
        stage.event(Compared, *table.pair.ids)
        steps = [
            step for cell in lessons for side in (0, 1) for step in _steps(stage, table, cell, side)
        ]
        stage.camera.frame_row(5, steps=[*steps, *sustained(phrases(dancers))])
        stage.place(column(spread(_MIDDLE, *terms, rest, total), workings, gap="usual"), "centre")
        stage.company.keep_only(*dancers)
        stage.company.form(dancers, (stage.camera.across(0.105), stage.camera.across(0.895)))
        for dancer in dancers:
            dancer.adagio()
            dancer.change(1, 1, pool=1)
        stage.say("table.ask")
        workings.show()
        stage.say("table.trees")

    def fill(cell: Worked) -> None:
        for side, card in enumerate(cards):
            below = card.exhibit.words_below(cell.place[side]) if not cell.symbols else []
            card.light(
                [cell.place[side], *(source[side] for source in cell.sources), *below[:1]],
                keep=False,
            )
        stage.headline("table.product_idea" if cell.symbols else "table.word_idea")
        workings.next()
        if cell in lessons:
            _slowly(stage, table, dancers, cell)
        elif cell.symbols:
            stage.say("table.next", piece=f"“{cell.name}”", value=cell.value)
        for line in table.remarks(cell):
            stage.say(f"table.{line}", **table.facts)
        for side, card in enumerate(cards):
            card.tag(cell.place[side], cell.value)
        terms[cells.index(cell)].show()
        stage.still(after="glance")
        stage.wait("reading" if cell.symbols else "moment")

    # A beat ends with each cell that is built from others, or is worked slowly.
    ends = [
        n for n, cell in enumerate(cells, 1) if cell.symbols or cell in lessons or n == len(cells)
    ]
    for first, end in pairwise([0, *ends]):
        last = cells[end - 1]
        with stage.beat("table.building", piece=f"“{last.name}”", value=last.value):
            for cell in cells[first:end]:
                fill(cell)
    with stage.beat("table.filling", total=table.total):
        for card in cards:
            card.light([])
        workings.hide()
        for dancer in dancers:
            dancer.adagio()
        for part in filter(None, (rest, total)):
            part.show()
        stage.headline("table.sum_idea", total=table.total)
        stage.say("table.sum_beyond" if table.rest else "table.sum", total=table.total)


def _slowly(stage: Stage, table: PairTable, dancers: Sequence[Performer], cell: Worked) -> None:
    stage.say(
        f"table.{table.lesson_for(cell)}",
        piece=f"“{cell.word or cell.name}”",
        value=cell.value,
        **table.facts,
    )
    for side, dancer in enumerate(dancers):
        dancer.dance_once(_steps(stage, table, cell, side), tempo=BRISK)
        dancer.adagio(_steps(stage, table, cell, side))
        dancer.change(gold=1)
    stage.event(Shared)
    stage.listen(0.8)
    for dancer in dancers:
        dancer.change(0.5, 1, gold=0)


def _steps(stage: Stage, table: PairTable, cell: Worked, side: int) -> tuple[Step, ...]:
    exhibit = table.pair.exhibits[side]
    return exhibit.steps(stage.vocabulary, exhibit.words_below(cell.place[side])[:_STEPS])


def _term(name: str, value: str) -> Table:
    return column(
        Label(name, "note", width=118),
        Label(value, "strong", "shared", width=104),
        gap="none",
    )


def _working(cell: Worked) -> Table:
    name = f"C({cell.name} → {cell.word})" if cell.word else f"C({cell.name})"
    if not cell.symbols:
        return column(Label(f"{name} = {cell.value}", "strong", "shared", width=_MIDDLE))
    lines = f"{name} = {cell.symbols}", f"= {cell.numbers} = {cell.value}"
    return column(
        *(
            Label(t, "strong", ink, width=_MIDDLE)
            for t, ink in zip(lines, ("text", "shared"), strict=True)
        ),
        gap="none",
    )
