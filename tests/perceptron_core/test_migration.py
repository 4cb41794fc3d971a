"""Traces of format 1. Those in format1/ were written by version 0.1.0, and never change."""

import json
from pathlib import Path

import pytest

from perceptron_core import InputError, Learning, learn
from perceptron_core.examples import Dataset, Labelled
from perceptron_core.stored import open_trace
from perceptron_core.trace import events as ev
from perceptron_core.trace.io import read_events, write_trace
from perceptron_core.trace.record import Trace
from perceptron_core.verify import verify

FOLDER = Path(__file__).parent / "format1"
NAMES = ["words", "trees-voted", "line-unconverged", "rows-svm"]


@pytest.mark.parametrize("name", NAMES)
def test_it_becomes_the_trace_that_its_run_has_today(name, tmp_path):
    report, events = open_trace(FOLDER / f"{name}.jsonl")
    old, new = Trace(read_events(FOLDER / f"{name}.jsonl")), Trace(events)
    assert report.ok and (old.start.format, new.start.format) == (1, ev.FORMAT)
    assert (new.end, new.pool, new.marks, new.weights) == (
        old.end,
        old.pool,
        old.marks,
        old.weights,
    )
    write_trace(events, tmp_path / "new.jsonl")
    assert verify(tmp_path / "new.jsonl").ok

    start, examples = new.start, tuple(Labelled(e.item, e.label, e.name) for e in new.examples)
    split = examples[: new.end.train], examples[new.end.train :]
    dataset = Dataset(name, start.kind, "yes", "no", *split, start.tokens, start.features)
    today = Trace(
        learn(dataset, Learning(kernel=start.kernel, learner=start.learner, epochs=start.epochs))
    )
    assert (new.start, new.result, new.pair) == (today.start, today.result, today.pair)
    assert [(g.example, g.step) for g in new.guesses] == [
        (g.example, g.step) for g in today.guesses
    ]


def test_old_words_were_cut_at_spaces_alone():
    trace = Trace(open_trace(FOLDER / "words.jsonl")[1])
    assert (trace.start.tokens, trace.written(0).text) == ("exact", "Good food!")
    assert [part.raw for part in trace.explain(0, 1).parts] == [1, 1]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    ("event", "field"),
    [
        ("score", "score"),
        ("compare", "value"),
        ("part", "index"),
        ("flat", "wrong"),
        ("end", "pairs"),
    ],
)
def test_a_corrupted_one_is_rejected_at_its_line(name, event, field, tmp_path):
    lines = [json.loads(line) for line in (FOLDER / f"{name}.jsonl").read_text().splitlines()]
    at = max(at for at, line in enumerate(lines) if line["event"] == event)
    lines[at][field] = lines[at].get(field, 0) + 1
    (tmp_path / "old.jsonl").write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    report, events = open_trace(tmp_path / "old.jsonl")
    assert (report.ok, report.line, events) == (False, at + 1, [])


def test_a_kernel_of_ones_own_is_needed_to_migrate_but_not_to_verify():
    assert verify(FOLDER / "own-kernel.jsonl").ok
    with pytest.raises(InputError, match="needs its kernel to be installed"):
        open_trace(FOLDER / "own-kernel.jsonl")


def test_released_traces_keep_their_pool(shared_data):
    paths = sorted((shared_data.parent / "released").glob("*.jsonl"))
    assert paths
    for path in paths:
        old, new = Trace(read_events(path)), Trace(open_trace(path)[1])
        assert set(old.pool) <= set(new.pool) and new.end == old.end
        assert all(new.written(x) and new.compared(x, old.pool[0]) for x in old.pool)
