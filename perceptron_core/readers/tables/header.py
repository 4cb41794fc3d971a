"""Whether a table's first row names its columns."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from perceptron_core.readers.tables.numbers import NO_NUMBER, any_number, is_number, mostly_numbers
from perceptron_core.readers.tables.table import Row
from perceptron_core.readers.tables.vocabulary import names_column
from perceptron_core.wording import quoted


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
        return len(first) > 1 and (len(tops) < len(first) or first[-1] not in columns[-1][1])
    if len(tops) == 1 and any(top and top in cells for top, cells in columns):
        return False  # an example with a mistyped number
    return 2 * sum(map(is_number, tops)) < len(tops)


def has_header(rows: list[Row], named: set[str]) -> bool:
    """`is_header`, and also names that are numbers or head categories. Raises if in doubt."""
    first = rows[0].cells
    if is_header(rows) or any(c.casefold() in named and not c.isdigit() for c in first):
        return True
    # Among categories, a header is the row whose values never come again.
    words = [at for at, top in enumerate(first) if not is_number(top) and top not in NO_NUMBER]
    counts = {at: Counter(row.cells[at].casefold() for row in rows[1:]) for at in words}
    counts = {at: seen for at, seen in counts.items() if 2 <= len(seen) <= (len(rows) - 1) / 2}
    if any(first[at].casefold() in seen for at, seen in counts.items()):
        return False
    numbers = {at: n for at, top in enumerate(first) if (n := any_number(top)) is not None}
    if not numbers:
        return bool(counts)
    outliers = [_is_outlier(number, rows, at) for at, number in numbers.items()]
    steps = {round(b - a, 6) for a, b in pairwise(numbers.values())}
    stepped = len(steps) == 1 and steps != {0} and (len(numbers) > 2 or steps == {1})
    if not counts:
        return stepped and len(numbers) > 2 and len(rows) > 10 and all(outliers)
    if stepped or all(outliers):
        return True
    if len(rows) > 10 and all(min(seen.values()) > 1 for seen in counts.values()):
        raise rows[0].error(
            f"{quoted(first[next(iter(counts))])} never comes again, so this row may be a header "
            "or an example; say which with --header yes or --header no"
        )
    return False


def _is_outlier(number: float, rows: list[Row], column: int) -> bool:
    """Whether a number lies farther from the others of its column than they lie apart."""
    cells = (row.cells[column] for row in rows[1 :: len(rows) // 200 + 1])
    others = [other for cell in cells if (other := any_number(cell)) is not None]
    low, high = min(others, default=number), max(others, default=number)
    return not 2 * low - high <= number <= 2 * high - low


def gives_units(rows: list[Row]) -> bool:
    """Whether the first row under the header holds units, such as `(kg)`."""
    first = rows[0].cells
    numeric = [c for c in range(len(first)) if mostly_numbers([r.cells[c] for r in rows[1:200]])]
    units = [first[column] for column in numeric]
    wordy = any(unit not in NO_NUMBER for unit in units) and not any(map(is_number, units))
    # With one column of numbers, a dash could be the class of an example that has a typo.
    others = {cell for column, cell in enumerate(first) if column not in numeric}
    dashed = len(units) > 1 and bool(others) and others <= {"-", "–", "—"}
    return wordy and ("" in first or dashed or all(cell.startswith(("(", "[")) for cell in first))
