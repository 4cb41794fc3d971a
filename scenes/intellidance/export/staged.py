"""A few examples as a small problem of their own, for students to work through."""

from collections.abc import Sequence
from typing import NamedTuple

from intellidance.explain.run import Run
from intellidance.timeline.beats import Timeline
from perceptron_core.examples import Label
from perceptron_core.kernels.items import Floats
from perceptron_core.learners.options import Learning, Ties
from perceptron_core.learners.perceptron import train
from perceptron_core.learners.scores import DualForm, Scores
from perceptron_core.trace.events import Mark, Predict

_EACH_CLASS, _TESTS = 3, 1  # at least


class WorkedStep(NamedTuple):
    turn: Predict
    mistake: bool
    marks: tuple[int, ...]  # on each example, after this step


def staged(timeline: Timeline, run: Run) -> tuple[list[int], list[int]]:
    """Training examples and test examples, all compared with each other.

    Those that the film shows come first, in its order. Others of the pool are added only until
    there are three of each class and one test.
    """
    pool = run.trace.pool
    shown = [example for example in timeline.cast if example in pool]
    chosen = list(shown)

    def group(example: int) -> int:
        """A training example's class, or 0 for a test."""
        return 0 if run.is_test(example) else run.label(example)

    for example in (example for example in pool if example not in shown):
        peers = sum(group(other) == group(example) for other in chosen)
        if peers < (_EACH_CLASS if group(example) else _TESTS):
            chosen.append(example)
    return [e for e in chosen if group(e)], [e for e in chosen if not group(e)]


def steps(labels: Sequence[Label], values: Floats, passes: int, ties: Ties) -> list[WorkedStep]:
    """What the core's perceptron does with this Gram matrix, taking its rows in order."""
    learning = Learning(epochs=passes, order="file", ties=ties)
    events = list(train(labels, DualForm(values.__getitem__, len(labels)), learning))
    marked = {event.step for event in events if isinstance(event, Mark)}
    marks, taken = [0] * len(labels), []
    for turn in events:
        if isinstance(turn, Predict):
            marks[turn.example] += turn.step in marked
            taken.append(WorkedStep(turn, turn.step in marked, tuple(marks)))
    return taken


def scores(labels: Sequence[Label], marks: Sequence[int], values: Floats) -> list[float]:
    """The score of each row of kernel values, whose columns are the marked examples."""
    sums = Scores(len(values))
    for label, count, column in zip(labels, marks, values.T, strict=True):
        sums.add(label * count * column)
    return list(map(float, sums.all()))
