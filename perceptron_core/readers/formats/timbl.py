"""TiMBL's rows of symbols, with the class last: `NP , VP , industry , NN , is , VBZ , no .`"""

import re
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
    rows = (
        Row(source.path, number, _VALUE.findall(" ".join(line.split()).removesuffix(" .")))
        for number, line in source.lines()
    )
    table = find_table("TiMBL rows", source.path, rows, replace(reading, header="no"))
    if table.rows:
        for column in range(table.width):
            table.roles[column] = "number" if mostly_numbers(table.column(column)) else "category"
        table.roles[table.width - 1] = "label"
    return table
