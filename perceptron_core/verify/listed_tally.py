"""A tally kept with a weight vector: every score of a large run, in linear time."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from perceptron_core.trace.events import TIE
from perceptron_core.verify.coordinates import Space, summed
from perceptron_core.verify.definitions.base import Integers
from perceptron_core.verify.numbers import TOLERANCE, Floats
from perceptron_core.verify.tally import Tally, Terms, check_score

_FEW = 32  # marked examples; see `_is_in_doubt`


class ListedTally(Tally):
    """For the plain and averaged perceptrons only, since it counts no votes."""

    def __init__(self, spaces: Sequence[Space], count: int, chosen: Sequence[int]) -> None:
        super().__init__(chosen, lambda _: None)
        self._spaces, self._chosen = spaces, np.array(chosen)
        self._is_signed = any(space.is_signed for space in spaces)
        self._weights = np.zeros(count)
        self._missed = np.zeros(count)  # each mark's weight times the steps before it was made
        self._marked: set[int] = set()
        self._lengths = np.sqrt(sum(space.squares for space in spaces)).tolist()
        self._steps = 0
        self._reach = 0.0  # the sum of the marks' lengths, which bounds a score's terms

    def add(self, example: int, weight: float) -> None:
        for space in self._spaces:
            space.add(example, weight)
        self._weights[example] += weight
        self._missed[example] += weight * self._steps
        self._marked.add(example)
        self._reach += abs(weight) * self._lengths[example]

    def live(self, steps: int) -> None:
        self._steps += steps

    def settle(self) -> None:
        self.now, self.lifetime = (
            self._terms(weights, self._chosen)
            for weights in (self._weights, self._weights * self._steps - self._missed)
        )

    def values(self, supports: Sequence[int], example: int) -> Terms:
        marked, examples = np.array(supports, np.intp), np.array([example])
        value, size = summed([space.values(marked, examples) for space in self._spaces])
        return np.array([value, abs(value), size])[:, :, 0]

    def check_guess(self, example: int, score: float) -> None:
        self.checked += 1
        value = sum([space.score(example) for space in self._spaces])
        is_no_tie = abs(value) > 2 * TIE * self._reach * self._lengths[example]
        if is_no_tie and abs(score - value) <= TOLERANCE * abs(value):
            return  # the usual case, which needs no sizes
        mass = size = sum(space.size(example) for space in self._spaces)
        if self._is_signed and self._is_in_doubt(value, size):
            value, mass = self._by_kernel_values(self._weights, np.array([example]))[:, 0]
        check_score(score, value, mass, size)

    def _terms(self, weights: Floats, examples: Integers) -> Terms:
        value, size = summed([space.scores(weights, examples) for space in self._spaces])
        terms = np.array([value, size, size])
        if self._is_signed and (doubted := self._is_in_doubt(value, size)).any():
            terms[:2, doubted] = self._by_kernel_values(weights, examples[doubted])
        return terms

    def _is_in_doubt(self, value: Any, size: Any) -> Any:
        """Whether only the kernel values can tell if this score is a tie.

        The rule for ties uses their sizes, for which signed features give only an upper bound.
        With many marks, a score as small as rounding error is a tie either way.
        """
        if len(self._marked) <= _FEW:
            return abs(value) < 2 * TIE * size
        return (abs(value) < 2 * TIE * size) & (abs(value) > 5e-15 * size)

    def _by_kernel_values(self, weights: Floats, examples: Integers) -> Floats:
        marked = np.array([*self._marked])
        values, _ = summed([space.values(marked, examples) for space in self._spaces])
        return np.array([weights[marked] @ values, abs(weights[marked]) @ abs(values)])
