"""Files to a dataset: read, choose the columns and the classes, split, then encode."""

import gc
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from perceptron_core.errors import InputError
from perceptron_core.examples import Dataset, Labelled
from perceptron_core.readers.columns.classes import choose_classes
from perceptron_core.readers.columns.selection import Selection, choose_columns
from perceptron_core.readers.dataset.encoder import Encoder
from perceptron_core.readers.dataset.holdout import hold_out, subset
from perceptron_core.readers.dataset.leaks import leaking_columns
from perceptron_core.readers.dataset.missing import missing_marks, usable_rows
from perceptron_core.readers.dataset.sparse import PairVectors
from perceptron_core.readers.dataset.structures import Texts, Trees
from perceptron_core.readers.dataset.vectors import TableVectors
from perceptron_core.readers.entries import Entry, Needed, Needs, words_of
from perceptron_core.readers.files.corpus import Corpus, read_corpus
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.table import Role, Row
from perceptron_core.readers.understanding import Understanding, repeats
from perceptron_core.wording import counted

_DEFAULTS = Reading()


@contextmanager
def collector_paused() -> Iterator[None]:
    """Cells hold no cycles, and garbage collection would take a third of the time of reading."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


@collector_paused()
def read(paths: Sequence[Path | str] | Corpus, reading: Reading) -> Corpus:
    """The files as one table, unless they have been read already."""
    if isinstance(paths, Corpus):
        return paths
    if not paths:
        raise InputError("there is no data file to read")
    return read_corpus([Path(path) for path in paths], reading)


@collector_paused()
def load(
    paths: Sequence[Path | str] | Corpus,
    reading: Reading = _DEFAULTS,
    seed: int = 0,
    needs: Needs | None = None,
) -> tuple[Dataset, Understanding]:
    """Read labelled examples from files of any known format.

    `seed` draws the subset and the holdout. `needs` names examples that those must leave alone.
    """
    if reading.is_grouped:
        raise InputError("with --group the rows are rival candidates, and have no classes")
    corpus = read(paths, reading)
    table, label, reading = corpus.table, corpus.label, corpus.reading
    columns = choose_columns(table, label, reading)
    notes = [*table.notes, *columns.notes]
    roles: dict[int, Role] = {**columns.used, label: "label"}
    marks = {column: missing_marks(table, column, role) for column, role in roles.items()}
    data, test = (usable_rows(r, label, marks, reading, notes) for r in (table.rows, corpus.test))

    classes = choose_classes(data, test, label, f"label from {corpus.label_name}", reading)
    notes += classes.notes
    signs = {typed: sign for typed, sign in classes.signs.items() if sign}
    if others := sum(row.cells[label] not in signs for row in (*data, *test)):
        notes.append(f"{counted(others, 'example')} of other classes left out")
    data, test = ([row for row in rows if row.cells[label] in signs] for rows in (data, test))
    names = example_names(corpus)
    needed = needs(_entries([*data, *test], names, columns)) if needs else Needed()

    def places(wanted: Collection[str]) -> set[int]:
        return {at for at, row in enumerate(data if wanted else ()) if names[id(row)] in wanted}

    if reading.subset and reading.subset < len(data):
        kept = subset(
            [signs[r.cells[label]] for r in data], reading.subset, seed, places(needed.kept)
        )
        notes.append(f"a subset of {len(kept):,} of the {len(data):,} examples is used")
        data = [data[at] for at in kept]

    rows = [*data, *test]
    labels = [signs[row.cells[label]] for row in rows]
    encoder = encoder_for(corpus, columns.used, marks, rows, len(data))
    if isinstance(encoder, TableVectors) and len(columns.used) > 1:
        notes += leaking_columns(encoder.columns, labels)
    share = 0 if reading.test else reading.holdout
    held = hold_out(labels, encoder.keys, share, seed) if share else set()
    if turns := {encoder.keys[at] for at in places(needed.trained) & held}:
        held -= (moved := {at for at in held if encoder.keys[at] in turns})
        notes.append(f"{counted(len(moved), 'example')} moved from test to training, for `steps`")
    train = [at for at in range(len(data)) if at not in held]
    blank = Dataset(corpus.name, "vector", classes.positive, classes.negative, (), ())
    dataset, items = encoder.fit(replace(blank, label_column=table.given_name(label)), train, notes)
    if isinstance(encoder, TableVectors) and encoder.gaps:
        # Filling in may have made a test example equal to a training one.
        seen = {items[at] for at in train}
        train = [at for at in range(len(data)) if at not in held or items[at] in seen]
    if share and len(train) == len(data):
        notes.append("there are too few different examples to hold any out")

    order = [*train, *sorted(set(range(len(rows))).difference(train))]
    examples = tuple(
        Labelled(items[at], labels[at], names[id(rows[at])], encoder.written[at]) for at in order
    )
    dataset = replace(dataset, train=examples[: len(train)], test=examples[len(train) :])
    notes += repeats(dataset)
    understood = understanding(corpus, columns, dataset, [rows[at] for at in order], notes)
    return dataset, replace(understood, classes=classes.names)


def understanding(
    corpus: Corpus, columns: Selection, dataset: Dataset, rows: Sequence[Row], notes: Sequence[str]
) -> Understanding:
    """`rows` are in the order of the dataset's examples."""
    table, has_numbers = corpus.table, any(each.kind == "number" for each in dataset.columns)
    return Understanding(
        format=table.format,
        label=corpus.label_name,
        classes=(),
        used=tuple(map(table.name, columns.used)),
        ignored=tuple((table.name(column), why) for column, why in columns.ignored.items()),
        scaled=corpus.reading.scale == "standard" and has_numbers,
        notes=tuple(notes),
        places=tuple((row.file, row.line) for row in rows),
        identifiers=tuple(tuple(row.cells[c] for c in columns.identifiers) for row in rows),
    )


def example_names(corpus: Corpus) -> dict[int, str]:
    """By `id(row)`. A name is the row's rank, which titles and blank lines do not change."""
    sides = ("example", corpus.table.rows), ("test example", corpus.test)
    return {id(row): f"{word} {n}" for word, rows in sides for n, row in enumerate(rows, 1)}


def _entries(rows: Sequence[Row], names: dict[int, str], columns: Selection) -> list[Entry]:
    column, role = next(iter(columns.used.items()))

    def entry(row: Row) -> Entry:
        cell, called = row.cells[column], tuple(row.cells[c] for c in columns.identifiers)
        text = words_of(cell) if role == "tree" else cell if role == "text" else ""
        return Entry(names[id(row)], text, (row.file, row.line), called)

    return list(map(entry, rows))


def encoder_for(
    corpus: Corpus,
    used: dict[int, Role],
    marks: dict[int, frozenset[str]],
    rows: list[Row],
    data: int,
) -> Encoder:
    """The first `data` of the rows are not from test files."""
    table = corpus.table if rows == corpus.table.rows else replace(corpus.table, rows=rows)
    column, role = next(iter(used.items()))
    if role == "tree":
        return Trees(table, column, corpus.label)
    if role == "text":
        return Texts(table, column, corpus.label, data, corpus.reading)
    if role == "sparse":
        return PairVectors(rows, column, corpus.reading)
    return TableVectors(table, used, marks, corpus.reading)
