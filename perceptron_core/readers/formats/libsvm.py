"""LIBSVM and SVM-light: `label index:value index:value ... # comment`."""

from perceptron_core.readers.files.source import Source
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.table import Role, Row, Table, bounded


def fits(source: Source) -> bool:
    paired = source.share(r"[^\s,;]+(\s+(qid|\d+):[-+.\deE]+)++\s*(#|$)")
    return paired > 0 and paired + source.share(r"\S+\s*$") >= 0.5


def read(source: Source, reading: Reading) -> Table:
    fields = ((n, line.partition("#")[0].split(None, 1)) for n, line in source.lines())
    rows = (Row(source.path, n, [cells[0], "".join(cells[1:])]) for n, cells in fields if cells)
    roles: dict[int, Role] = {0: "label", 1: "sparse"}
    return Table("LIBSVM", bounded(rows, source.path), ("label", "features"), roles, unnamed=(0,))
