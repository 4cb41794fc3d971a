"""Numbers as people type them: 1.5, 1,5, 1 234,5, −3, 12%, $4.50."""

import re
from collections.abc import Iterable, Sequence

from perceptron_core.readers.limits import MAX_NUMBER
from perceptron_core.readers.tables.table import Row
from perceptron_core.wording import quoted

MISSING = frozenset(["", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"])
# The further marks are missing values only among numbers. Among categories they are values.
NO_NUMBER = MISSING | {"-", "–", "—", ".", "na", "None", "none", "#DIV/0!", "#VALUE!", "#NUM!"}

_SYMBOLS = str.maketrans("−–’\u00a0\u202f\u2009", "--'   ", "$€£¥%")
_PLAIN = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_WRITTEN = {
    decimal: re.compile(
        rf"[-+]?(?=[{mark}]?\d)(?:[1-9]\d{{0,2}}(?:[{group} ']\d{{2,3}})*[{group} ']\d{{3}}|\d*)"
        rf"(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?"
    )
    for decimal, mark, group in (("point", ".", ","), ("comma", ",", "."))
}


def parse_number(cell: str, decimal: str = "point") -> float | None:
    if decimal == "point" and _PLAIN.fullmatch(cell):
        return float(cell)
    bare = cell.translate(_SYMBOLS).strip()
    if bare.startswith("(") and bare.endswith(")"):  # as accountants write a loss
        bare = "-" + bare[1:-1]
    if not _WRITTEN[decimal].fullmatch(bare):
        return None
    digits = re.sub("[, ']" if decimal == "point" else "[. ']", "", bare)
    return float(digits.replace(",", ".") or "nan") / (100 if cell.endswith("%") else 1)


def any_number(cell: str) -> float | None:
    """Its value with a decimal point, or else with a decimal comma."""
    value = parse_number(cell)
    return parse_number(cell, "comma") if value is None else value


def is_number(cell: str) -> bool:
    return any_number(cell) is not None


def mostly_numbers(cells: Sequence[str]) -> bool:
    """Whether a column is meant to hold numbers, though a few may be mistyped."""
    spread = [cell for cell in cells[:: len(cells) // 200 + 1] if cell not in NO_NUMBER]
    if plain_numbers(spread):
        return True
    return bool(spread) and sum(map(is_number, spread)) >= 0.75 * len(spread)


def decimal_mark(
    rows: Iterable[Row], columns: Sequence[int], asked: str, suggested: str | None
) -> str:
    """The mark that is asked for, or that of the first number that can be read in only one way."""
    if asked != "auto":
        return asked
    doubtful, marked = None, False
    for row in rows:
        for cell in (row.cells[column] for column in columns):
            if "," in cell or "." in cell:
                marked = True
                fitting = [mark for mark in _WRITTEN if parse_number(cell, mark) is not None]
                if len(fitting) == 1:
                    return fitting[0]
                if fitting and not doubtful and ("," in cell) != (suggested == "comma"):
                    doubtful = row.error(
                        f"{quoted(cell)} may have a decimal mark or a thousands separator; "
                        "say which with --decimal point or --decimal comma"
                    )
    if doubtful:
        raise doubtful
    return suggested if suggested and marked else "point"


def plain_numbers(cells: Sequence[str], decimal: str = "point") -> list[float] | None:
    """Many cells at once, if each is a plain number within the limit."""
    joined = "\n".join(cells)
    if re.search(r"[^-+.eE0-9\n]" if decimal == "point" else r"[^-+,eE0-9\n]", joined):
        return None
    try:
        numbers = list(map(float, joined.replace(",", ".").split("\n")))
    except ValueError:
        return None
    within = min(numbers) >= -MAX_NUMBER and max(numbers) <= MAX_NUMBER
    return numbers if within and len(numbers) == len(cells) else None


def read_number(row: Row, cell: str, place: str, decimal: str = "point", advice: str = "") -> float:
    value = parse_number(cell, decimal)
    if value is None:
        raise row.error(f"{quoted(cell)} in {place} is not a number{advice}")
    if abs(value) > MAX_NUMBER:
        raise row.error(f"{quoted(cell)} in {place} is over the limit of {MAX_NUMBER:g}")
    return value
