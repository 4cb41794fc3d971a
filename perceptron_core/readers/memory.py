"""Data that a program already holds, as the table that a file would have given.

Frames, arrays and trees are known by what they can do, so none of their libraries is imported.
"""

from collections.abc import Iterable, Iterator, Mapping, Sized
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from perceptron_core.errors import InputError
from perceptron_core.readers.formats.brackets import root_of
from perceptron_core.readers.formats.jsonl import cells_of
from perceptron_core.readers.limits import check_cells, check_count
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.table import Role, Row, Table, bounded, from_records
from perceptron_core.trees import Tree, is_nested
from perceptron_core.wording import counted

_FORMS = "a data frame, (X, y), or a list of (example, label)"
_INDEX = "(index)"
_FIXED: dict[str, Role] = {"tree": "tree", "features": "sparse"}

Columns: TypeAlias = list[tuple[str, Any]]  # each name, with a value for each row


def hold(data: Any, name: Path, prefix: str = "") -> Table:
    """A copy of the data. Each row's index, after the `prefix`, is its identifier."""
    if isinstance(data, Mapping) and "data" in data and "target" in data and "DESCR" in data:
        data = _of_bunch(data)
    if not _is_frame(data) and not hasattr(data, "shape"):
        if isinstance(data, str | bytes) or not isinstance(data, Iterable) or is_nested(data):
            raise InputError(f"data is a file's name, {_FORMS}; not {data!r:.60}")
        data = bounded(data, name)
    if isinstance(data, list) and len(data) == 2 and _is_labels(data[1]):
        table = _labelled("examples and labels", name, *data)
        data = data[0]
    elif isinstance(data, list) and data and _is_pair(data[0]):
        for number, each in enumerate(data, 1):
            if not _is_pair(each):
                raise InputError(f"expected (example, label), not {each!r:.60}", name, number)
        table = _labelled("pairs", name, *zip(*data, strict=True))
    else:
        table = _examples("a data frame" if _is_frame(data) else "a list", name, data)
    index = data.index if isinstance(getattr(data, "index", 0), Sized) else range(len(table.rows))
    return _with(table, _INDEX, (f"{prefix}{each}" for each in index), "identifier")


def read(table: Table, reading: Reading) -> Table:
    """A copy of the table that `hold` gave, which the caller may change."""
    if reading.label == "root" and table.roles.get(0) == "tree":
        roots = (root_of(row.cells[0]) for row in table.rows)
        return _with(table, "root", roots, "label", is_named=False)
    if table.width == 2:
        advice = '; if each root is a class, give label="root"' * (table.roles.get(0) == "tree")
        raise InputError(f"these examples have no labels; give {_FORMS}{advice}")
    return replace(table)


def _is_frame(data: object) -> bool:
    return isinstance(data, Mapping) or hasattr(data, "columns")


def _is_labels(part: Any) -> bool:
    """Whether the second of two things is the y of (X, y), and no example or pair."""
    if hasattr(part, "shape"):
        return bool(part.shape)
    is_one = isinstance(part, str | bytes | Mapping) or is_nested(part) or _is_pair(part)
    return isinstance(part, Iterable) and not is_one


def _is_pair(each: Any) -> bool:
    return isinstance(each, tuple | list) and len(each) == 2 and not is_nested(each)


def _of_bunch(bunch: Mapping[str, Any]) -> tuple[Any, Any]:
    """One of scikit-learn's data sets, with the names of its features and its classes."""
    examples, labels = bunch["data"], np.asarray(bunch["target"])
    if isinstance(examples, np.ndarray) and "feature_names" in bunch:
        examples = dict(zip(bunch["feature_names"], examples.T, strict=True))
    if "target_names" in bunch and labels.dtype.kind in "iu":
        labels = np.asarray(bunch["target_names"])[labels]
    return examples, labels


def _labelled(format: str, name: Path, examples: Any, labels: Any) -> Table:
    table = _examples(format, name, examples)
    called = getattr(labels, "name", None)
    if _is_frame(labels) and len(columns := _columns(labels)) == 1:
        ((called, labels),) = columns
    if _is_frame(labels):
        raise InputError("y holds one label for each example, and not several columns")
    cells = [_label(each, name, number) for number, each in enumerate(_values(labels), 1)]
    if len(cells) != len(table.rows):
        sizes = counted(len(table.rows), "example"), counted(len(cells), "label")
        raise InputError("X has {}, but y has {}".format(*sizes))
    heading = called if isinstance(called, str) and called else "label"
    return _with(table, heading, cells, "label", is_named=heading == called)


def _label(value: Any, name: Path, number: int) -> str:
    value = _plain(value)
    value = value[0] if isinstance(value, list) and len(value) == 1 else value
    if isinstance(value, list | dict):
        raise InputError(f"a label is one word or number, not {value!r:.60}", name, number)
    return next(cells_of("", value))[1]


