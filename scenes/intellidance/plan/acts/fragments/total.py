"""The pieces add back up to the value that the class has seen."""

from decimal import Decimal

from msgspec.structs import replace

from intellidance.plan import boxes
from intellidance.plan.acts.fragments.duet import Duet, weight
from intellidance.plan.numbers import add_up, divisor, parsed, written
from intellidance.plan.pieces.lettering import centres, fitted, row
from intellidance.plan.pieces.naming import part_name
from intellidance.plan.props import WIDTH, Text
from intellidance.plan.timeline import Notes, Term
from perceptron_core.explanation import Part

_TERMS, _NAMES, _VALUES, _RESULT = 5, 215, 272, 372


def total(duet: Duet, seen: list[Part], value: str) -> None:
    show, explanation = duet.show, duet.explanation
    rest = sorted((p for p in explanation.parts if p not in seen), key=lambda p: -abs(p.weight))
    parts = [*seen, *rest][:_TERMS]
    complete = len(parts) == len(explanation.parts) and not explanation.remainder
    norm = explanation.norm if explanation.norm != 1 else None
    whole = explanation.value if explanation.raw is None else explanation.raw
    places = None if norm else -int(parsed(value).as_tuple().exponent)
    shown = add_up([weight(part) for part in parts], [1] * len(parts), whole, complete, places)

    # The dancers become whole again, under the sum of what they share.
    show.idea("fragments.sum_idea")
    at = duet.gather()
    for who in duet.dancers:
        show.turn(who, at, pool=1)
        show.dance(who, at)
    entries = [(part_name(show, p), v) for p, v in zip(parts, shown.values, strict=True)]
    if shown.rest or not complete:
        entries.append((show.script.text("film.rounding" if complete else "film.rest"), shown.rest))
    at = _ledger(duet, entries, shown.total, 0.6)
    show.notes = Notes(
        terms=tuple(Term(None, written(amount, True)) for _, amount in entries),
        total=written(shown.total, True),
    )
    facts = {"total": written(shown.total), "value": value}
    detailed = show.programme["fragments.total"] and show.first_time("total")
    show.say("fragments.sum" if detailed else "fragments.sum_brief", **facts)

    # Normalising, and the value comes home.
    pill = Text(f"K = {value}", (0, 0), 44, bold=True, pill=True, ink="shared")
    texts = [pill]
    if norm:
        if detailed:
            show.cut("fragments.adding", at + 1, None, **facts)
            show.idea("fragments.norm_idea")
            at = 0
        by = divisor(shown.total, norm, parsed(value))
        normalised = show.story.start.kernel.startswith("normalized(")
        division = f"{written(shown.total)} ÷ {written(by or Decimal(f'{norm:.3g}'))}"
        pill = replace(pill, text=value)
        texts = [Text(f"{division} {'=' if by else '≈'}", (0, 0), 44, bold=True), pill]
        if detailed:
            at = show.say("fragments.normalise" if normalised else "fragments.scale", **facts) + 1
    *working, pill = row(texts, (WIDTH / 2, _RESULT))
    for text in working:
        show.put("ledger", text, at)
    at = show.say("fragments.home", at + 0.5, **facts)
    show.put("ledger", pill, at)
    show.sound("shared", at + 0.3)
    show.cut("fragments.arriving", at + 2, None, **facts)
    show.notes = Notes()


def _ledger(duet: Duet, entries: list[tuple[str, Decimal]], total: Decimal, at: float) -> float:
    """Each piece's name over its weight, in one line that adds up. Returns when it is written."""
    room = 1380 // len(entries) - 50
    cells: list[list[Text]] = []
    for index, (name, amount) in enumerate(entries):
        if index:
            cells.append([Text("−" if amount < 0 else "+", (0, _VALUES), 40, ink="muted")])
        figure = written(abs(amount) if index else amount)
        named = Text(name, (0, _NAMES), 30, ink="muted")
        valued = Text(figure, (0, _VALUES), 44, bold=True, ink="shared")
        cells.append([fitted(named, room), fitted(valued, room)])
    cells.append([fitted(Text(f"= {written(total)}", (0, _VALUES), 44, bold=True), 300)])
    places = centres([max(map(boxes.width, cell)) for cell in cells], WIDTH / 2, 14)
    for index, (cell, x) in enumerate(zip(cells, places, strict=True)):
        for text in cell:
            duet.show.put("ledger", replace(text, at=(x, text.at[1])), at + 0.2 * index)
    return at + 0.2 * len(cells)
