"""Examples as their owners wrote them, from real files."""

import pytest

from perceptron_core import Learning, learn
from perceptron_core.readers import Reading, load
from perceptron_core.trace.events import Written
from perceptron_core.trace.record import Trace
from perceptron_core.verify import verify

ROWS = "mass,colour,kind\n1250,red,a\n3.5e2,Red,b\n900,blue,a\n410,red,b\n"


@pytest.fixture
def events(tmp_path):
    def run(text, name="data.csv", **reading):
        (tmp_path / name).write_text(text, "utf-8")
        dataset, _ = load([tmp_path / name], Reading(holdout=0, **reading))
        found = list(learn(dataset, Learning()))
        assert verify(found).ok
        return found

    return run


def test_words_keep_their_case_and_places(events):
    trace = Trace(
        events('text,label\n"Free PRIZE, it’s yours!",a\nsee you at noon,b\n', tokens="words")
    )
    text, spans = trace.written(0).text, trace.written(0).spans
    assert [text[start:stop] for start, stop in spans] == [
        "Free",
        "PRIZE",
        ",",
        "it’s",
        "yours",
        "!",
    ]
    assert trace.item(0)[:2] == ("free", "prize")


def test_start_and_end_marks_take_no_room(events):
    written = Trace(
        events("word,label\nAnn,a\nBo,b\n", tokens="padded", columns=("word",))
    ).written(1)
    assert (written.text, written.spans) == ("Bo", ((0, 0), (0, 1), (1, 2), (2, 2)))


def test_a_row_has_its_cells_and_its_own_units(events):
    trace = Trace(events(ROWS, label="kind"))
    assert trace.start.label_column == "kind"
    assert [column.name for column in trace.start.columns] == ["mass", "colour"]
    assert trace.written(1).cells == ("3.5e2", "Red")
    assert trace.own_units(0, trace.item(1).values[0]) == pytest.approx(350)


def test_a_tree_is_written_as_its_words(learned):
    written = learned(["(S (N I) (V go))", "(S (V go))"], [1, -1]).written(0)
    assert (written.text, written.spans) == ("I go", ((0, 1), (2, 4)))


@pytest.mark.parametrize(
    ("text", "name", "forged"),
    [
        (ROWS, "data.csv", {"cells": ("1251", "red")}),
        (ROWS, "data.csv", {"cells": ("1250", "blue")}),
        (ROWS, "data.csv", {"cells": ("1250",)}),
        ("1 3:0.5 700:-2\n-1 4:1\n", "data.libsvm", {"text": "3:0.5 700:2"}),
        ("1 3:0.5 700:-2\n-1 4:1\n", "data.libsvm", {"text": "3:0.5"}),
        ("we go on now\ta\nno we do not\tb\n", "data.tsv", {"text": "we do on now"}),
        ("we go on now\ta\nno we do not\tb\n", "data.tsv", {"text": "we go on now, or not"}),
    ],
)
def test_what_the_kernel_did_not_read_is_rejected(events, text, name, forged):
    found = events(text, name)
    at = next(at for at, event in enumerate(found) if isinstance(event, Written))
    found[at] = Written(0, spans=found[at].spans, **forged)
    assert verify(found).line == at + 1