def _examples(format: str, name: Path, examples: Any) -> Table:
    kinds: dict[str, Role] = {}
    if _is_frame(examples):
        columns = _columns(examples)
        kinds = {n: "category" for n, c in columns if str(getattr(c, "dtype", "")) == "category"}
    elif hasattr(examples, "tocsr"):
        columns = [("features", _sparse(examples.tocsr(), name))]
    elif isinstance(examples, np.ndarray) and examples.dtype.names:
        columns = [(field, examples[field]) for field in examples.dtype.names]
    elif isinstance(examples, np.ndarray) and examples.ndim == 2 and examples.shape[1] > 1:
        columns = [(f"x {at}", column) for at, column in enumerate(np.asarray(examples).T, 1)]
    else:
        examples = bounded(_values(examples), name)
        heading = _heading(examples[0]) if examples else ""
        columns, kinds = [(heading, examples)], {"text": "text"}
    table = _table(format, name, columns)
    table.types = {at: kinds[each] for at, each in enumerate(table.header) if each in kinds}
    if not _is_frame(examples) and columns[0][0] in _FIXED:
        table.roles = {0: _FIXED[columns[0][0]]}
    return table


def _heading(example: Any) -> str:
    """What to call the column of examples like this one. A dictionary names its own."""
    if isinstance(example, Tree) or is_nested(example):
        return "tree"
    plain = _plain(example)
    if isinstance(plain, dict):
        return ""
    tokens = plain if isinstance(plain, list) else [plain]
    return "text" if all(isinstance(token, str | None) for token in tokens) else "x"


def _columns(frame: Any) -> Columns:
    if hasattr(frame, "items"):
        columns = frame.items()
    else:  # as in Polars and Arrow
        columns = (frame.to_pydict() if hasattr(frame, "to_pydict") else frame.to_dict()).items()
    return [(str(name), column) for name, column in columns]


def _values(column: Any) -> Any:
    """An array where there is one: a frame's own loop would widen float32 and add digits."""
    if isinstance(column, str | bytes) or not isinstance(column, Iterable):
        raise InputError(f"expected a value for each example, not {column!r:.60}")
    return column.to_numpy() if hasattr(column, "to_numpy") else column


def _sparse(matrix: Any, name: Path) -> Iterator[str]:
    """Rows as LIBSVM writes them. One of only zeros must not pass for a missing value."""
    check_cells(matrix.nnz, name)
    matrix = matrix.astype(float)
    matrix.sum_duplicates()
    pairs = list(map("{}:{}".format, (matrix.indices + 1).tolist(), matrix.data.tolist()))
    rows = map(slice, matrix.indptr, matrix.indptr[1:])
    return (" ".join(pairs[row]) or "1:0" for row in rows)


def _table(format: str, name: Path, columns: Columns) -> Table:
    header: list[str] = []
    cells: list[Any] = []
    for heading, column in columns:
        values = _values(column)
        if isinstance(values, np.ndarray) and values.ndim == 1 and values.dtype.kind in "iuf":
            check_count(len(values), name)
            check_cells(len(values) * len(columns), name)
            header.append(heading)
            numbers = values.tolist() if values.itemsize == 8 else values
            cells.append([str(number).removesuffix(".0") for number in numbers])
        else:
            part = from_records(format, name, _records(heading, values, name))
            header += part.header
            cells += (part.column(at) for at in range(len(part.header)))
    if not any(cells):
        raise InputError("there are no examples in it", name)
    if len(set(map(len, cells))) > 1:
        raise InputError("its columns differ in length", name)
    rows = [Row(name, n, row) for n, row in enumerate(zip(*cells, strict=True), 1)]
    unnamed = tuple(at for at, each in enumerate(header) if each.removeprefix("x ").isdecimal())
    return Table(format, rows, header, decimal="point", unnamed=unnamed)


def _records(heading: str, values: Any, name: Path) -> Iterator[tuple[int, dict[str, str]]]:
    for number, value in enumerate(values, 1):
        try:
            plain = _plain(value)
            yield number, {} if plain is None and not heading else dict(cells_of(heading, plain))
        except InputError as error:
            raise InputError(error.cause, name, number) from None
        except (ValueError, RecursionError):
            raise InputError("a text or a list is malformed", name, number) from None


def _plain(value: Any) -> Any:
    """As JSON would hold it, with a tree in brackets."""
    if isinstance(value, str):
        return value
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, Tree) or is_nested(value):
        return str(value if isinstance(value, Tree) else Tree.of(value))
    if type(value).__name__ in ("NAType", "NaTType"):  # pandas' missing values
        return None
    if isinstance(value, float | np.floating):
        return None if value != value else int(value) if _is_whole(value) else value
    if isinstance(value, np.datetime64):
        return None if np.isnat(value) else str(value)
    if hasattr(value, "items"):
        return {str(key): _plain(each) for key, each in value.items()}
    if hasattr(value, "tolist"):
        return _plain(value.tolist())
    if isinstance(value, set | frozenset):
        return sorted(map(str, value))
    if not isinstance(value, int | list | tuple) and str(value) == object.__repr__(value):
        raise InputError(f"a value is a text, a number, a list or a tree, not {value!r:.60}")
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value


def _is_whole(number: Any) -> bool:
    """A column with a missing value has floats, and its 22 should not show as 22.0."""
    return str(number).endswith(".0")


def _with(
    table: Table, heading: str, cells: Iterable[str], role: Role, is_named: bool = True
) -> Table:
    """The table with one more column."""
    rows = zip(table.rows, cells, strict=True)
    return replace(
        table,
        rows=[Row(row.file, row.line, (*row.cells, cell)) for row, cell in rows],
        header=[*table.header, heading],
        roles=table.roles | {table.width: role},
        unnamed=table.unnamed + (table.width,) * (not is_named),
    )
