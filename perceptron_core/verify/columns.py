"""A pair's table of implicit features: each column is true, and none is missing."""

from collections.abc import Sequence
from itertools import chain

from perceptron_core.examples import Item
from perceptron_core.explanation import MOST_COLUMNS, Column
from perceptron_core.verify.cursor import require
from perceptron_core.verify.definitions.base import Definition, Name
from perceptron_core.verify.numbers import require_wide

_LOG_LIMIT = 300  # a feature whose log is further from 0 may not have fitted in a float


def check_table(table: Sequence[Column], kernel: Definition, a: Item, b: Item) -> None:
    """Which features a full table shows is a choice. A shorter one must show all there are."""
    named = {(column.label, column.term) for column in table}
    require(len(named) == len(table), "its table repeats a column")
    require(len(table) <= MOST_COLUMNS, f"its table has more than {MOST_COLUMNS} columns")
    for number, column in enumerate(table, 1):
        require(column.a or column.b, f"neither example has the feature in column {number}")
        require_wide(f"a in column {number}", column.a, kernel.column(column, a))
        require_wide(f"b in column {number}", column.b, kernel.column(column, b))
    order = [(len(c.label or c.term), not c.a, c.label, c.term) for c in table]
    require(order == sorted(order), "its columns are out of order")

    features = _some_features(kernel, a, b)
    if len(features) <= MOST_COLUMNS:
        require(named <= features, "its table has a column that tables do not show")
    if len(table) < MOST_COLUMNS and any(_is_sizeable(kernel, x, a, b) for x in features - named):
        own = (kernel.own(item) for item in (a, b))
        require(max(own) > 2 * _LOG_LIMIT, "a column is missing from its table")


def _some_features(kernel: Definition, a: Item, b: Item) -> set[Name]:
    """All that either example has, or else one more than a table holds."""
    found: set[Name] = set()
    for name in chain(kernel.features(a), kernel.features(b)):
        found.add(name)
        if len(found) > MOST_COLUMNS:
            break
    return found


def _is_sizeable(kernel: Definition, name: Name, a: Item, b: Item) -> bool:
    column = Column(name[0], 0, 0, name[1])
    return bool(max(kernel.column(column, item).log for item in (a, b)) > -_LOG_LIMIT)
