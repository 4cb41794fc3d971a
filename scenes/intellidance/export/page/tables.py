"""A pair's table as the film fills it, where the trace keeps one."""

from typing import TypeAlias

from msgspec import Struct

from intellidance.explain.cells import Feed, PairTable, Place, Worked
from intellidance.explain.columns import shortcut
from intellidance.explain.features import Listed, listing
from intellidance.explain.numbers import number
from intellidance.explain.pair import Pair
from intellidance.explain.pieces import Places
from intellidance.explain.run import Run
from intellidance.export.rules import rule
from intellidance.plan.routines.tables import can_tabulate


class Cell(Struct, omit_defaults=True):
    place: Place
    name: str
    value: str
    lit: tuple[Places, Places]
    sources: list[Place]
    feeds: list[Feed] = []  # of two tokens: the terms of its sum
    working: list[str] = []  # each step equals the next, and the last is its value


class Cells(Struct, tag="cells"):
    rule: str
    cells: list[Cell]
    opened: int  # the cell with most to teach
    rest: str | None
    total: str
    edges: tuple[list[tuple[int, str]], list[tuple[int, str]]] | None  # none for trees
    whole: tuple[int, int] | None  # the table's shape, if this is only a window of it


class Terms(Struct, tag="terms"):
    """The kernel of two rows term by term, and by its formula."""

    terms: list[Listed]
    rest: str | None
    total: str
    shortcut: str


Table: TypeAlias = Cells | Terms


def table(run: Run, pair: Pair) -> Table | None:
    if pair.ids[0] == pair.ids[1] or not can_tabulate(run, pair):
        return None
    if found := run.trace.cells(*pair.ids, pair.base.source):
        return _cells(PairTable(pair, found))
    terms = listing(pair, number(pair.share.raw or 0))
    return terms and Terms(terms.features, terms.rest, terms.total, shortcut(pair, terms.total))


def _cells(table: PairTable) -> Cells | None:
    if not table.cells:
        return None
    a, b = (
        [(place, exhibit.name_of([place])) for place in places]
        for exhibit, places in zip(table.pair.exhibits, (table.rows, table.columns), strict=True)
    )
    return Cells(
        rule=rule(table),
        cells=[_cell(table, cell) for cell in table.cells],
        opened=table.cells.index(table.lessons(2)[-1]),
        rest=table.rest,
        total=table.total,
        edges=None if table.is_tree else (a, b),
        whole=table.found.shape if table.is_cropped else None,
    )


def _cell(table: PairTable, cell: Worked) -> Cell:
    def lit(side: int) -> Places:
        """Its own place, its sources', and the word under it, which is next in preorder."""
        own = cell.place[side]
        word = [own + 1] if cell.word else []
        return tuple(sorted([own, *word, *(source[side] for source in cell.sources)]))

    a, b = lit(0), lit(1)
    if not table.is_tree:
        working = [cell.numbers or cell.value]
        return Cell(cell.place, cell.name, cell.value, (a, b), cell.sources, cell.feeds, working)
    name, working = f"{cell.name} {cell.word}".strip(), [cell.symbols, cell.numbers, cell.value]
    return Cell(cell.place, name, cell.value, (a, b), cell.sources, [], list(filter(None, working)))
