"""Cells separated by tabs, semicolons, commas, bars or spaces."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from perceptron_core.readers.files.archives import unpacked_name
from perceptron_core.readers.files.source import Source
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.delimited import read_rows
from perceptron_core.readers.tables.grid import find_table, without_padding
from perceptron_core.readers.tables.numbers import is_number
from perceptron_core.readers.tables.table import Table
from perceptron_core.readers.tables.vocabulary import names_column
from perceptron_core.wording import counted

_DELIMITERS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}


def fits(source: Source) -> bool:
    return _delimiter(source) is not None


def read(source: Source, reading: Reading) -> Table:
    delimiter = _delimiter(source) or ","
    format = f"a table with {_DELIMITERS[delimiter]}"
    table = find_table(format, source.path, read_rows(source, delimiter), reading)
    table.decimal = "comma" if delimiter == ";" else None
    if long := [row.line for row in table.rows if "\n" in "".join(row.cells)]:
        table.notes.append(
            f"quoted text spans lines in {counted(len(long), 'row')}, from line {long[0]}"
        )
    return table


def _delimiter(source: Source) -> str | None:
    """The first delimiter that gives most rows one width, unless the lines are plain prose."""
    agreement: dict[str, float] = {}
    for delimiter in _DELIMITERS:
        opening = without_padding(list(islice(read_rows(source, delimiter), 200)))
        rows = [row.cells for row in opening if any(row.cells)]
        rows = [cells for cells in rows if not cells[0].startswith("#")] or rows
        widths = Counter(len(cells) for cells in rows if len(cells) > 1)
        if not widths or (delimiter == " " and agreement):
            continue
        width, count = widths.most_common(1)[0]
        inside = [at for at, cells in enumerate(rows) if len(cells) == width]
        # A few lines above the first full row and below the last are titles and footers.
        share = count / max(inside[-1] - inside[0] + 1, len(rows) - 6)
        if 3 * count <= len(rows) or share <= 0.5 or _is_ragged_text(rows, delimiter):
            continue
        if _is_tabular(
            [rows[at] for at in inside], delimiter, share, unpacked_name(source.path).suffix.lower()
        ):
            agreement[delimiter] = share
    return next((d for d, share in agreement.items() if share >= 0.8), next(iter(agreement), None))


def _is_ragged_text(rows: list[Sequence[str]], delimiter: str) -> bool:
    """Whether each line is a label beside a sentence that may itself hold the delimiter."""
    rows = [cells for cells in rows if len(cells) > 1]
    widths = {len(cells) for cells in rows}
    if not min(widths) == 2 < max(widths):
        return False
    if any(not cells[-1] or delimiter in "".join(cells) for cells in rows):  # padded, or quoted
        return False
    return any(
        len({cells[label] for cells in rows}) <= max(3, len(rows) / 4)
        and 2 * sum(" " in cells[text] and " " not in cells[label] for cells in rows) > len(rows)
        for label, text in ((0, 1), (-1, 0))
    )


def _is_tabular(rows: list[Sequence[str]], delimiter: str, share: float, suffix: str) -> bool:
    firsts, lasts = {cells[0] for cells in rows}, {cells[-1] for cells in rows}
    if delimiter == "\t":
        return not all(cell.endswith((",", ";")) for cell in firsts)
    numeric = 2 * sum(map(is_number, rows[-1])) >= len(rows[-1])
    if delimiter == " ":
        label_last = 2 <= len(lasts) <= min(len(firsts), 10, len(rows) / 3)
        return share >= 0.9 and (numeric or label_last)
    if numeric or suffix == ".csv" or any(map(names_column, rows[0])):
        return True
    # Sentences have commas too, but no column of classes.
    wordy = any(" " in cells[0] or " " in cells[-1] for cells in rows)
    return share >= 0.8 and (not wordy or min(len(firsts), len(lasts)) <= 0.75 * len(rows))
