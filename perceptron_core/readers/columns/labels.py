"""Which column holds the class."""

import shlex
from collections import Counter
from collections.abc import Callable, Sequence

from perceptron_core.errors import InputError
from perceptron_core.readers.columns.classes import class_key, matching
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.numbers import MISSING, is_number, plain_numbers
from perceptron_core.readers.tables.table import Table
from perceptron_core.readers.tables.vocabulary import (
    LABELS,
    MAYBE_LABELS,
    SURE_LABELS,
    TRAITS,
    names_key,
)
from perceptron_core.wording import listed

_MOST_CLASSES = 60
_CLASS_PAIRS = ({"+", "-"}, {"pos", "neg"}, {"positive", "negative"}, {"spam", "ham"})
_YES_OR_NO = ({"0", "1"}, {"-1", "1"}, {"yes", "no"}, {"y", "n"}, {"true", "false"}, {"t", "f"})


def classes_in(table: Table, column: int) -> set[str]:
    return {class_key(cell) for cell in set(table.column(column)) - MISSING}


def stated_label(table: Table, reading: Reading) -> int | None:
    """The column that the format or the header calls the label."""
    if fixed := [column for column, role in table.roles.items() if role == "label"]:
        return fixed[0]
    names = [name.casefold() for name in table.header]
    last = table.width - 1
    named = [names.index(name) for name in LABELS if name in names]
    named = [c for c in named if names[c] in SURE_LABELS or _could_be_label(table, c, 1)]
    # `y` beside `x` is a coordinate, unless it comes last.
    named = [c for c in named if names[c] != "y" or "x" not in names or c == last]
    if table.class_last and table.types.get(last) == "category":
        return next((c for c in named if names[c] in SURE_LABELS and last not in named), last)
    if len(named) < 2 or names[named[0]] in ("label", "labels", "target"):
        return next(iter(named), None)
    # As `Survived` beside a passenger's `Class`.
    named = _preferred(named, lambda c: _holds_asked(classes_in(table, c), reading))
    named = _preferred(named, lambda c: names[c] != "y" or c == last)
    named = _preferred(named, lambda c: len(classes_in(table, c)) == 2)
    return one_of(table, named)


def likely_label(table: Table, reading: Reading) -> list[int]:
    """The columns that may hold the class. In most tables that is one: the last, or the first."""
    columns = [c for c in range(table.width) if table.roles.get(c, "remark") == "remark"]
    if table.width == 1 or not columns:
        return []
    first, last = columns[0], columns[-1]
    features = {table.find(name) for name in reading.columns}
    values = {
        column: classes_in(table, column)
        for column in columns
        if column not in features and _could_be_label(table, column, 2)
    }
    if not values:  # a column with one value is taken, so that the error says there is one class
        return [c for c in (last, first) if len(classes_in(table, c)) == 1][:1]
    repeated = Counter(map(frozenset, values.values()))
    pool = _preferred(list(values), lambda c: _holds_asked(values[c], reading))
    pool = _preferred(pool, lambda c: not _is_remark(table.column(c), values[c]))
    pool = _preferred(pool, lambda c: not names_key(table.name(c)))
    named = [c for c in pool if table.name(c).casefold() in MAYBE_LABELS]
    if last in named:
        return [last]

    def is_pair(column: int) -> bool:
        return len(values[column]) == 2

    def is_count(column: int) -> bool:
        return len(values[column]) > 6 and all(map(is_number, values[column]))

    def is_trait(column: int) -> bool:
        return table.name(column).casefold() in TRAITS or values[column] <= set(TRAITS)

    # A middle column contends only by its name, or if the last column cannot be the class.
    inner = last not in pool or is_count(last)
    contenders = [c for c in pool if c in (first, last, *named) or (inner and is_pair(c))] or pool
    for test in (
        lambda c: not is_count(c),
        lambda c: values[c] in _CLASS_PAIRS,
        lambda c: not is_trait(c) or c == last,
        lambda c: repeated[frozenset(values[c])] < 5 or c in named,  # not in a questionnaire
        lambda c: is_pair(c) or (c == last and table.width > 2) or c == first != last,
    ):
        contenders = _preferred(contenders, test)
    chosen = _by_convention(
        table, {column: values[column] for column in contenders}, first, last, named
    )
    if {first, last, *named}.isdisjoint(chosen) and not _ends_in_texts(table):
        # A middle column with no usual name is weak evidence, so offer every possible column.
        return _preferred(pool, lambda c: not (is_count(c) or is_trait(c)))
    return chosen


