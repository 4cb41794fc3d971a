"""Several files as one table, with a label for each row from its column or from its file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from perceptron_core.errors import InputError
from perceptron_core.readers import memory
from perceptron_core.readers.columns.labels import classes_in, likely_label, one_of, stated_label
from perceptron_core.readers.files.archives import files_in, unpacked_name
from perceptron_core.readers.files.filenames import class_of_test_file, file_classes
from perceptron_core.readers.files.folders import FOLDERS, read_folders
from perceptron_core.readers.files.source import Source
from perceptron_core.readers.formats.detection import read_table
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.table import Row, Table, bounded
from perceptron_core.readers.tables.vocabulary import QUALITIES
from perceptron_core.wording import counted, listed, quoted


@dataclass(frozen=True)
class Corpus:
    name: str
    table: Table  # the rows of the training files
    test: list[Row]
    label: int
    label_name: str
    reading: Reading  # where `positive` or `negative` named a file, it now names that file's class


def read_corpus(paths: Sequence[Path], reading: Reading) -> Corpus:
    if len({path.resolve() for path in paths}) < len(paths):
        raise InputError("a file is named twice")
    tables = [_read(path, reading, alone=len(paths) == 1) for path in paths]
    is_open = reading.label is None and not reading.is_grouped
    if len(paths) > 1 and is_open and any(map(_may_be_plain_lines, tables)):
        return read_corpus(paths, replace(reading, label="file"))
    # A test file may be too short to show whether it has a header.
    alike = reading if tables[0].header else replace(reading, header="no")
    tests = [_read(path, alike, alone=False) for path in reading.test]
    if reading.label == "file" and tables[0].format == FOLDERS:
        reading = replace(reading, label=None)  # each folder is a class already
    table = _joined(tables, tables[0])
    test = _joined(tests, table).rows
    bounded([*table.rows, *test], paths[0])
    table.notes = [
        f"{path.name}: {note}"
        for path, part in zip((*paths, *reading.test), (*tables, *tests), strict=True)
        for note in part.notes
    ]
    if reading.is_grouped:
        label: int | None = _quality(table, reading)
    elif len(paths) == 1:
        label = _label_of_one(table, reading)
    else:
        label = _label_of_many(table, tables, reading)
    if label is None:
        return _labelled_by_file(paths, table, test, reading)
    name = file_classes(paths)[0] or unpacked_name(paths[0]).stem
    name = "our data" if paths[0] in reading.held else name
    return Corpus(name, table, test, label, table.name(label), reading)


def _read(path: Path, reading: Reading, alone: bool) -> Table:
    if path in reading.held:
        return memory.read(reading.held[path], reading)
    files = files_in(path)
    if len(files) > 1 or (path.is_dir() and not alone):
        return read_folders(path, files, reading, alone)
    ((file, data),) = files.items()
    return read_table(Source(file if path.is_dir() else path, reading.encoding, data), reading)


def _labelled_by_file(
    paths: Sequence[Path], table: Table, test: list[Row], reading: Reading
) -> Corpus:
    shared, classes = file_classes(paths)
    of_file = {path: class_of_test_file(path, classes) for path in reading.test}
    of_file |= zip(paths, classes, strict=True)

    def labelled(rows: list[Row]) -> list[Row]:
        return [row._replace(cells=[*row.cells, of_file[row.file]]) for row in rows]

    def class_named(name: str | None) -> str | None:
        return next(
            (of_file[p] for p in paths if name in (str(p), p.name, unpacked_name(p).stem)), name
        )

    sides = replace(
        reading, positive=class_named(reading.positive), negative=class_named(reading.negative)
    )
    whole = replace(
        table,
        rows=labelled(table.rows),
        header=table.header and [*table.header, "file"],
        unnamed=(table.width,),
    )
    return Corpus(
        shared or " and ".join(classes[:3]), whole, labelled(test), table.width, "the file", sides
    )


def _may_be_plain_lines(table: Table) -> bool:
    """Whether one of several files is plain lines, or has only first words for labels."""
    return table.format == "lines" or (table.format == "labelled lines" and not table.roles)


def _quality(table: Table, reading: Reading) -> int:
    """The quality's column, by name only. By place or values, a prior or a rank might be taken."""
    if reading.label:
        return table.find(reading.label)
    table.find(reading.group or "")  # report a mistyped --group first
    names = [name.casefold() for name in table.header]
    stated = [column for column, role in table.roles.items() if role == "label"]
    if found := stated or [at for at, name in enumerate(names) if name in QUALITIES]:
        return found[0]
    columns = listed(map(table.name, range(table.width)))
    cause = f"name the column that holds each candidate's quality with --label: {columns}"
    raise InputError(cause, table.rows[0].file)


def _label_of_one(table: Table, reading: Reading) -> int:
    if reading.label:
        return table.find(reading.label)
    if (label := stated_label(table, reading)) is not None:
        return label
    if likely := likely_label(table, reading):
        return one_of(table, likely)
    cause = f"found no labels in these {counted(len(table.rows), 'example')} ({table.format}); "
    if table.width == 1:
        cause += "put a label and a tab before each, or give one file for each class"
        if table.roles.get(0) == "tree":
            cause += "; if each tree's root is its class, give --label root"
    elif table.roles:
        cause += "give one file for each class, or name the field that holds it with --label"
    else:
        columns = listed(map(table.name, range(table.width)))
        cause = f"cannot tell which column holds the class; name it with --label: {columns}"
    raise InputError(cause, table.rows[0].file)


def _label_of_many(table: Table, parts: list[Table], reading: Reading) -> int | None:
    """None where each file is a class."""
    if reading.label:
        return None if reading.label == "file" else table.find(reading.label)
    label = stated_label(table, reading)
    if label is not None and len(classes_in(table, label)) > 1:
        return label
    likely = [c for c in likely_label(table, reading) if len(classes_in(table, c)) > 1]
    if not likely or table.roles:
        return None
    label_and_text = table.width == 2 and not table.header
    for label in likely:
        if label_and_text or all(len(classes_in(part, label)) == 1 for part in parts):
            return label
    raise InputError(
        f"the class may be in {' or '.join(quoted(table.name(c)) for c in likely)}, or each file "
        f"may be a class; say which with {''.join(f'--label {c + 1} or ' for c in likely)}"
        "--label file"
    )


def _joined(tables: list[Table], model: Table) -> Table:
    """The rows of all, with their cells in the order of the model's columns."""
    rows: list[Row] = []
    for table in tables:
        if not (table.header and model.header) or list(table.header) == list(model.header):
            if table.width != model.width:
                raise table.rows[0].error(
                    f"it has {counted(table.width, 'column')} ({table.format}) where "
                    f"{model.rows[0].file.name} has {model.width} ({model.format})"
                )
            rows += (row for row in table.rows if row.cells != model.header)
            continue
        places = {name.casefold(): column for column, name in enumerate(table.header)}
        order = [places.get(name.casefold()) for name in model.header]
        if table.width == model.width and set(order) == {None} and (table.roles or model.roles):
            order = list(range(model.width))
        for column, place in enumerate(order):
            if place is None and model.roles.get(column) != "remark":
                lacking = f"it lacks the column {quoted(model.name(column))}"
                raise table.rows[0].error(f"{lacking} of {model.rows[0].file.name}")
        for row in table.rows:
            rows.append(row._replace(cells=["" if at is None else row.cells[at] for at in order]))
    return replace(model, rows=rows)
