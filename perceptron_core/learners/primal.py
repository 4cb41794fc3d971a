"""The weight vector written out, so that a guess costs the same however many are marked."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from perceptron_core.kernels.items import Floats, Ints
from perceptron_core.kernels.shared.coordinates import Coordinates
from perceptron_core.trace.events import TIE

_FEW = 32  # with up to this many marked examples, small scores are treated with more care
_ROUGH = 1e-7  # a sum that is this share of its terms' size has only nine correct digits left
_NOISE = 1e-14  # a sum that is this share of its terms' size is only rounding error


class PrimalForm:
    """w as its coordinates. Its scores are the dual form's, ties included."""

    def __init__(self, coordinates: Coordinates) -> None:
        self._coordinates, self._lengths = coordinates, coordinates.lengths().tolist()
        self._w = [(block, block.zeros()) for block in coordinates.blocks]
        self._weights: dict[int, float] = defaultdict(float)
        self._reach = 0.0  # times an example's length, this bounds the size of its score's terms
        self._sizes = [(block, block.zeros()) for block in coordinates.blocks]
        self._unsized: list[tuple[int, float]] = []  # what was added since the sizes were needed

    def add(self, example: int, times: float) -> None:
        for block, w in self._w:
            block.add(w, example, times)
        self._weights[example] += times
        self._reach += abs(times) * self._lengths[example]
        self._unsized.append((example, abs(times)))

    def score(self, example: int) -> float:
        score = 0.0
        for block, w in self._w:
            score += block.dot(w, example)
        if abs(score) > _doubtful(self._weights) * self._reach * self._lengths[example]:
            return score
        size = 0.0
        for block, sizes in self._sizes:
            for marked, times in self._unsized:
                block.magnitudes.add(sizes, marked, times)
            size += block.magnitudes.dot(sizes, example)
        self._unsized.clear()
        found = np.array([example]), np.array([score]), np.array([size])
        return _with_ties(self._coordinates, self._weights, *found).item()


def scores_under(coordinates: Coordinates, weights: Mapping[int, float], examples: Ints) -> Floats:
    """Many examples' scores at once, where w is the weighted sum of some others."""
    marked, times = np.array([*weights], np.intp), np.array([*weights.values()], float)
    scores, sizes = np.zeros((2, len(examples)))
    for block in coordinates.blocks:
        scores += block.dots(block.total(marked, times), examples)
        sizes += block.magnitudes.dots(block.magnitudes.total(marked, np.abs(times)), examples)
    return _with_ties(coordinates, weights, examples, scores, sizes)


def _doubtful(weights: Mapping[int, float]) -> float:
    """The share of its terms' size under which a score is looked at again.

    A few kernel values may all be tiny, and then their sum is no tie but must be accurate.
    """
    return _ROUGH if len(weights) <= _FEW else TIE


def _with_ties(
    coordinates: Coordinates,
    weights: Mapping[int, float],
    examples: Ints,
    scores: Floats,
    sizes: Floats,
) -> Floats:
    """Apply the rule for ties, which goes by the sizes of the kernel values.

    `sizes` are those of the coordinates' products, which is the same unless some are negative.
    Then it is only a bound, and the rare score that falls under it is summed the dual way.
    """
    if not any(block.is_signed for block in coordinates.blocks):
        return np.where(np.abs(scores) > TIE * sizes, scores, 0.0)
    is_near = np.abs(scores) <= _doubtful(weights) * sizes
    again = is_near & (sizes > 0 if len(weights) <= _FEW else np.abs(scores) > _NOISE * sizes)
    scores = np.where(is_near, 0.0, scores)
    if again.any():
        terms = coordinates.values([*weights], examples[again]).T * [*weights.values()]
        sums = terms.sum(axis=1)
        scores[again] = np.where(np.abs(sums) > TIE * np.abs(terms).sum(axis=1), sums, 0.0)
    return scores
