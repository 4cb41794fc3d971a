"""SVM-light-TK: `label |BT| tree |BT| another tree |ET| index:value ... |EV|`."""

from perceptron_core.errors import InputError
from perceptron_core.readers.files.source import Source
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.table import Table, from_records


def fits(source: Source) -> bool:
    return source.share(r"\S+\s+\|BT\|") >= 0.5


def read(source: Source, reading: Reading) -> Table:
    records = (
        (number, _record(source, number, line))
        for number, line in source.lines()
        if not line.startswith("#")
    )
    table = from_records("SVM-light-TK", source.path, records)
    table.unnamed = (0,)
    for column, name in enumerate(table.header):
        table.roles[column] = "tree" if "tree" in name else "sparse" if column else "label"
    return table


def _record(source: Source, number: int, line: str) -> dict[str, str]:
    forest, end, vectors = line.partition("|ET|")
    label, *trees = forest.split("|BT|")
    if not end or not trees:
        raise InputError("expected a label, |BT|, a tree and |ET|", source.path, number)
    record = {"label": label.strip(), "tree": trees[0].strip()}
    record |= {f"tree {n}": tree.strip() for n, tree in enumerate(trees[1:], 2)}
    if vector := vectors.partition("#")[0].partition("|BV|")[0].partition("|EV|")[0].strip():
        record["vector"] = vector
    return record
