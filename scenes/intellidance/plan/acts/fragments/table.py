"""The implicit features, written out for once: the kernel is their dot product."""

from msgspec.structs import replace

from intellidance.plan import boxes
from intellidance.plan.acts.fragments.duet import WIDE, Duet
from intellidance.plan.numbers import number
from intellidance.plan.pieces.lettering import centres, fitted
from intellidance.plan.pieces.naming import column_name
from intellidance.plan.props import WIDTH, Stroke, Text

_ROWS, _GAP = (228, 280, 324, 380), 40


def table(duet: Duet, total: str) -> None:
    show = duet.show
    show.frame(WIDE)
    show.idea("fragments.table_idea")
    names = ["", *map(show.name, duet.examples), show.script.text("fragments.product_row")]
    columns = [
        [
            fitted(Text(name, (0, y), 30, ink="muted"), 200)
            for name, y in zip(names, _ROWS, strict=True)
        ][1:]
    ]
    room: float = boxes.RIGHT - boxes.LEFT - 200 - 3 * _GAP - 220

    # Shared and unshared features take turns for the room, and then stand in the trace's order.
    features = duet.explanation.table
    kinds = [[c for c in features if bool(c.a * c.b) == shared] for shared in (True, False)]
    cells = {}
    for feature in sorted(features, key=lambda c: kinds[not c.a * c.b].index(c)):
        ink = "shared" if feature.a * feature.b else "muted"
        head, _, tail = column_name(show.story, feature).partition(" → ")
        lines = [(head, _ROWS[0] - 38), (tail, _ROWS[0])] if tail else [(head, _ROWS[0])]
        values = feature.a, feature.b, feature.a * feature.b
        lines += zip(map(number, values), _ROWS[1:], strict=True)
        cell = [fitted(Text(words, (0, y), 30, ink=ink), 300) for words, y in lines]
        cell[-1] = replace(cell[-1], bold=True)
        if (wide := max(map(boxes.width, cell)) + _GAP) <= room:
            cells[feature], room = cell, room - wide
    columns += [cells[feature] for feature in features if feature in cells]
    listed = sum(feature.a * feature.b for feature in cells)
    if listed != duet.explanation.raw:
        columns.append([Text("…", (0, y), 30, ink="muted") for y in _ROWS])
    if total and duet.explanation.raw is not None:
        columns.append([fitted(Text(f"= {total}", (0, _ROWS[-1]), 32, bold=True), 180)])

    places = centres([max(map(boxes.width, column)) for column in columns], WIDTH / 2, _GAP)
    for index, (column, x) in enumerate(zip(columns, places, strict=True)):
        for text in column:
            at = 0.3 + 0.12 * index + 2.5 * (text.at[1] == _ROWS[-1])
            show.put("table", replace(text, at=(x, text.at[1])), at)
    for y in (_ROWS[0] + 27, _ROWS[2] + 30):
        ends = (max(places[0] - 80, boxes.LEFT), y), (min(places[-1] + 40, boxes.RIGHT), y)
        show.put("table", Stroke(ends, 2, ink="faint"), 0.3)
    if any(feature.term for feature in cells) and show.story.base_kernel[0] != "linear":
        note = Text(show.script.text("fragments.rooted"), (WIDTH / 2, 935), 28, ink="muted")
        show.put("table", fitted(note, 1600), 1)
    for who in duet.dancers:
        show.dance(who)
    show.say("fragments.table")
    show.say("fragments.implicit")
    show.cut("fragments.tabling", 6, None, features=len(cells))
