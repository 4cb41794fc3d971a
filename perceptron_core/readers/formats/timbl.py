"""TiMBL's rows of symbols, with the class last: `NP , VP , industry , NN , is , VBZ , no .`"""

from collections import Counter

from perceptron_core.readers.numbers import mostly_numbers
from perceptron_core.readers.options import Reading
from perceptron_core.readers.source import Source
from perceptron_core.readers.table import Row, Table, bounded


def fits(source: Source) -> bool:
    return source.share(r"\S+( +, +\S+)+ +\.\s*$") >= 0.5


def read(source: Source, reading: Reading) -> Table:
    # Parted at spaces, since a comma may itself be a symbol.
    lines = bounded(source.lines(), source.path)
    rows = [Row(source.path, n, line.split()) for n, line in lines if not line.startswith("#")]
    if not rows:
        return Table("TiMBL rows", [])
    rows = [row._replace(cells=row.cells[::2]) for row in map(_checked, rows)]
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    for row in rows:
        if len(row.cells) != width:
            raise row.error(f"this row has {len(row.cells)} values where the others have {width}")
    table = Table("TiMBL rows", rows, roles={width - 1: "label"})
    for column in range(width - 1):
        table.roles[column] = "number" if mostly_numbers(table.column(column)) else "category"
    return table


def _checked(row: Row) -> Row:
    between = list(row.cells[1::2])
    if set(between[:-1] if len(row.cells) % 2 == 0 and between[-1] == "." else between) != {","}:
        raise row.error("expected values with ' , ' between them and ' .' at the end")
    return row
