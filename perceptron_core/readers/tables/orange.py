"""Orange's headers: a row of types and one of flags under the names, or marks as in `cD#iris`."""

import re
from collections.abc import Sequence

from perceptron_core.readers.tables.table import Role, Row, Table

_TYPES: dict[str, Role] = {
    "c": "number", "continuous": "number", "n": "number", "numeric": "number",
    "d": "category", "discrete": "category", "categorical": "category",
    "s": "text", "string": "text", "text": "text", "t": "date", "time": "date",
}  # fmt: skip
_FLAGS: dict[str, Role] = {
    "c": "label", "class": "label", "m": "remark", "meta": "remark", "i": "remark",
    "ignore": "remark", "w": "remark", "weight": "remark",
}  # fmt: skip
_MARKED = re.compile(r"(?:([cimw]?)([CNDST]?)|([CNDST])([cimw]))(?<=\w)#(.+)")


def declared_table(format: str, rows: list[Row]) -> Table | None:
    """The table, if its first rows are such a header. Its rows may still differ in width."""
    names, below = rows[0].cells, rows[1:]
    marked = [_MARKED.fullmatch(name) for name in names]
    if any(marked) and not any(_MARKED.fullmatch(cell) for row in below[:5] for cell in row.cells):
        types = [(match[2] or match[3] or "").lower() if match else "" for match in marked]
        flags = [(match[1] or match[4] or "") if match else "" for match in marked]
        names = [match[5] if match else name for match, name in zip(marked, names, strict=True)]
    elif len(below) > 2 and _are_types(below[0].cells, below[2:200]):
        types, flags, below = list(below[0].cells), [], below[1:]
        if all(w in _FLAGS or "=" in w for cell in below[0].cells for w in _words(cell)):
            flags, below = list(below[0].cells), below[1:]
        elif sum(cell in _TYPES for cell in types) < 2:
            return None
    else:
        return None
    roles = {at: _FLAGS[w] for at, cell in enumerate(flags) for w in _words(cell) if w in _FLAGS}
    declared = {at: _TYPES.get(cell, "category") for at, cell in enumerate(types) if cell}
    return Table(f"{format} and Orange's header", below, names, roles, types=declared)


def _are_types(cells: Sequence[str], examples: list[Row]) -> bool:
    """Each cell names a type or lists its column's values, and is itself no value."""
    for at, cell in enumerate(cells):
        values = {row.cells[at] for row in examples if at < len(row.cells)}
        listing = len(_words(cell)) > 1 and not values.isdisjoint(_words(cell))
        if cell and (cell in values or not (cell in _TYPES or listing)):
            return False
    return True


def _words(cell: str) -> list[str]:
    return [word.replace("\\ ", " ") for word in re.split(r"(?<!\\) +", cell) if word]
