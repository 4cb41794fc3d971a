"""LIBSVM and SVM-light: `label index:value index:value ... # comment`."""

import re

from perceptron_core.readers.files.source import Source
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.table import Table, from_records

_NAMED = re.compile(r"(?<!\S)(qid|sid|cost):(\S*)")  # SVM-light's fields that are no features


def fits(source: Source) -> bool:
    paired = source.share(r"[^\s,;]+(\s+(qid|sid|cost|\d+):[-+.\deE]+)++\s*(#|$)")
    return paired > 0 and paired + source.share(r"\S+\s*$") >= 0.5


def read(source: Source, reading: Reading) -> Table:
    fields = ((n, line.partition("#")[0].split(None, 1)) for n, line in source.lines())
    records = ((n, _record(cells[0], "".join(cells[1:]))) for n, cells in fields if cells)
    table = from_records("LIBSVM", source.path, records, ("label", "sparse"))
    table.unnamed = (0,)
    return table


def named_fields(text: str) -> tuple[str, dict[str, str]]:
    """A text without its fields such as `qid:3`, and those fields."""
    fields = dict(_NAMED.findall(text)) if "id:" in text or "cost:" in text else {}
    return (_NAMED.sub("", text) if fields else text).strip(), fields


def _record(label: str, rest: str) -> dict[str, str]:
    features, fields = named_fields(rest)
    return {"label": label, "features": features} | fields
