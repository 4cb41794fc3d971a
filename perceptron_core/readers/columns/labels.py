"""Which column holds the class."""

from collections import Counter
from itertools import chain

from perceptron_core.readers.columns.classes import class_key
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.numbers import MISSING, is_number
from perceptron_core.readers.tables.table import Table
from perceptron_core.readers.tables.vocabulary import LABELS, SURE_LABELS

_MOST_CLASSES = 60
_SIGNS = ({"+", "-"}, {"pos", "neg"}, {"positive", "negative"})


def classes_in(table: Table, column: int) -> set[str]:
    return {class_key(cell) for cell in set(table.column(column)) - MISSING}


def stated_label(table: Table) -> int | None:
    """The column that the format or the header calls the label."""
    fixed = [column for column, role in table.roles.items() if role == "label"]
    names = [name.casefold() for name in table.header]
    named = (names.index(name) for name in LABELS if name in names)
    # `y` beside `x` is a coordinate, unless it comes last.
    named = (c for c in named if names[c] != "y" or "x" not in names or c == table.width - 1)
    return next(
        chain(fixed, (c for c in named if names[c] in SURE_LABELS or _could_be_label(table, c, 1))),
        None,
    )


def likely_label(table: Table, reading: Reading) -> int | None:
    """The last column or the first, where it has few values; else the only one that has."""
    columns = [c for c in range(table.width) if table.roles.get(c, "remark") == "remark"]
    if table.width == 1 or not columns:
        return None
    wanted = {class_key(name) for name in (reading.positive, reading.negative) if name}
    features = {table.find(name) for name in reading.columns}
    candidates = {
        column: classes_in(table, column)
        for column in columns
        if column not in features and _could_be_label(table, column, 2)
    }
    candidates = {c: v for c, v in candidates.items() if wanted <= v} or candidates
    ends = [column for column in (columns[-1], columns[0]) if column in candidates]

    def doubt(column: int) -> tuple[bool, ...]:
        values, cells = candidates[column], Counter(table.column(column))
        lone = cells.total() - max(cells.values()) < 2
        return (
            (lone and not values <= {"0", "1", "-1"}) or 2 * cells[""] > cells.total(),  # a remark
            all(len(value.split()) > 2 for value in values),  # a few sentences, repeated
            table.width == 2 and len(values) > 2,
            values not in _SIGNS,
            len(values) > 2 and all(map(is_number, values)),  # a count or a year
            sum(values == others for others in candidates.values()) > 2,  # one answer of many
        )

    if ends:
        return min(ends, key=doubt)
    if len(candidates) == 1:
        return next(iter(candidates))
    # With one class there is nothing to learn, but that is the fault to name.
    constant = (c for c in (columns[-1], columns[0]) if len(classes_in(table, c)) == 1)
    return None if candidates else next(constant, None)


def _could_be_label(table: Table, column: int, fewest: int) -> bool:
    spellings = set(table.column(column))
    if len(spellings) > 4 * _MOST_CLASSES:
        return False
    values = {class_key(cell) for cell in spellings - MISSING}
    if (
        len(values) > 2
        and all(map(is_number, values))
        and any("." in v or "," in v for v in values)
    ):
        return False
    if len(table.rows) == 2 and column:
        return False  # of two rows, any column has two values
    return fewest <= len(values) <= min(_MOST_CLASSES, max(2, 0.6 * len(table.rows)))
