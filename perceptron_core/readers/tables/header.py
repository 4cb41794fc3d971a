"""Whether a table's first row names its columns."""

from collections import Counter
from collections.abc import Sequence

from perceptron_core.readers.tables.numbers import NO_NUMBER, is_number, mostly_numbers
from perceptron_core.readers.tables.table import Row
from perceptron_core.readers.tables.vocabulary import names_column


def is_header(rows: Sequence[Row]) -> bool:
    """Whether the first row has a column's usual name, or words wherever numbers follow."""
    first = list(rows[0].cells)
    below = [
        row.cells for row in rows[1:200] if len(row.cells) == len(first) and row.cells != first
    ]
    if not below:
        return any(map(names_column, first))
    columns = list(zip(first, zip(*below, strict=True), strict=True))
    if any(names_column(top) and top not in cells for top, cells in columns):
        return True
    tops = [top for top, cells in columns if top not in NO_NUMBER and mostly_numbers(cells)]
    if first == [str(n) for n in range(len(first))]:  # a data frame's numbered columns
        return 1 < len(tops) < len(first)
    if len(tops) == 1 and any(top and top in cells for top, cells in columns):
        return False  # an example with a mistyped number
    return 2 * sum(map(is_number, tops)) < len(tops)


def has_header(rows: list[Row], named: set[str]) -> bool:
    first = rows[0].cells
    if is_header(rows) or any(c.casefold() in named and not c.isdigit() for c in first):
        return True
    # Among categories, a header is the row whose values never come again.
    fresh = []
    for column, top in enumerate(first):
        if not is_number(top) and top not in NO_NUMBER:
            values = Counter(row.cells[column].casefold() for row in rows[1:])
            if 2 <= len(values) <= (len(rows) - 1) / 2:
                fresh.append(top.casefold() not in values)
    numbered = [cell for cell in first if is_number(cell)]
    in_order = all(cell.isdigit() for cell in numbered) and len(set(numbered)) == len(numbered)
    return bool(fresh) and all(fresh) and in_order and len(numbered) != 1


def gives_units(rows: list[Row]) -> bool:
    first = rows[0].cells
    numeric = [c for c in range(len(first)) if mostly_numbers([r.cells[c] for r in rows[1:200]])]
    units = [first[column] for column in numeric]
    wordy = any(unit not in NO_NUMBER for unit in units) and not any(map(is_number, units))
    return wordy and ("" in first or all(cell.startswith(("(", "[")) for cell in first))
