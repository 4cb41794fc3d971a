"""Files to a dataset: read, choose the columns and the classes, split, then encode."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from perceptron_core.errors import InputError
from perceptron_core.examples import Dataset, Item, Labelled
from perceptron_core.readers.classes import choose_classes
from perceptron_core.readers.columns import Columns, choose_columns
from perceptron_core.readers.files import Corpus, read_corpus
from perceptron_core.readers.holdout import hold_out, subset
from perceptron_core.readers.items import choose_tokens, read_tree, tokenize
from perceptron_core.readers.leaks import telltales, without_label
from perceptron_core.readers.missing import complete_rows
from perceptron_core.readers.options import Reading
from perceptron_core.readers.table import Row
from perceptron_core.readers.understanding import Understanding, repeats
from perceptron_core.readers.vectors import from_columns, from_pairs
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
    dataset, items = _encoded(blank, corpus, columns, rows, len(train), notes)
    examples = tuple(
        Labelled(item, signs[row.cells[label]], names[id(row)])
        for item, row in zip(items, rows, strict=True)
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
) -> tuple[Dataset, Sequence[Item]]:
    """The dataset with its kind, and an item for each row."""
    reading = corpus.reading
    column, role = next(iter(columns.used.items()))
    if role == "tree":
        dataset, items = replace(dataset, kind="tree"), _each(rows, column, read_tree)
    elif role == "text":
        tokens = choose_tokens([row.cells[column] for row in rows[:train]], reading.tokens)
        dataset = replace(dataset, kind="sequence", tokens=tokens)
        items = _each(rows, column, lambda text: tokenize(" ".join(text.split()), tokens))
    else:
        vectors = (
            from_pairs(rows, column, train, reading)
            if role == "sparse"
            else from_columns(corpus.table, columns.used, rows, train, reading)
        )
        notes += vectors.notes
        return replace(dataset, features=vectors.features), vectors.items
    items, leaks = without_label(items, [row.cells[corpus.label] for row in rows])
    notes += leaks
    return dataset, items


def _each(rows: list[Row], column: int, read: Callable[[str], Item]) -> list[Item]:
    items = []
    for row in rows:
        try:
            items.append(read(row.cells[column]))
        except InputError as error:
            raise row.error(error.cause) from None
    return items
