"""One text a line: after its label, or alone where the file is the class."""

import re

from perceptron_core.readers.grid import find_table
from perceptron_core.readers.options import Reading
from perceptron_core.readers.source import Source
from perceptron_core.readers.table import Row, Table, bounded
from perceptron_core.readers.vocabulary import names_column

_FASTTEXT = "__label__"
_LABEL_AND_TEXT = [r"([^\t]+)\t(.*)", r"([^\s,;:|]+) *[,;:|](.*)", r"(\S+)\s(.*)"]


def fits(source: Source) -> bool:
    return bool(source.sample)


def read(source: Source, reading: Reading) -> Table:
    lines = bounded(source.lines(), source.path, spare=1)
    if reading.label != "file":
        for pattern in _LABEL_AND_TEXT:
            rows = [Row(source.path, number, _parted(pattern, line)) for number, line in lines]
            labels = [row.cells[0].casefold() for row in rows if row.cells[1]]
            few = len(set(labels)) <= min(max(3, len(rows) / 4), 100) or source.share(_FASTTEXT)
            if few and len(labels) >= 0.8 * (len(rows) - 2) and labels:
                table = find_table("labelled lines", source.path, rows, reading)
                if table.rows and table.width == 2:
                    table.header = table.header or ("label", "text")
                    if pattern == _LABEL_AND_TEXT[0] or source.share(
                        _FASTTEXT
                    ):  # a first word is only a guess
                        table.roles = {0: "label"}
                    return table
    rows = [Row(source.path, number, [line.strip()]) for number, line in lines]
    if rows and (
        reading.header == "yes" or (reading.header == "auto" and names_column(rows[0].cells[0]))
    ):
        return Table("lines", rows[1:], rows[0].cells)
    return Table("lines", rows, ("text",))


def _parted(pattern: str, line: str) -> list[str]:
    match = re.fullmatch(pattern, line.strip())
    if not match:
        return [line.strip(), ""]
    text = match[2].strip()
    if re.fullmatch(r'"(?:[^"]|"")*+"', text):
        text = text[1:-1].replace('""', '"')
    return [match[1].strip().removeprefix(_FASTTEXT), text]
