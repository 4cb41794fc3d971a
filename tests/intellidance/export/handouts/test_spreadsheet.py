import random

import numpy as np
import openpyxl
import pytest

from intellidance.explain.run import Run
from intellidance.export.spreadsheet import write_spreadsheet
from intellidance.export.staged import staged
from perceptron_core.examples import Dataset, Labelled
from perceptron_core.learners.options import Learning
from perceptron_core.run import learn
from perceptron_core.trace.events import Predict
from perceptron_core.trace.record import Trace

FIRST, TIES = 9, "B5"


def training(timeline, trace):
    return [trace.examples[example] for example in staged(timeline, Run(trace))[0]]


def assert_matches_the_core(path, timeline, trace, labels, ties):
    """The core learns afresh from the staged examples alone."""
    train = training(timeline, trace)
    labelled = tuple(Labelled(e.item, y, e.name) for e, y in zip(train, labels, strict=True))
    dataset = Dataset("staged", trace.start.kind, "+", "-", labelled, (), trace.start.tokens)
    run = Trace(learn(dataset, Learning(kernel=trace.start.kernel, order="file", ties=ties)))
    rows = list(openpyxl.load_workbook(path, data_only=True).active.values)
    steps = [row for row in rows if row[4] in ("mistake", "right")]
    assert len(steps) == 10 * len(train)
    for turn, row in zip(run.all(Predict), steps, strict=False):
        assert row[2] == pytest.approx(turn.score, abs=1e-9)
        assert (row[3], row[4] == "mistake") == (turn.guess, turn.step in run.marks)
    for index, row in enumerate(rows[FIRST - 1 :][: len(train)]):
        assert row[4] == run.weights.get(index, 0) * labels[index]
        assert row[2] == pytest.approx(run.scores[index].score, abs=1e-9)


@pytest.mark.parametrize("kind", ["dances", "letters", "xyz"])
def test_the_stored_results_are_the_cores(staged_lesson, tmp_path, kind):
    timeline, trace = staged_lesson(kind)
    write_spreadsheet(timeline, trace, tmp_path / "p.xlsx")
    labels = [example.label for example in training(timeline, trace)]
    assert_matches_the_core(tmp_path / "p.xlsx", timeline, trace, labels, "negative")


def test_dancers_go_by_their_examples_as_written(staged_lesson, tmp_path):
    timeline, trace = staged_lesson("prose")
    write_spreadsheet(timeline, trace, tmp_path / "p.xlsx")
    rows = list(openpyxl.load_workbook(tmp_path / "p.xlsx").active.values)[FIRST - 1 :]
    for number, (row, example) in enumerate(zip(rows, training(timeline, trace), strict=False), 1):
        text = trace.written(example.id).text
        assert (row[0], row[-1]) == (f"{number}. {text}", text)


def test_users_text_is_never_a_formula(staged_lesson, tmp_path):
    timeline, trace = staged_lesson("code", title="=HYPERLINK(1)", tokens="exact")
    write_spreadsheet(timeline, trace, tmp_path / "p.xlsx")
    cells = [c for row in openpyxl.load_workbook(tmp_path / "p.xlsx").active for c in row]
    for text in ("=HYPERLINK(1)", "=1+1", "=2+2"):
        assert {cell.data_type for cell in cells if text in str(cell.value)} == {"s"}


@pytest.mark.slow
def test_recalculated_with_other_labels_it_matches_the_core(staged_lesson, tmp_path, libreoffice):
    chance, cases = random.Random(0), {}
    for kind in ("dances", "letters", "xyz", "single"):  # "single" shares nothing: all ties
        timeline, trace = staged_lesson(kind)
        write_spreadsheet(timeline, trace, tmp_path / "p.xlsx")
        for ties in ("negative", "mistake"):
            book = openpyxl.load_workbook(tmp_path / "p.xlsx")  # which drops the stored results
            labels = np.resize([1, -1], len(training(timeline, trace))).tolist()
            chance.shuffle(labels)
            book.active[TIES] = ties
            for row, label in enumerate(labels, FIRST):
                book.active.cell(row, 2, label)
            book.save(path := tmp_path / f"{kind}-{ties}.xlsx")
            cases[path] = timeline, trace, labels, ties
    for path, case in zip(libreoffice(list(cases), "xlsx"), cases.values(), strict=True):
        assert_matches_the_core(path, *case)
