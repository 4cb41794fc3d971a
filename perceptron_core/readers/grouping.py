"""A table's rows as groups of rival candidates: read the numbers, group, split, then encode."""

import random
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from pathlib import Path

from perceptron_core.errors import InputError
from perceptron_core.examples import Dataset, Label, Labelled
from perceptron_core.groups import Groups
from perceptron_core.readers.columns.rivals import RivalColumns, rival_columns
from perceptron_core.readers.dataset.group_checks import check_groups
from perceptron_core.readers.dataset.holdout import hold_out
from perceptron_core.readers.dataset.missing import missing_marks, usable_rows, where
from perceptron_core.readers.files.corpus import Corpus
from perceptron_core.readers.loading import (
    collector_paused,
    encoder_for,
    example_names,
    read,
    understanding,
)
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.numbers import NO_NUMBER, decimal_mark, read_number
from perceptron_core.readers.tables.table import Row
from perceptron_core.readers.understanding import Understanding
from perceptron_core.shuffling import shuffled
from perceptron_core.trees import Tree
from perceptron_core.wording import counted, quoted

Group = list[int]  # the places of its rows


@collector_paused()
def load_groups(
    paths: Sequence[Path | str] | Corpus, reading: Reading, seed: int = 0
) -> tuple[Groups, Understanding]:
    """Read rival candidates from files. `seed` draws the subset and the holdout."""
    corpus = read(paths, reading)
    table, columns = corpus.table, rival_columns(corpus)
    notes = [*table.notes, *columns.features.notes]
    marks = {c: missing_marks(table, c, role) for c, role in columns.features.used.items()}
    data, test = (_usable(rows, corpus, columns, notes) for rows in (table.rows, corpus.test))
    groups = _grouped(data, columns.group)
    if reading.subset and reading.subset < len(groups):
        notes.append(f"a subset of {reading.subset:,} of the {len(groups):,} groups is used")
        drawn = shuffled(groups, random.Random(f"subset {seed}"))[: reading.subset]
        data = [data[at] for at in sorted(at for group in drawn for at in group)]
        groups = _grouped(data, columns.group)

    rows = [*data, *test]
    qualities, priors = _numbers(rows, corpus, columns)
    tests = [[len(data) + at for at in group] for group in _grouped(test, columns.group)]
    for group in *groups, *tests:
        group.sort(key=lambda at: -priors[at])
    encoder = encoder_for(corpus, columns.features.used, marks, rows, len(data))
    # Two lists of parses are of one sentence if they have the same words.
    keys = [key.words if isinstance(key, Tree) else key for key in encoder.keys]
    if tests:
        groups = _unseen(groups, tests, keys, [row.cells[columns.group] for row in rows], notes)
        if not groups:
            raise InputError("every training group is among the tests too", data[0].file)
    elif reading.holdout:
        groups, tests = _held_out(groups, keys, qualities, reading.holdout, seed)
        notes += ["there are too few different groups to hold any out"] * (not tests)
    prior = None if columns.prior is None else table.name(columns.prior)
    notes += check_groups(groups, tests, rows, qualities, priors, table.name(corpus.label), prior)

    order = [at for group in (*groups, *tests) for at in group]
    train = order[: sum(map(len, groups))]
    dataset, items = encoder.fit(
        Dataset(corpus.name, "vector", "best", "worse", (), ()), train, notes
    )
    names, examples = example_names(corpus), list[Labelled]()
    for group in *groups, *tests:
        top = max(qualities[at] for at in group)
        for at in group:
            label: Label = 1 if qualities[at] == top else -1
            examples.append(Labelled(items[at], label, names[id(rows[at])], encoder.written[at]))
    ends = accumulate(map(len, (*groups, *tests)), initial=0)
    found = Groups(
        dataset=replace(
            dataset, train=tuple(examples[: len(train)]), test=tuple(examples[len(train) :])
        ),
        members=[range(*each) for each in pairwise(ends)],
        qualities=[qualities[at] for at in order],
        priors=[priors[at] for at in order],
        quality=table.given_name(corpus.label) or "quality",
        prior=None if columns.prior is None else table.given_name(columns.prior) or "prior",
    )
    understood = understanding(corpus, columns.features, dataset, [rows[at] for at in order], notes)
    return found, replace(understood, group=table.name(columns.group), prior=prior)


