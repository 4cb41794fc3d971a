"""One text a line: beside its label, or alone where the file is the class.

This format is tried last and takes any text, so it has no `fits`.
"""

import re
from collections.abc import Iterator

from perceptron_core.readers.files.source import Source
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.grid import find_table
from perceptron_core.readers.tables.table import Row, Table, bounded
from perceptron_core.readers.tables.vocabulary import names_column

_TABBED = r"(?P<label>[^\t]+)\t(?P<text>.*)"
_LAYOUTS = (
    _TABBED,
    r"(?P<label>[^\s,;:|]+) *(?:[,;|]|:\s)(?P<text>.*)",
    r"(?P<label>\S+)\s(?P<text>.*)",
    r"(?P<text>.*)[,;|] ?(?P<label>[\w+-]+)",
    r"(?P<text>.*)\s(?P<label>[\w+-]+)",
)


def read(source: Source, reading: Reading) -> Table:
    lines = bounded(source.lines(), source.path, spare=1)
    # Sentences often start with the same few words, so layouts with few labels are tried first.
    layouts = () if reading.label == "file" else sorted(_layouts(source), key=lambda at: at[1] > 6)
    for layout, _ in layouts:
        rows = (Row(source.path, number, _split(layout, line)) for number, line in lines)
        table = find_table("labelled lines", source.path, rows, reading)
        if table.rows and table.width == 2:
            if not table.header:
                table.header, table.unnamed = ("label", "text"), (0, 1)
            if layout == _TABBED:  # a bare word is only a guess
                table.roles = {0: "label"}
            return table
    texts = [Row(source.path, number, [line.strip()]) for number, line in lines]
    named = reading.header == "auto" and any(names_column(row.cells[0]) for row in texts[:1])
    if texts and (named or reading.header == "yes"):
        return Table("lines", texts[1:], texts[0].cells)
    return Table("lines", texts, ("text",))


def _layouts(source: Source) -> Iterator[tuple[str, int]]:
    """The layouts that most lines follow with few labels, each with its count of labels."""
    for layout in _LAYOUTS:
        split = (_split(layout, line) for line in source.sample)
        labels = [label.casefold() for label, text in split if text]
        few = len(set(labels)) <= max(3, len(labels) / 4)
        if few and len(labels) > max(0.8 * (len(source.sample) - 3), len(source.sample) / 2):
            yield layout, len(set(labels))


def _split(layout: str, line: str) -> list[str]:
    match = re.fullmatch(layout, line.strip())
    if not match:
        return [line.strip(), ""]
    return [match["label"].strip(), unquoted(match["text"].strip())]


def unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*+"', text) else text
