"""Leave out the rows that lack a value, and count them."""

import re

from perceptron_core.readers.columns.selection import Columns
from perceptron_core.readers.tables.numbers import MISSING, NO_NUMBER
from perceptron_core.readers.tables.table import Role, Row
from perceptron_core.wording import counted, listed


def complete_rows(rows: list[Row], label: int, columns: Columns, notes: list[str]) -> list[Row]:
    """The rows that have a label and a value in every column used. Adds a note on the others."""
    absent = {column: _marks(rows, column, role) for column, role in columns.used.items()}
    absent[label] = _marks(rows, label, "label")
    kept: list[Row] = []
    lost: list[Row] = []
    for row in rows:
        suspect = not NO_NUMBER.isdisjoint(row.cells)  # one quick test for most rows
        lacking = suspect and any(row.cells[column] in absent[column] for column in absent)
        (lost if lacking else kept).append(row)
    if lost and not kept:
        raise lost[0].error(
            "this row has a missing value, and so has every other; choose columns with --columns"
        )
    if lost:
        lines = listed((str(row.line) for row in lost), 5)
        where = f"{lost[0].file.name}, " if len({row.file for row in lost}) == 1 else ""
        notes.append(
            f"{counted(len(lost), 'row')} with missing values left out "
            f"({where}{'lines' if lost[1:] else 'line'} {lines})"
        )
    return kept


def _marks(rows: list[Row], column: int, role: Role) -> frozenset[str]:
    """What stands for a missing value in a column."""
    if role == "number":
        return NO_NUMBER
    if role not in ("label", "category"):
        return frozenset() if role == "sparse" else frozenset([""])
    values = {row.cells[column] for row in rows} - MISSING
    codes = all(re.fullmatch("[A-Z]{2}", value) for value in values)
    return MISSING - {"NA"} if codes else MISSING  # beside EU, NA is North America
