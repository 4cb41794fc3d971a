"""Named weights in one line that adds up."""

from decimal import Decimal

from msgspec.structs import replace

from intellidance.plan import boxes
from intellidance.plan.numbers import written
from intellidance.plan.pieces.lettering import centres, fitted
from intellidance.plan.props import WIDTH, Text
from intellidance.plan.show import Show
from intellidance.plan.timeline import Notes, Term

_NAMES, _VALUES = 196, 243


def ledger(
    show: Show, entries: list[tuple[str, Decimal]], total: Decimal, at: float, pace: float
) -> float:
    """Each entry appears `pace` seconds after the last. Returns when the total does."""
    room = 1400 // len(entries) - 50
    cells: list[tuple[float, list[Text]]] = []
    terms = []
    for index, (name, amount) in enumerate(entries):
        time = round(at + pace * index, 2)
        if index:
            cells.append((time, [Text("−" if amount < 0 else "+", (0, _VALUES), 40, ink="muted")]))
        figure = written(abs(amount) if index else amount)
        named = Text(name, (0, _NAMES), 30, ink="muted")
        valued = Text(figure, (0, _VALUES), 44, bold=True, ink="shared")
        cells.append((time, [fitted(named, room), fitted(valued, room)]))
        terms.append(Term(None, written(amount, True), time, name))
    at = round(at + pace * len(entries), 2)
    cells.append((at, [fitted(Text(f"= {written(total)}", (0, _VALUES), 44, bold=True), 260)]))
    places = centres([max(map(boxes.width, cell)) for _, cell in cells], WIDTH / 2, 18)
    for (time, cell), x in zip(cells, places, strict=True):
        for text in cell:
            show.put("ledger", replace(text, at=(x, text.at[1])), time)
    show.notes = Notes(terms=tuple(terms), total=written(total, True), total_at=at)
    return at


def close_ledger(show: Show) -> None:
    show.strike("ledger")
    show.notes = Notes()
