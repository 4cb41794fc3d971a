"""SVM-light-TK: `label |BT| tree |BT| another tree |ET| index:value ... |EV|`."""

from perceptron_core.errors import InputError
from perceptron_core.readers.files.source import Source
from perceptron_core.readers.formats.libsvm import named_fields
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.table import Role, Table, from_records

_ROLES: dict[str, Role] = {"label": "label", "tree": "tree", "vector": "sparse"}


def fits(source: Source) -> bool:
    return source.share(r"\S+\s+(\w+:\S+\s+)*+\|BT\|") >= 0.5


def read(source: Source, reading: Reading) -> Table:
    records = (
        (number, _record(source, number, line))
        for number, line in source.lines()
        if not line.startswith("#")
    )
    table = from_records("SVM-light-TK", source.path, records)
    table.unnamed = (0,)
    for column, name in enumerate(table.header):
        table.roles[column] = _ROLES.get(name.split()[0], "remark")
    return table


def _record(source: Source, number: int, line: str) -> dict[str, str]:
    forest, end, vectors = line.partition("|ET|")
    label, *trees = forest.split("|BT|")
    if not end or not trees:
        raise InputError("expected a label, |BT|, a tree and |ET|", source.path, number)
    label, fields = named_fields(label)
    record = {"label": label, "tree": trees[0].strip()}
    record |= {f"tree {n}": tree.strip() for n, tree in enumerate(trees[1:], 2)}
    vector, more = named_fields(vectors.partition("#")[0].partition("|BV|")[0].partition("|EV|")[0])
    return record | ({"vector": vector} if vector else {}) | fields | more
