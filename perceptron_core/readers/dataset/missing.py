"""Which cells lack a value, and which rows are left out because of that."""

import re
from collections.abc import Sequence

from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.numbers import MISSING, NO_NUMBER
from perceptron_core.readers.tables.table import Role, Row, Table
from perceptron_core.wording import counted, listed


def missing_marks(table: Table, column: int, role: Role) -> frozenset[str]:
    """What stands for a missing value in a column."""
    if role == "number":
        return NO_NUMBER
    if role == "sparse":
        return frozenset()
    if role not in ("label", "category") or table.roles.get(column) == "category":
        return frozenset([""])  # among texts or symbols, `?` is one more
    values = set(table.column(column)) - MISSING
    codes = all(re.fullmatch("[A-Z]{2}", value) for value in values)
    return MISSING - {"NA"} if codes else MISSING  # beside EU, NA is North America


def usable_rows(
    rows: list[Row],
    label: int,
    marks: dict[int, frozenset[str]],
    reading: Reading,
    notes: list[str],
) -> list[Row]:
    """The rows that have a label, and an example that is whole or may be filled in."""
    # With two entries in `marks`, one column beside the label is the whole example.
    needed = marks if reading.missing == "drop" or len(marks) == 2 else {label: marks[label]}
    kept: list[Row] = []
    lost: list[Row] = []
    for row in rows:
        lacking = any(row.cells[column] in absent for column, absent in needed.items())
        (lost if lacking else kept).append(row)
    if lost and not kept:
        raise lost[0].error(
            "this row has a missing value, and so has every other; choose columns with --columns"
        )
    if lost:
        notes.append(f"{counted(len(lost), 'row')} with missing values left out ({where(lost)})")
    return kept


def where(rows: Sequence[Row]) -> str:
    """The files and lines of the first few rows, for a note."""
    if len({row.file for row in rows}) > 1:
        return listed((f"{row.file.name} line {row.line}" for row in rows), 3)
    lines = listed((str(row.line) for row in rows), 5)
    return f"{rows[0].file.name}, {'lines' if rows[1:] else 'line'} {lines}"
