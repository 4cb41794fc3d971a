"""TiMBL's rows of symbols, with the class last: `NP , VP , industry , NN , is , VBZ , no .`

With `--format timbl`, the symbols may also have bare commas or only spaces between them.
"""

import re
from collections.abc import Callable
from dataclasses import replace

from perceptron_core.readers.files.source import Source
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.grid import find_table
from perceptron_core.readers.tables.numbers import mostly_numbers
from perceptron_core.readers.tables.table import Row, Table

_VALUE = re.compile(r"(\S.*?)(?: , |$)")  # a comma may itself be a value


def fits(source: Source) -> bool:
    return source.share(r"(\S+ +, +){2,}+\S+ +\.\s*$") >= 0.6


def read(source: Source, reading: Reading) -> Table:
    split: Callable[[str], list[str]] = _spaced if source.share(r".* , ") >= 0.5 else _tight
    if source.share(r".*,") < 0.5:
        split = str.split
    rows = (Row(source.path, number, split(line)) for number, line in source.lines())
    table = find_table("TiMBL rows", source.path, rows, replace(reading, header="no"))
    for column in range(table.width if table.rows else 0):
        table.roles[column] = "number" if mostly_numbers(table.column(column)) else "category"
    if table.rows:
        table.roles[table.width - 1] = "label"
    return table


def _spaced(line: str) -> list[str]:
    return _VALUE.findall(" ".join(line.split()).removesuffix(" ."))


def _tight(line: str) -> list[str]:
    return [value.strip() for value in line.split(",")]