def _usable(rows: list[Row], corpus: Corpus, columns: RivalColumns, notes: list[str]) -> list[Row]:
    """A missing group is an error, and a missing quality or prior drops its row."""
    table, used = corpus.table, columns.features.used
    for row in rows:
        if not row.cells[columns.group]:
            name = quoted(table.name(columns.group))
            raise row.error(f"this row has no {name}; every candidate must name its group")
    for column in columns.numbers:
        kept = [row for row in rows if row.cells[column] not in NO_NUMBER]
        if lost := [row for row in rows if row.cells[column] in NO_NUMBER]:
            name = quoted(table.name(column))
            if not kept:
                raise lost[0].error(f"this row has no {name}, and nor has any other")
            notes.append(f"{counted(len(lost), 'row')} with no {name} left out ({where(lost)})")
        rows = kept
    marks = {column: missing_marks(table, column, role) for column, role in used.items()}
    return usable_rows(
        rows, corpus.label, {**marks, corpus.label: NO_NUMBER}, corpus.reading, notes
    )


def _grouped(rows: Sequence[Row], column: int) -> list[Group]:
    """Each file may count its groups from 1, so a name holds only within its file."""
    groups: dict[Hashable, Group] = defaultdict(list)
    for at, row in enumerate(rows):
        groups[row.file, row.cells[column]].append(at)
    return list(groups.values())


def _numbers(
    rows: list[Row], corpus: Corpus, columns: RivalColumns
) -> tuple[list[float], list[float]]:
    table = corpus.table
    decimal = decimal_mark(rows, columns.numbers, corpus.reading.decimal, table.decimal)
    found = []
    for column, role in zip(columns.numbers, ("quality", "prior"), strict=False):
        place, advice = quoted(table.name(column)), f"; a candidate's {role} must be one"
        found.append([read_number(row, row.cells[column], place, decimal, advice) for row in rows])
    return found[0], found[1] if found[1:] else [0.0] * len(rows)


def _unseen(
    groups: list[Group],
    tests: list[Group],
    keys: Sequence[Hashable],
    names: Sequence[str],
    notes: list[str],
) -> list[Group]:
    """Drop the groups that a test repeats: with all its candidates, or its name and any one."""
    whole = {frozenset(keys[at] for at in group) for group in tests}
    named = {(names[at], keys[at]) for group in tests for at in group}
    kept = [
        group
        for group in groups
        if frozenset(keys[at] for at in group) not in whole
        and named.isdisjoint((names[at], keys[at]) for at in group)
    ]
    if lost := len(groups) - len(kept):
        notes.append(f"{counted(lost, 'training group')} also found among the tests, and left out")
    if both := {names[group[0]] for group in kept} & {name for name, _ in named}:
        notes.append(
            f"{counted(len(both), 'name')} of a training group used for a test group too, "
            "with other candidates; they are taken to be different groups"
        )
    return kept


def _held_out(
    groups: list[Group], keys: Sequence[Hashable], qualities: list[float], share: float, seed: int
) -> tuple[list[Group], list[Group]]:
    """Equal groups go to one side. Those with differing qualities are split as a class would be."""
    teach: list[Label] = [1 if len({qualities[at] for at in g}) > 1 else -1 for g in groups]
    held = hold_out(teach, [frozenset(keys[at] for at in group) for group in groups], share, seed)
    return [g for n, g in enumerate(groups) if n not in held], [groups[n] for n in sorted(held)]
