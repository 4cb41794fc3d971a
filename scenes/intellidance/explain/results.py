"""How well the model does, beside what it should be compared with."""

from math import sqrt
from typing import Literal, NamedTuple

from intellidance.explain.numbers import share
from intellidance.explain.run import Run

FEW = 30  # test examples


class Tally(NamedTuple):
    correct: int
    total: int

    @property
    def share(self) -> str:
        return share(self.correct, self.total)

    @property
    def fraction(self) -> float:
        return self.correct / self.total


def tallies(run: Run) -> dict[str, Tally]:
    """On the test examples: the model's, the commoner class's and the linear model's."""
    result, total = run.trace.result, run.end.test
    counts = {
        "model": run.end.test_correct,
        "majority": result.majority_correct,
        "linear": result.linear.test_correct,
    }
    return {name: Tally(correct, total) for name, correct in counts.items()}


def averaged(run: Run) -> Tally | None:
    """What averaging would get right, where a run never settled and that is clearly more."""
    counts, end = run.trace.result.averaged, run.end
    is_better = counts and counts[1] - end.test_correct > _luck(end.test)
    return Tally(counts[1], end.test) if counts and is_better else None


def overfitted(run: Run) -> Tally | None:
    """What it gets right in training, where that is much more than in the test."""
    trained = Tally(run.end.train_correct, run.end.train)
    return trained if trained.fraction - tallies(run)["model"].fraction > 0.08 else None


def precision(run: Run) -> Tally | None:
    test = run.trace.result.test
    guessed = test.true_positive + test.false_positive
    return Tally(test.true_positive, guessed) if guessed else None


def recall(run: Run) -> Tally | None:
    test = run.trace.result.test
    there = test.true_positive + test.false_negative
    return Tally(test.true_positive, there) if there else None


def confusion(run: Run) -> dict[tuple[int, int], int]:
    """By truth and guess."""
    test = run.trace.result.test
    counts = test.true_positive, test.false_negative, test.false_positive, test.true_negative
    return dict(zip(((1, 1), (1, -1), (-1, 1), (-1, -1)), counts, strict=True))


def against_linear(run: Run) -> Literal["better", "level", "worse"]:
    """The kernel against a linear model on all plain features: on the test, if there is one."""
    linear, end = run.trace.result.linear, run.end
    lead = (
        end.test_correct - linear.test_correct
        if end.test
        else end.train_correct - linear.train_correct
    )
    luck = _luck(end.test or end.train)
    return "better" if lead > luck else "level" if lead >= -luck else "worse"


def _luck(examples: int) -> float:
    """A lead too small to speak of: 2%, or the most that a count's standard error can be.

    With few examples any lead is told, since the film then calls its figures a rough guide.
    """
    return max(0.02 * examples, sqrt(examples) / 2 * (examples >= FEW))
