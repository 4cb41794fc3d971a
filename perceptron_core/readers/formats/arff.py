"""Weka's ARFF, dense or sparse. The class is the last attribute, unless one is named so."""

import re
from collections.abc import Iterator

from perceptron_core.errors import InputError
from perceptron_core.readers.files.source import Source
from perceptron_core.readers.limits import check_cells
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.table import Role, Row, Table, bounded
from perceptron_core.wording import counted, quoted

# SciPy's reader lacks texts and sparse rows, and liac-arff refuses files that come with Weka.
_QUOTED = r"""'(?:[^'\\]++|\\.)*+'|"(?:[^"\\]++|\\.)*+\""""
_UNCOMMENTED = re.compile(rf"(?:{_QUOTED}|[^%])*+")
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\{{.*|[a-z]+)", re.IGNORECASE)
_BETWEEN_COMMAS = re.compile(rf"\s*+((?:{_QUOTED})?+[^,]*+),")
_BETWEEN_ANY = re.compile(rf"{_QUOTED}|[^\s,]+")
_ABSENT = "absent"
_ESCAPES = {"n": "\n", "r": "\n", "t": "\t"}
_TYPES: dict[str, Role] = {
    "numeric": "number", "real": "number", "integer": "number", "string": "text", "date": "date",
}  # fmt: skip


def fits(source: Source) -> bool:
    return bool(re.match(r"(?:\s|[%#].*)*+@(?:relation|attribute)\s", source.text, re.IGNORECASE))


def read(source: Source, reading: Reading) -> Table:
    lines = _lines(source)
    table = Table("ARFF", [], decimal="point", class_last=True)
    names: list[str] = []
    zeros: list[str] = []  # what a sparse row leaves out: 0, or the first category
    flags: list[int] = []  # attributes with one possible value, which rows have or lack
    for number, line in lines:
        if line.lower().startswith("@data"):
            break
        if line.lower().startswith("@relation"):
            continue
        attribute = _ATTRIBUTE.match(line)
        if not attribute:
            cause = "expected @attribute with a name and a type, or @data"
            raise InputError(cause, source.path, number)
        name, kind = attribute.groups()
        role = "category" if kind.startswith("{") else _TYPES.get(kind.lower())
        if role is None:
            raise InputError(f"cannot read attributes of type {quoted(kind)}", source.path, number)
        table.types[len(names)] = role
        names.append(_unquoted(name))
        first, *others = _BETWEEN_COMMAS.findall(kind.strip("{}") + ",")
        if role == "category" and not others and _unquoted(first) != _ABSENT:
            flags.append(len(zeros))
        zeros.append({"category": _unquoted(first), "number": "0"}.get(role, ""))
    records = bounded(lines, source.path)
    check_cells(len(records) * len(names), source.path)
    table.header, has_absent = names, False
    for number, line in records:
        try:
            cells = _cells(line, zeros)
        except InputError as error:
            raise InputError(error.cause, source.path, number) from None
        for at in flags:
            if cells[at] == "?":
                cells[at], has_absent = _ABSENT, True
        table.rows.append(Row(source.path, number, cells))
    if has_absent:
        table.notes.append(f"where an attribute has one possible value, ? is read as {_ABSENT!r}")
    return table


def _lines(source: Source) -> Iterator[tuple[int, str]]:
    for number, line in source.lines():
        if "%" in line and (kept := _UNCOMMENTED.match(line)):
            line = kept[0]
        if line.strip() and not (line.startswith("#") and "," not in line):
            yield number, line.strip()


def _cells(line: str, zeros: list[str]) -> list[str]:
    if line.endswith("}"):
        line = re.sub(r",\s*\{[\d.]+\}$", "", line)  # the row's weight
    if line.startswith("{"):
        return _sparse(line.strip("{}"), zeros)
    line, plain = line.removesuffix(","), "'" not in line and '"' not in line
    values = line.split(",") if plain else _BETWEEN_COMMAS.findall(line + ",")
    if len(values) != len(zeros):
        values = _BETWEEN_ANY.findall(line)  # Weka also splits values at spaces
    if len(values) != len(zeros):
        raise InputError(
            f"this row has {counted(len(values), 'value')} for {counted(len(zeros), 'attribute')}"
        )
    return list(map(str.strip if plain else _unquoted, values))


def _sparse(line: str, zeros: list[str]) -> list[str]:
    cells, parts = zeros.copy(), _BETWEEN_ANY.findall(line)
    for index, value in zip(parts[::2], [*parts[1::2], None], strict=False):
        if value is None or not re.fullmatch("[0-9]{1,9}", index) or int(index) >= len(cells):
            raise InputError(f"expected an attribute's index and a value, at {quoted(index)}")
        cells[int(index)] = _unquoted(value)
    return cells


def _unquoted(value: str) -> str:
    value = value.strip()
    if len(value) > 1 and value[0] == value[-1] and value[0] in "'\"":
        return re.sub(r"\\(.)", lambda mark: _ESCAPES.get(mark[1], mark[1]), value[1:-1]).strip()
    return value
