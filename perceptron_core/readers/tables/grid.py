"""Find the table in a grid of cells: below any title, under its header, above any footer."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.header import gives_units, has_header, is_header
from perceptron_core.readers.tables.numbers import is_number
from perceptron_core.readers.tables.orange import declared_table
from perceptron_core.readers.tables.table import Row, Table, bounded
from perceptron_core.readers.tables.vocabulary import names_column
from perceptron_core.wording import counted, listed, quoted

_MARGIN = 20  # rows of title or footer


def find_table(format: str, file: Path, grid: Iterable[Row], reading: Reading) -> Table:
    rows = bounded((row for row in grid if not _is_blank(row)), file, spare=2 * _MARGIN)
    if not rows:
        return Table(format, [])
    if indent := min(next(at for at, cell in enumerate(row.cells) if cell) for row in rows):
        rows = [row._replace(cells=row.cells[indent:]) for row in rows]
    rows = without_padding(rows)
    width = Counter(len(row.cells) for row in reversed(rows)).most_common(1)[0][0]
    titles = next((at for at, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), 0)
    declared = reading.header != "no" and declared_table(format, rows[titles:])
    body = rows[titles:] if declared else _without_margins(rows, width)
    lines = {row.line for row in body}
    notes = [
        f"line {row.line} is not part of the table: {quoted(next(filter(None, row.cells)))}"
        for row in rows
        if row.line not in lines
    ]
    if declared:
        blanks = [""] * len(declared.header)  # Orange lets a row end early
        full = (
            row._replace(cells=[*row.cells, *blanks[len(row.cells) :]]) for row in declared.rows
        )
        return replace(declared, rows=[_fitted(row, len(blanks)) for row in full], notes=notes)
    if body[0].cells[0] and len(body[0].cells) == width - 1:
        shifted = [body[0]._replace(cells=["", *body[0].cells]), *body[1:]]
        if len({row.cells[0] for row in shifted}) == len(body) and is_header(shifted):
            body = shifted  # R leaves the column of row names unnamed
    body = _without_empty_columns([_fitted(row, width) for row in body])
    grouping = (reading.group, reading.prior) if reading.is_grouped else ()
    named = {name.casefold() for name in (reading.label, *reading.columns, *grouping) if name}
    if reading.header == "yes" or (reading.header == "auto" and has_header(body, named)):
        header = body[0].cells
        body = [row for row in body if row.cells != header]  # joined files repeat it
        if len(body) > 2 and gives_units(body):
            notes.append(f"line {body.pop(0).line} is taken for units, not for an example")
        return Table(format, body, header, notes=notes)
    return Table(format, body, notes=notes)


def without_padding(rows: list[Row]) -> list[Row]:
    """Without the empty cells that delimiters at the ends of rows leave past the last column."""
    width = max(map(_filled_width, rows), default=0)
    return [
        row._replace(cells=row.cells[:width]) if len(row.cells) > width else row for row in rows
    ]


def _filled_width(row: Row) -> int:
    return next((at for at in range(len(row.cells), 0, -1) if row.cells[at - 1]), 0)


def _is_blank(row: Row) -> bool:
    """Empty, or a rule drawn in dashes."""
    return all(not cell or (len(cell) > 2 and not cell.strip("-:")) for cell in row.cells)


def _without_margins(rows: list[Row], width: int) -> list[Row]:
    """Without the titles above the table, and the total and footnotes below it."""
    starts = Counter(row.cells[0] for row in rows)

    def is_remark(row: Row) -> bool:
        filled = [cell for cell in row.cells if cell]
        if row.cells[0].startswith("#") and len(row.cells) != width:
            return True
        if len(filled) != 1 or width == 1 or is_number(filled[0]):
            return False
        at = row.cells.index(filled[0])  # a value that recurs in its column is no remark
        return sum(filled[0] in other.cells[at : at + 1] for other in rows) < 2

    first, last = 0, len(rows) - 1
    while first < min(last, _MARGIN) and is_remark(rows[first]):
        first += 1
    while last > max(first, len(rows) - _MARGIN) and is_remark(rows[last]):
        last -= 1
    foot = rows[last].cells
    if last > first and foot[0].casefold().rstrip(":") in ("total", "totals", "sum"):
        last -= starts[foot[0]] == 1 and (width > 2 or "" in foot)
    # A title may itself hold the delimiter; then only the header below gives it away.
    for at in range(first + 1, min(last, _MARGIN)):
        above, cells = rows[at - 1].cells, rows[at].cells
        is_full = len(above) == width and all(above)
        if any(map(names_column, above)) or (is_full and (width > 2 or " " not in "".join(above))):
            break
        if starts[above[0]] > 1 and above[0]:
            break
        if 2 * sum(map(bool, cells)) <= sum(map(bool, rows[at + 1].cells)):
            continue  # another title, or headings over groups of columns
        if len(cells) == width and starts[cells[0]] < 3 and is_header(rows[at : last + 1]):
            return rows[at : last + 1]
    return rows[first : last + 1]


def _fitted(row: Row, width: int) -> Row:
    if len(row.cells) == width:
        return row
    if len(row.cells) < width or any(row.cells[width:]):
        raise row.error(
            f"this row has {counted(len(row.cells), 'cell')} where the others have {width}: "
            f"{listed(map(quoted, row.cells), 4)}"
        )
    return row._replace(cells=row.cells[:width])


def _without_empty_columns(rows: list[Row]) -> list[Row]:
    width = len(rows[0].cells)
    filled = [column for column in range(width) if any(row.cells[column] for row in rows)]
    if len(filled) == width:
        return rows
    return [row._replace(cells=[row.cells[column] for column in filled]) for row in rows]
