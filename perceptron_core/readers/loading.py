"""Files to a dataset: read, choose the columns and the classes, split, then encode."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from perceptron_core.errors import InputError
from perceptron_core.examples import Cells, Dataset, Item, Labelled
from perceptron_core.readers.columns.classes import choose_classes
from perceptron_core.readers.columns.selection import Columns, choose_columns
from perceptron_core.readers.dataset.holdout import hold_out, subset
from perceptron_core.readers.dataset.items import choose_tokens, read_tokens, read_tree
from perceptron_core.readers.dataset.leaks import (
    telltales,
    texts_without_label,
    trees_without_label,
)
from perceptron_core.readers.dataset.missing import complete_rows
from perceptron_core.readers.dataset.vectors import from_columns, from_pairs
from perceptron_core.readers.files.corpus import Corpus, read_corpus
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.table import Row, T
from perceptron_core.readers.understanding import Understanding, repeats
from perceptron_core.wording import counted

_DEFAULTS = Reading()


def load(
    paths: Sequence[Path | str], reading: Reading = _DEFAULTS, seed: int = 0
) -> tuple[Dataset, Understanding]:
    """Read labelled examples from files of any known format. `seed` draws the holdout."""
    if not paths:
        raise InputError("there is no data file to read")
    corpus = read_corpus([Path(path) for path in paths], reading)
    table, label, reading = corpus.table, corpus.label, corpus.reading
    columns = choose_columns(table, label, reading)
    notes = list(table.notes)
    train, test = (complete_rows(rows, label, columns, notes) for rows in (table.rows, corpus.test))
    classes = choose_classes(train, test, label, f"label from {corpus.label_name}", reading)
    notes += classes.notes
    signs = {typed: sign for typed, sign in classes.signs.items() if sign}
    if others := sum(row.cells[label] not in signs for row in (*train, *test)):
        notes.append(f"{counted(others, 'example')} of other classes left out")
    train, test = ([row for row in rows if row.cells[label] in signs] for rows in (train, test))
    names = _names(corpus, columns.identifier)
    if reading.subset and reading.subset < len(train):
        notes.append(f"a subset of {reading.subset:,} of the {len(train):,} examples is used")
        kept = subset([signs[row.cells[label]] for row in train], reading.subset, seed)
        train = [train[at] for at in kept]
    notes += telltales(table, columns.used, train, [signs[row.cells[label]] for row in train])
    if not reading.test:
        held = hold_out([signs[row.cells[label]] for row in train], reading.holdout, seed)
        test = [row for at, row in enumerate(train) if at in held]
        train = [row for at, row in enumerate(train) if at not in held]
    rows = [*train, *test]
    blank = Dataset(corpus.name, "vector", classes.positive, classes.negative, (), ())
    blank = replace(blank, label_column=table.given_name(label))
    dataset, items, written = _encoded(blank, corpus, columns, rows, len(train), notes)
    examples = tuple(
        Labelled(item, signs[row.cells[label]], names[id(row)], text)
        for item, text, row in zip(items, written, rows, strict=True)
    )
    dataset = replace(dataset, train=examples[: len(train)], test=examples[len(train) :])
    return dataset, Understanding(
        format=table.format,
        label=corpus.label_name,
        classes=classes.names,
        used=tuple(map(table.name, columns.used)),
        ignored=tuple((table.name(column), why) for column, why in columns.ignored.items()),
        scaled=reading.scale == "standard"
        and bool(dataset.features)
        and set(columns.used.values()) != {"category"},
        notes=(*notes, *repeats(dataset)),
        places=tuple((row.file, row.line) for row in rows),
    )


def _names(corpus: Corpus, identifier: int | None) -> dict[int, str]:
    """Each row's identifier, else its rank, which titles and blank lines do not change."""
    names = {}
    for word, rows in ("example", corpus.table.rows), ("test example", corpus.test):
        for rank, row in enumerate(rows, 1):
            names[id(row)] = (identifier is not None and row.cells[identifier]) or f"{word} {rank}"
    return names


def _encoded(
    dataset: Dataset,
    corpus: Corpus,
    columns: Columns,
    rows: list[Row],
    train: int,
    notes: list[str],
) -> tuple[Dataset, Sequence[Item], Sequence[str | Cells | None]]:
    """The dataset with its kind; each row's item; and each row as written."""
    reading = corpus.reading
    column, role = next(iter(columns.used.items()))
    labels = [row.cells[corpus.label] for row in rows]
    cells = [row.cells[column] for row in rows]
    if role == "tree":
        trees = trees_without_label(_each(rows, cells, read_tree), labels, notes)
        return replace(dataset, kind="tree"), trees, [None] * len(rows)
    if role == "text":
        texts = texts_without_label([" ".join(cell.split()) for cell in cells], labels, notes)
        tokens, padded = choose_tokens(texts[:train], reading.tokens)
        items = _each(rows, texts, lambda text: read_tokens(text, tokens, padded))
        return replace(dataset, kind="sequence", tokens=tokens, padded=padded), items, texts
    vectors = (
        from_pairs(rows, column, train, reading)
        if role == "sparse"
        else from_columns(corpus.table, columns.used, rows, train, reading)
    )
    notes += vectors.notes
    dataset = replace(dataset, features=vectors.features, columns=vectors.columns)
    return dataset, vectors.items, vectors.written


def _each(rows: list[Row], cells: list[str], read: Callable[[str], T]) -> list[T]:
    items = []
    for row, cell in zip(rows, cells, strict=True):
        try:
            items.append(read(cell))
        except InputError as error:
            raise row.error(error.cause) from None
    return items
