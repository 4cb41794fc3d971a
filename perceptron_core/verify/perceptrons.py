"""Replay a perceptron's training: every guess, mistake and mark, then the model they leave."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from perceptron_core.trace.events import Hypothesis, Mark, Mistake, Predict, Support
from perceptron_core.verify.cursor import Cursor, require_fields
from perceptron_core.verify.numbers import require_close
from perceptron_core.verify.premises import Premises
from perceptron_core.verify.tally import Tally


@dataclass(frozen=True, kw_only=True)
class Learned:
    weights: dict[int, float]
    pairs: int
    converged: bool = True
    epochs: int = 0
    marks: Sequence[Mark] = ()
    cost: float = 0.0  # SVM only
    bias: float = 0.0

    def linear_weights(self, given: Premises) -> dict[int, float]:
        """The model as one signed sum. A vote is no sum, so it gets the average's weights."""
        voted = given.start.learner == "voted"
        weights = _weights(self.marks, self.epochs * given.train) if voted else self.weights
        return {example: given.labels[example] * weight for example, weight in weights.items()}


def replay_perceptron(cursor: Cursor, given: Premises, tally: Tally) -> Learned:
    start, chance = given.start, random.Random(given.start.seed)
    marks: list[Mark] = []
    counts: Counter[int] = Counter()
    met = [0] * given.train  # for each example, how many were marked at its latest turn
    met_itself: set[int] = set()
    step, epoch, converged = 0, 0, False
    while epoch < start.epochs and not converged:
        epoch, converged = epoch + 1, True
        draws = [chance.random() if start.order == "shuffle" else 0 for _ in range(given.train)]
        for example in sorted(range(given.train), key=draws.__getitem__):
            step += 1
            said = cursor.take(Predict, step=step, epoch=epoch, example=example)
            tally.check_guess(example, said.score)
            require_fields(said, guess=1 if said.score > 0 else -1)
            met[example] = len(counts)
            if example in counts:
                met_itself.add(example)
            label = given.labels[example]
            if label * said.score <= 0 if start.ties == "mistake" else said.guess != label:
                cursor.take(Mistake, step=step, example=example)
                counts[example] += 1
                count = counts[example]
                mark = cursor.take(Mark, step=step, example=example, label=label, count=count)
                tally.live(step - (marks[-1].step if marks else 1))
                tally.add(example, label)
                marks.append(mark)
                converged = False
    tally.live(step + 1 - (marks[-1].step if marks else 1))
    tally.settle()
    if start.learner != "perceptron":
        check_hypotheses(cursor, [mark.step for mark in marks], step)
    # Any two marked examples were compared in the guess that got the later one marked.
    pairs = len(counts) * (len(counts) - 1) // 2 + len(met_itself)
    return Learned(
        weights=_check_supports(cursor, marks, step if start.learner == "averaged" else None),
        pairs=pairs + sum(n for example, n in enumerate(met) if example not in counts),
        converged=converged,
        epochs=epoch,
        marks=marks,
    )


def check_hypotheses(cursor: Cursor, mistakes: list[int], steps: int) -> None:
    ends = [*mistakes, steps + 1]
    cursor.take(Hypothesis, step=0, lived=ends[0] - 1)
    for step, end in zip(mistakes, ends[1:], strict=True):
        cursor.take(Hypothesis, step=step, lived=end - step)


def _weights(marks: Sequence[Mark], averaged_over: int | None) -> dict[int, float]:
    weights: dict[int, float] = {}
    for mark in marks:
        share = 1 - (mark.step - 1) / averaged_over if averaged_over else 1
        weights[mark.example] = weights.get(mark.example, 0) + share
    return weights


def _check_supports(
    cursor: Cursor, marks: list[Mark], averaged_over: int | None
) -> dict[int, float]:
    weights = {}
    for example, truth in sorted(_weights(marks, averaged_over).items()):
        weights[example] = cursor.take(Support, example=example).weight
        require_close("weight", weights[example], truth, truth if averaged_over else 0)
    return weights
