"""Cross-validation with the plain perceptron as the judge.

The judge is the same whatever the lesson's learner, so that changing the learner changes
nothing else.
"""

import random
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from perceptron_core.examples import Labelled, identity
from perceptron_core.kernels import Kernel
from perceptron_core.kernels.items import Floats
from perceptron_core.learners import perceptron
from perceptron_core.learners.options import Learning
from perceptron_core.learners.scores import DualForm
from perceptron_core.shuffling import shuffled
from perceptron_core.trace.events import FOLDS, TRIAL_PASSES, Mark


class TrialResult(NamedTuple):
    right: int
    mistakes: int
    converged: bool


def drawn(train: Sequence[Labelled], seed: int) -> list[Labelled]:
    """The examples in a seeded order. The trials take the first of them."""
    return shuffled(train, random.Random(f"trials {seed}"))


def cross_validate(kernel: Kernel, examples: Sequence[Labelled], seed: int) -> TrialResult:
    """Hold out each fold in turn, and learn from the others."""
    items, everyone = [example.item for example in examples], np.arange(len(examples))
    coordinates, folds = kernel.coordinates(items), np.array(_folds(examples))
    gram = coordinates.values(everyone, everyone) if coordinates else kernel.gram(items)
    results = (_hold_out(gram, examples, folds == fold, seed) for fold in range(FOLDS))
    right, mistakes, converged = zip(*results, strict=True)
    return TrialResult(sum(right), sum(mistakes), all(converged))


def _folds(examples: Sequence[Labelled]) -> list[int]:
    """Each example's fold. They are dealt in turn, positives first, and equal ones together."""
    dealt: dict[Hashable, int] = {}
    for example in sorted(examples, key=lambda example: -example.label):
        dealt.setdefault(identity(example.item), len(dealt) % FOLDS)
    return [dealt[identity(example.item)] for example in examples]


def _hold_out(
    gram: Floats, examples: Sequence[Labelled], held: np.ndarray, seed: int
) -> TrialResult:
    order, train = np.argsort(held, kind="stable"), int((~held).sum())
    labels = [examples[at].label for at in order]
    w = DualForm(lambda x: gram[order[x]].take(order), len(order))
    events = perceptron.train(labels[:train], w, Learning(epochs=TRIAL_PASSES, seed=seed))
    mistakes = [event.step for event in events if isinstance(event, Mark)]
    right = sum(perceptron.guess(w.score(x)) == labels[x] for x in range(train, len(order)))
    return TrialResult(right, len(mistakes), max(mistakes, default=0) <= (TRIAL_PASSES - 1) * train)
