"""The implicit features, written out for once: the kernel is their dot product."""

from msgspec.structs import replace

from intellidance.plan import boxes
from intellidance.plan.acts.fragments.duet import WIDE, Duet
from intellidance.plan.numbers import add_up, number, parsed, places_of, written
from intellidance.plan.pieces.lettering import centres, fitted
from intellidance.plan.pieces.naming import column_name
from intellidance.plan.props import WIDTH, Stroke, Text
from intellidance.plan.show import Show
from intellidance.plan.timeline import Notes, Term
from perceptron_core.explanation import Column

_HEAD, _FIRST, _SECOND, _PRODUCT = 232, 284, 328, 386
_GAP, _ROOM = 36, 1080  # between columns; for the features' columns together


def table(duet: Duet, total: str) -> None:
    show, raw = duet.show, duet.explanation.raw
    show.frame(WIDE)
    show.idea("fragments.table_idea")
    a, b = map(show.name, duet.examples)
    names = {_FIRST: a, _SECOND: b, _PRODUCT: show.script.text("fragments.product_row")}
    features = _with_room(show, duet.explanation.table)
    products = [feature.a * feature.b for feature in features]
    figures, last = list(map(number, products)), [_cells({_FIRST: "…", _SECOND: "…"}, "muted")]
    if raw is not None and total:
        # The products and the rest of the list make the very sum that the class has just seen.
        shown = add_up(products, [1] * len(products), raw, False, places_of(total))
        figures = [written(value) if value else "0" for value in shown.values]
        rest = {_HEAD: show.script.text("film.rest"), _PRODUCT: written(shown.rest)}
        last = [last[0] + _cells(rest, "muted")] if shown.rest else []
        last.append(_cells({_PRODUCT: f"= {total}"}, "text"))
        terms = [Term(None, written(value, True)) for value in (*shown.values, shown.rest) if value]
        show.notes = Notes(terms=tuple(terms), total=written(parsed(total), True), total_at=3.0)
    listed = [_column(show, *each) for each in zip(features, figures, strict=True)]
    _lay_out(show, [_cells(names, "muted"), *listed, *last])

    if any(feature.term for feature in features) and show.story.base_kernel[0] != "linear":
        note = Text(show.script.text("fragments.rooted"), (WIDTH / 2, 940), 28, ink="muted")
        show.put("table", fitted(note, 1600), 1)
    for who in duet.dancers:
        show.dance(who)
    show.say("fragments.table")
    show.say("fragments.implicit")
    show.cut("fragments.tabling", 6, None, features=len(features))
    show.notes = Notes()


def _cells(rows: dict[int, str], ink: str, width: float = 170) -> list[Text]:
    texts = (Text(words, (0, y), 30, bold=y == _PRODUCT, ink=ink) for y, words in rows.items())
    return [fitted(text, width) for text in texts]


def _column(show: Show, feature: Column, product: str) -> list[Text]:
    head, _, tail = column_name(show.story, feature).partition(" → ")
    rows = {_HEAD - 38: head, _HEAD: tail} if tail else {_HEAD: head}
    rows |= {_FIRST: number(feature.a), _SECOND: number(feature.b), _PRODUCT: product}
    return _cells(rows, "shared" if feature.a * feature.b else "muted", 300)


def _with_room(show: Show, features: tuple[Column, ...]) -> list[Column]:
    """Shared and unshared features take turns for the room, and keep the trace's order."""
    kinds = [[f for f in features if bool(f.a * f.b) == shared] for shared in (True, False)]
    kept, room = set(), float(_ROOM)
    for feature in sorted(features, key=lambda f: kinds[not f.a * f.b].index(f)):
        column = _column(show, feature, number(feature.a * feature.b) + "0")
        if (wide := max(map(boxes.width, column)) + _GAP) <= room:
            kept.add(feature)
            room -= wide
    return [feature for feature in features if feature in kept]


def _lay_out(show: Show, columns: list[list[Text]]) -> None:
    places = centres([max(map(boxes.width, column)) for column in columns], WIDTH / 2, _GAP)
    for index, (column, x) in enumerate(zip(columns, places, strict=True)):
        for text in column:
            at = 0.3 + 0.12 * index + 2.5 * (text.at[1] == _PRODUCT)
            show.put("table", replace(text, at=(x, text.at[1])), at)
    for y in (_HEAD + 27, _SECOND + 30):
        ends = (max(places[0] - 80, boxes.LEFT), y), (min(places[-1] + 60, boxes.RIGHT), y)
        show.put("table", Stroke(ends, 2, ink="faint"), 0.3)
