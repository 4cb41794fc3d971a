"""Lines of text as rows of cells, whichever way the cells are quoted."""

import csv
import re
from collections.abc import Iterator
from itertools import product

from perceptron_core.readers.files.source import Source
from perceptron_core.readers.limits import MAX_BYTES
from perceptron_core.readers.tables.table import Row


def read_rows(source: Source, delimiter: str) -> Iterator[Row]:
    csv.field_size_limit(MAX_BYTES)
    lines = source.all_lines
    for quote, escape in product("\"'", (None, "\\")):
        if quote in source.text and _is_quoted_throughout(source.text, delimiter, quote, escape):
            records = _strict(lines, delimiter, quote, escape)
            break
    else:
        records = _lenient(lines, delimiter)
    for line, cells in records:
        if cells:
            yield Row(source.path, line, list(map(str.strip, cells)))


def _is_quoted_throughout(text: str, delimiter: str, quote: str, escape: str | None) -> bool:
    """Whether every such mark in the file opens a cell, closes one, or is escaped inside one."""
    between = re.escape(delimiter)
    inner = r"\\." if escape else quote * 2
    # An apostrophe, or a mark that stands alone in its cell, opens no text of several lines.
    short = rf"(?:[^{quote}\n{re.escape(escape or '')}]++|{inner})*+"
    long = rf"(?![{between}\n])(?:[^{quote}{re.escape(escape or '')}]++|{inner})*+"
    body = short if quote == "'" else f"(?:{short}|{long})"
    cell = rf"(?>(?:[^{quote}]*[{between}\n])?) *+{quote}{body}{quote}(?= *(?![^{between}\n]))"
    return bool(re.fullmatch(rf"(?:{cell})*+[^{quote}]*+", text))


def _strict(
    lines: list[str], delimiter: str, quote: str, escape: str | None
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        ((line.strip() if delimiter == " " else line) + "\n" for line in lines),
        delimiter=delimiter, quotechar=quote, escapechar=escape, skipinitialspace=True,
    )  # fmt: skip
    start = 1
    for cells in reader:
        yield start, cells
        start = reader.line_num + 1


def _lenient(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Row by row, for a file in which some quotation marks are between of the text."""
    at = 0
    starts: set[str] = set()
    while at < len(lines):
        line, used = lines[at], 1
        cells = line.split(None if delimiter == " " else delimiter)
        if '"' in line and (record := _quoted_record(lines, at, delimiter, starts)):
            cells, used = record
        starts.update(cells[:1])
        yield at + 1, cells
        at += used


def _quoted_record(
    lines: list[str], at: int, delimiter: str, starts: set[str]
) -> tuple[list[str], int] | None:
    """The cells and the count of lines; None where the quotation marks are between of the text."""
    padding = re.compile(rf'(?<=")(?<!"") +(?={re.escape(delimiter)}|$)')
    following = (
        padding.sub("", lines[n]) if delimiter != " " else lines[n].strip()
        for n in range(at, len(lines))
    )
    reader = csv.reader(
        (line + "\n" for line in following), delimiter=delimiter, strict=True, skipinitialspace=True
    )
    try:
        cells = next(reader)
    except csv.Error:
        return None
    # A text that opens with a quotation mark must not swallow the rows below it.
    for line in lines[at + 1 : at + reader.line_num]:
        pieces = line.split(delimiter)
        if len(pieces) >= len(cells) > 1 and (
            delimiter == "\t" or pieces[0] in starts or pieces[0] == cells[0]
        ):
            return None
    return cells, reader.line_num
