"""The examples on stage as a small problem of their own, for students to work through."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from intellidance.explain.numbers import number
from intellidance.timeline.beats import Timeline
from intellidance.timeline.captions import plain
from perceptron_core.examples import Label
from perceptron_core.learners.options import Learning, Ties
from perceptron_core.learners.perceptron import train
from perceptron_core.learners.scores import DualForm, Floats, Scores
from perceptron_core.trace.events import Example, Mark, Measure, Predict
from perceptron_core.trace.record import Trace


class Step(NamedTuple):
    turn: Predict
    mistake: bool
    marks: tuple[int, ...]  # on each example, after this step


def staged(timeline: Timeline, trace: Trace) -> tuple[list[Example], list[Example]]:
    """Training and test examples that are all compared: those shown, and others if too few are."""
    ranked = [e for e in dict.fromkeys([*timeline.cast, *trace.pool]) if e in trace.pool]

    def some(split: str, least: int) -> list[Example]:
        own = [trace.examples[e] for e in ranked if trace.examples[e].split == split]
        return own[: max(least, sum(example.id in timeline.cast for example in own))]

    return some("train", 8), some("test", 2)


def name(timeline: Timeline, example: Example) -> str:
    return timeline.cast[example.id].name if example.id in timeline.cast else example.name


def gram(trace: Trace, rows: Sequence[Example], columns: Sequence[Example]) -> Floats:
    return np.array([[trace.value(row.id, column.id) for column in columns] for row in rows])


def steps(labels: Sequence[Label], values: Floats, passes: int, ties: Ties) -> list[Step]:
    """What the core's perceptron does with this Gram matrix, taking its rows in order."""
    learning = Learning(epochs=passes, order="file", ties=ties)
    events = list(train(labels, DualForm(values.__getitem__, len(labels)), learning))
    marked = {event.step for event in events if isinstance(event, Mark)}
    marks, taken = [0] * len(labels), []
    for turn in events:
        if isinstance(turn, Predict):
            marks[turn.example] += turn.step in marked
            taken.append(Step(turn, turn.step in marked, tuple(marks)))
    return taken


def scores(labels: Sequence[Label], marks: Sequence[int], values: Floats) -> list[float]:
    """The score of each row of kernel values, whose columns are the marked examples."""
    sums = Scores(len(values))
    for label, count, column in zip(labels, marks, values.T, strict=True):
        sums.add(label * count * column)
    return list(map(float, sums.all()))


def feature_name(trace: Trace, index: int) -> str:
    return Measure("column", index).name(trace.start.features)


def content(example: Example, trace: Trace, most: int) -> str:
    """The example as text, cut to so many characters."""
    if example.vector:
        entries = [(feature_name(trace, i), x) for i, x in example.vector.entries().items() if x]
        # A category's name already holds its value.
        named = (name if " = " in name else f"{name} = {number(x)}" for name, x in entries[:most])
        text = ", ".join(named) or "all zeros"
    else:
        gap = "" if trace.start.tokens == "chars" else " "
        text = example.tree or gap.join((example.tokens or ())[: most + 1])
    return plain(text if len(text) <= most else text[: most - 1] + "…")
