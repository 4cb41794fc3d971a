"""Several files as one table, with a label for each row from its column or from its file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from perceptron_core.errors import InputError
from perceptron_core.readers.detection import read_table
from perceptron_core.readers.labels import classes_in, likely_label, stated_label
from perceptron_core.readers.options import Reading
from perceptron_core.readers.table import Row, Table, bounded
from perceptron_core.wording import counted, listed, quoted


@dataclass(frozen=True)
class Corpus:
    name: str
    table: Table  # the rows of the training files
    test: list[Row]
    label: int
    reading: Reading  # with a class that was asked for by its file's name under its own


def read_corpus(paths: Sequence[Path], reading: Reading) -> Corpus:
    if len({path.resolve() for path in paths}) < len(paths):
        raise InputError("a file is named twice")
    tables = [read_table(path, reading) for path in paths]
    if len(paths) > 1 and reading.label is None and any(map(_is_guesswork, tables)):
        return read_corpus(paths, replace(reading, label="file"))
    table = _joined(tables, tables[0])
    tests = [read_table(path, reading) for path in reading.test]
    test = _joined(tests, table).rows if tests else []
    table.notes = [
        f"{other.rows[0].file.name}: {note}" for other in (*tables, *tests) for note in other.notes
    ]
    bounded([*table.rows, *test], paths[0])
    shared, classes = _file_classes(paths)
    label = _label_column(table, tables, reading)
    if label is not None:
        return Corpus(shared or paths[0].stem, table, test, label, reading)
    of_file = dict(zip(paths, classes, strict=True))
    of_file |= {path: _test_class(path, classes) for path in reading.test}
    label = table.width
    table.header = [*map(table.name, range(label)), "the file"] if table.header else ()
    table.roles = table.roles | {label: "label"}
    table.rows, test = (
        [row._replace(cells=[*row.cells, of_file[row.file]]) for row in rows]
        for rows in (table.rows, test)
    )
    alias = {key: of_file[path] for path in paths for key in (str(path), path.name, path.stem)}
    positive, negative = (
        side and alias.get(side, side) for side in (reading.positive, reading.negative)
    )
    reading = replace(reading, label="file", positive=positive, negative=negative)
    return Corpus(shared or " and ".join(classes[:3]), table, test, label, reading)


def _is_guesswork(table: Table) -> bool:
    """Whether one of several files is plain lines, or has only first words for labels."""
    return table.format == "lines" or (table.format == "labelled lines" and not table.roles)


def _label_column(table: Table, parts: list[Table], reading: Reading) -> int | None:
    """None where each file is a class."""
    file = table.rows[0].file
    if reading.label == "file" and len(parts) > 1:
        return None
    if reading.label:
        return table.find(reading.label)
    stated = stated_label(table)
    label = likely_label(table, reading) if stated is None else stated
    if len(parts) == 1:
        if label is not None:
            return label
        if table.width == 1 or table.roles:
            raise InputError(
                f"found no labels in these {counted(len(table.rows), 'example')} "
                f"({table.format}); put a label and a tab before each, "
                "or give one file for each class"
                if table.width == 1
                else f"found no labels in it ({table.format}); give one file for each class, "
                "or name the field that holds the class with --label",
                file,
            )
        columns = listed(map(table.name, range(table.width)))
        raise InputError(
            f"cannot tell which column holds the class; name it with --label: {columns}", file
        )
    if label is None or (stated is None and (table.roles or len(classes_in(table, label)) < 2)):
        return None
    if stated is None and any(len(classes_in(part, label)) > 1 for part in parts):
        raise InputError(
            f"the class may be in {quoted(table.name(label))}, or each file may be a class; "
            f"say which with --label {label + 1} or --label file"
        )
    return label


def _joined(tables: list[Table], model: Table) -> Table:
    """The rows of all, with their cells in the order of the model's columns."""
    rows = []
    for table in tables:
        if not (table.header and model.header) or list(table.header) == list(model.header):
            if table.width != model.width:
                raise table.rows[0].error(
                    f"it has {counted(table.width, 'column')} ({table.format}) where "
                    f"{model.rows[0].file.name} has {model.width} ({model.format})"
                )
            rows += table.rows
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


def _words(name: str) -> list[str]:
    return re.findall(r"[^\s_.-]+", name)


def _file_classes(paths: Sequence[Path]) -> tuple[str, list[str]]:
    """What the names share, and what sets each apart: amp_pos and amp_neg, or a/x and b/x."""
    if len(paths) == 1:
        return paths[0].stem, [paths[0].stem]
    for names in (
        [path.stem for path in paths],
        [path.name for path in paths],
        [path.resolve().parent.name for path in paths],
    ):
        words = [_words(name) for name in names]
        shared = [word for word in words[0] if all(word in others for others in words)]
        own = [" ".join(word for word in each if word not in shared) for each in words]
        own = [mine or name for mine, name in zip(own, names, strict=True)]
        if len(set(own)) == len(paths):
            return " ".join(shared), own
    return "", [str(path) for path in paths]


def _test_class(path: Path, classes: list[str]) -> str:
    for name in path.name, path.resolve().parent.name:
        matches = [c for c in classes if set(_words(c)) <= set(_words(name))]
        matches = [c for c in matches if len(_words(c)) == max(len(_words(m)) for m in matches)]
        if len(matches) == 1:
            return matches[0]
    raise InputError(f"each file is a class, so its name must hold one of {listed(classes)}", path)
