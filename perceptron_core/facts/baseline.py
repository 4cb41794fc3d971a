"""A linear model on all the plain features, so that a kernel is not set against a straw man."""

from collections import Counter
from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np

from perceptron_core.examples import Item, Vector
from perceptron_core.facts.outcome import Outcome
from perceptron_core.kernels.shared.dots import Sparse
from perceptron_core.learners.options import Learning
from perceptron_core.learners.perceptron import passes
from perceptron_core.learners.scores import Floats
from perceptron_core.trace.events import TIE, LinearModel, PlainFeatures, linear_passes
from perceptron_core.trees import Tree


@np.errstate(all="ignore")
def linear_model(run: Outcome) -> LinearModel:
    """The averaged perceptron with a bias, in shuffled passes. A score of 0 is a mistake."""
    sort, train, labels = _sort(run), run.train, run.labels
    numbers: dict[Hashable, int] = {None: 0}  # the bias
    vectors = [_encoded(_plain(item, sort), numbers) for item in run.items[:train]]
    count = len(numbers) - 1
    vectors += [_encoded(_plain(item, sort), numbers) for item in run.items[train:]]

    weights, mistakes, step, converged = np.zeros(len(numbers)), [], 0, False
    for order in passes(train, Learning(epochs=linear_passes(train), seed=run.start.seed)):
        converged = True
        for example in order:
            features, values = vectors[example]
            terms = weights[features] * values
            if not labels[example] * terms.sum() > TIE * np.abs(terms).sum():
                weights[features] += labels[example] * values
                mistakes.append((step, example))
                converged = False
            step += 1
        if converged:
            break

    lifetimes = Counter[int]()
    for made, example in mistakes:
        lifetimes[example] += step - made
    average, sizes = np.zeros((2, len(numbers)))
    for example, lifetime in lifetimes.items():
        features, values = vectors[example]
        average[features] += labels[example] * lifetime * values
        sizes[features] += lifetime * np.abs(values)
    guessed = (_is_positive(vector, average, sizes) for vector in vectors)
    right = [positive == (label > 0) for positive, label in zip(guessed, labels, strict=True)]
    return LinearModel(
        sort, count, step // train, converged, sum(right[:train]), sum(right[train:])
    )


def _is_positive(vector: Sparse, weights: Floats, sizes: Floats) -> bool:
    features, values = vector
    return bool(weights[features] @ values > TIE * (sizes[features] @ np.abs(values)))


def _sort(run: Outcome) -> PlainFeatures:
    """Strings of one length are taken to be aligned, and their bag of letters would say little."""
    if run.start.kind == "vector":
        return "columns"
    if run.start.tokens != "chars":
        return "words"
    lengths = {len(item) for item in run.items[: run.train] if isinstance(item, tuple)}
    return "positions" if len(lengths) == 1 else "characters"


def _plain(item: Item, sort: PlainFeatures) -> Mapping[Any, float]:
    if isinstance(item, Vector):
        return item.entries()
    tokens = item.words if isinstance(item, Tree) else item
    return Counter(enumerate(tokens)) if sort == "positions" else Counter(tokens)


def _encoded(plain: Mapping[Any, float], numbers: dict[Hashable, int]) -> Sparse:
    features = [0, *(numbers.setdefault(feature, len(numbers)) for feature in plain)]
    return Sparse(np.array(features, np.intp), np.array([1, *plain.values()], float))