def _by_convention(
    table: Table, contenders: dict[int, set[str]], first: int, last: int, named: list[int]
) -> list[int]:
    """The column that its place or its values single out; failing that, all that might be it."""
    pairs = [column for column, values in contenders.items() if len(values) == 2]
    yes_or_no = [column for column in pairs if contenders[column] in _YES_OR_NO]
    if last in pairs:
        others = [column for column in pairs if column != last]
        return [last] if _is_last_the_class(table, last, others, named) else pairs
    if len(both := [column for column in pairs if column in named]) == 1:
        return both
    if last in contenders:
        return [*pairs, last] if table.width > 2 or not pairs else pairs
    if first in yes_or_no:
        return [first]
    return yes_or_no if yes_or_no and _ends_in_texts(table) else list(contenders)


def _is_last_the_class(table: Table, last: int, contenders: list[int], named: list[int]) -> bool:
    """Whether the last column is the class, though other columns too have two values."""
    own, theirs = classes_in(table, last), [classes_in(table, column) for column in contenders]
    if not contenders or (last > 1 and all(classes_in(table, c) == theirs[0] for c in range(last))):
        return True  # as in a truth table
    if own not in _YES_OR_NO:  # then only as the one word in rows of bare numbers
        numbers = all(is_number(value) for values in theirs for value in values)
        return numbers and not table.header and not all(map(is_number, own))
    if not table.header:
        return True
    answers = sum(classes_in(table, c) == own for c in range(last) if _could_be_label(table, c, 2))
    return (
        answers < 2
        and set(contenders).isdisjoint(named)
        and not any(v in _YES_OR_NO for v in theirs)
    )


def _ends_in_texts(table: Table) -> bool:
    """Whether the last column holds sentences, beside which the others are only notes."""
    texts = table.column(table.width - 1)[:50]
    return 2 * sum(text.count(" ") > 2 for text in texts) > len(texts)


def one_of(table: Table, columns: Sequence[int]) -> int:
    """The first of the columns if they are copies of each other; else asks which is the class."""
    rows = set(zip(*map(table.column, columns), strict=True))
    if all(len(rows) == len(set(table.column(column))) for column in columns):
        return columns[0]

    def option(column: int) -> str:
        name = table.given_name(column)
        alone = name and table.header.count(name) == 1 and len(name) <= 30
        values = listed(sorted(set(table.column(column)) - MISSING), 3)
        return f"--label {shlex.quote(name) if name and alone else column + 1} ({values})"

    more = f" or one of {len(columns) - 8} more" * (len(columns) > 8)
    choices = " or ".join(map(option, sorted(columns)[:8]))
    cause = f"cannot tell which column holds the class; give {choices}{more}"
    raise InputError(cause, table.rows[0].file)


def _preferred(columns: list[int], test: Callable[[int], bool]) -> list[int]:
    """The columns that pass the test, or all of them if none does."""
    return list(filter(test, columns)) or columns


def _holds_asked(classes: set[str], reading: Reading) -> bool:
    return all(matching(name, classes) for name in (reading.positive, reading.negative) if name)


def _is_remark(cells: Sequence[str], values: set[str]) -> bool:
    """Nearly always the same or empty, or a few sentences repeated."""
    counts = Counter(cells)
    lone = len(cells) - max(counts.values()) < 2 and not values <= {"0", "1", "-1"}
    return lone or 2 * counts[""] > len(cells) or all(len(value.split()) > 2 for value in values)


def _could_be_label(table: Table, column: int, fewest: int) -> bool:
    cells = table.column(column)
    if len({n for n in plain_numbers(cells[:20]) or () if n % 1}) > 10:
        return False  # measurements, told quickly since a table may have thousands of columns
    if any(len(set(part)) > 4 * _MOST_CLASSES for part in (cells[:1000], cells)):
        return False
    values = classes_in(table, column)
    if (
        len(values) > 2
        and all(map(is_number, values))
        and any("." in v or "," in v for v in values)
    ):
        return False
    if len(table.rows) == 2 and column:
        return False  # of two rows, any column has two values
    return fewest <= len(values) <= min(_MOST_CLASSES, max(2, 0.6 * len(table.rows)))
