"""The floor is a grid, with a dancer along each edge. Cells fill from earlier cells."""

from collections.abc import Sequence

from intellidance.explain.cells import PairTable, Worked
from intellidance.plan.components.arranging import Cell, Table, column
from intellidance.plan.components.grid import FloorGrid
from intellidance.plan.components.labels import Label, Slot, Space
from intellidance.plan.staging.performer import Performer
from intellidance.plan.staging.reach import bodies
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.events import Compared, Shared, Shown

_PANEL, _QUICK = 400, 4.0  # pixels for the rule; seconds for all the quick cells in a row


def on_the_floor(stage: Stage, table: PairTable, dancers: Sequence[Performer], slow: int) -> None:
    a, b = table.pair.exhibits
    rows, columns = (
        {p: x.name_of([p]) for p in places} for x, places in ((a, table.rows), (b, table.columns))
    )
    least = 0.9 if table.is_tiny else 0.72 * table.is_roomy
    grid = FloorGrid(rows, columns, least, sweeps=table.kernel == "subsequence")
    lessons = table.lessons(slow)
    lessons = [cell for cell in table.cells if cell in lessons]
    cells_worked = [_working(stage, table, cell) for cell in lessons]
    width = max(_PANEL, *(each.width for each in cells_worked))

    def rule() -> Label:
        text = stage.text(f"table.rule_{table.rule}", **table.facts)
        return Label(text, "body", width=width, lines=10, align="left")

    summary = column(_summary(stage, table), rule(), gap="wide", align="left")
    workings = stage.place(Slot(rule(), *cells_worked, summary, align="left"), "right")

    with stage.beat("table.laying_out", a=a.summary, b=b.summary):
        stage.headline("table.idea")
        if table.is_cropped:
            stage.kicker("table.window", rows=table.found.shape[0], columns=table.found.shape[1])
        stage.show(grid, "world")
        for example in table.pair.ids:
            stage.event(Shown, example)
        stage.event(Compared, *table.pair.ids)
        ends = [grid.beside(table.rows[n]) for n in (0, -1)] + [grid.behind(table.columns[-1])]
        stage.camera.frame([*grid.corners_in_world, *bodies(ends)], "high")
        stage.company.keep_only(*dancers)
        stage.company.form(dancers, _spots(grid, table.cells[0]))
        for dancer in dancers:
            dancer.adagio()
        stage.say("table.ask")
        stage.say("table.grid_window" if table.is_cropped else "table.grid")
        workings.show()

    cells = iter(table.cells)
    for lesson in lessons:
        with stage.beat(
            "table.working", piece=f"“{lesson.name}”", value=lesson.numbers or lesson.value
        ):
            _quickly(stage, grid, list(iter(cells.__next__, lesson)))
            _slowly(stage, table, grid, dancers, lesson, workings)
    with stage.beat("table.filling", total=table.total):
        if rest := list(cells):
            stage.say("table.the_rest")
            stage.company.form(dancers, _spots(grid, rest[-1]), ("chasse",))
        _quickly(stage, grid, rest)
        grid.rest()
        for dancer in dancers:
            dancer.adagio()
        stage.headline("table.sum_idea", total=table.total)
        stage.say("table.sum_beyond" if table.rest else "table.sum", total=table.total)
        workings.next()


def _spots(grid: FloorGrid, cell: Worked) -> list[tuple[float, float]]:
    return [grid.beside(cell.place[0]), grid.behind(cell.place[1])]


def _quickly(stage: Stage, grid: FloorGrid, cells: Sequence[Worked]) -> None:
    for cell in cells:
        grid.point_at(cell.place)
        grid.fill(cell.place, cell.value)
        stage.wait(min(0.8, _QUICK / len(cells)))


def _slowly(
    stage: Stage,
    table: PairTable,
    grid: FloorGrid,
    dancers: Sequence[Performer],
    cell: Worked,
    workings: Slot,
) -> None:
    names = table.pair.exhibits[0].names
    stage.headline("table.fed_idea" if cell.sources else "table.match_idea")
    stage.company.form(dancers, _spots(grid, cell))
    stage.say(
        f"table.{table.lesson_for(cell)}",
        piece=names.spoken(cell.name),
        value=cell.numbers or cell.value,
        **table.facts,
    )
    stage.wait_for(*dancers)
    grid.point_at(cell.place, cell.sources)
    workings.next()
    stage.wait("moment")
    grid.fill(cell.place, cell.value)
    grid.light(cell.place)
    for dancer, exhibit, place in zip(dancers, table.pair.exhibits, cell.place, strict=True):
        times = dancer.dance_once(steps := exhibit.steps(stage.vocabulary, [place]))
        dancer.adagio(steps)
        dancer.change(gold=1, pool=1)
    stage.event(Shared)
    stage.wait_until(times[0].peak)
    stage.still()
    stage.wait("reading" if cell.sources else "moment")


def _working(stage: Stage, table: PairTable, cell: Worked) -> Table:
    rows: list[list[Cell]] = [
        [Space(240), Space(170 * any(f.working for f in cell.feeds)), Space(70)]
    ]
    for feed in cell.feeds:
        steps = None
        if feed.apart and feed.working and table.decay != 1:
            text = stage.text("table.apart", rows=feed.apart[0], columns=feed.apart[1])
            steps = Label(text, "note", width=240)
        name = Label(feed.pieces or stage.text("table.earlier"), width=240 if feed.working else 300)
        working = Label(feed.working, width=180) if feed.working else None
        amount = Label(feed.amount, "strong", "shared", width=130)
        rows.append([column(name, steps, gap="none", align="left"), working, amount])
    rows.append([None, None, Label(cell.numbers or cell.value, "figure", "shared", width=130)])
    sums = Table(rows, ("left", "right", "right"), "close", rules=(len(rows) - 1,), top=True)
    return column(stage.label("table.ending_here", "kicker"), sums, gap="none", align="left")


def _summary(stage: Stage, table: PairTable) -> Table:
    lines = {"table.in_sight": table.in_sight, "table.beyond": table.rest} if table.rest else {}
    rows: list[list[Cell]] = [
        [stage.label(key), Label(text, "strong", "shared", width=170)]
        for key, text in lines.items()
    ]
    rows.append([stage.label("table.all_cells"), Label(table.total, "figure", "shared", width=190)])
    return Table(rows, ("left", "right"), rules=(2,))
