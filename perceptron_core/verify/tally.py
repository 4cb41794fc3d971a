"""Scores recomputed as signed sums of kernel values, for the examples chosen for checking."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from perceptron_core.trace.events import TIE
from perceptron_core.verify.cursor import Wrong, require
from perceptron_core.verify.numbers import TINY, Floats, Number, require_close

Terms: TypeAlias = Floats
"""Three rows: the value, a sum of signed kernel values; the mass, the sum of their absolute values,
by which ties are judged; and the size, the sum of their `Wide.size`, which bounds the rounding."""

_CACHE_BYTES = 2**27


class Tally:
    """The running score of each chosen example, and its record over all the hypotheses."""

    def __init__(
        self, chosen: Sequence[int], row: Callable[[int], Terms | None], kept: int = 0
    ) -> None:
        """For the first `kept` of the chosen, each kernel value is kept too, for `values`."""
        self._kept, self._kept_terms = kept, dict[int, Terms]()
        self.places = {example: place for place, example in enumerate(chosen)}
        self._row = lru_cache(_CACHE_BYTES // (24 * len(chosen) + 1))(row)
        self.now: Terms = np.zeros((3, len(chosen)))
        self.lifetime: Terms = np.zeros((3, len(chosen)))  # summed over the steps
        self.votes = np.zeros((2, len(chosen)))  # for the positive class: at least, at most
        self.checked = 0

    def add(self, example: int, weight: float) -> None:
        if self.places and (terms := self._row(example)) is not None:
            self.now += terms * [[weight], [abs(weight)], [abs(weight)]]
            if self._kept and example not in self._kept_terms:
                self._kept_terms[example] = terms[:, : self._kept].copy()
        else:
            self.places = {}  # a term is unknown, and so is every score from here on

    def shift(self, bias: float) -> None:
        self.now += [[bias], [abs(bias)], [abs(bias)]]

    def values(self, supports: Sequence[int], example: int) -> Terms:
        """The kernel values of some supports with one of the kept examples."""
        place = self.places[example]
        return (
            np.array([self._kept_terms[support][:, place] for support in supports]).reshape(-1, 3).T
        )

    def live(self, steps: int) -> None:
        """Record that the present hypothesis lasted `steps` steps."""
        value, mass, size = self.now
        self.lifetime += steps * self.now
        self.votes[0] += steps * ((value > 0) & _is_no_tie(value, mass, size))
        self.votes[1] += steps * ((value > -1e-10 * size) & ~_is_tie(value, mass, size))

    def settle(self) -> None:
        """Bring `now` and `lifetime` up to date. Only a subclass lets them fall behind."""

    def check_guess(self, example: int, score: float) -> None:
        self.check(example, score, self.now)

    def check(self, example: int, score: float, terms: Terms, *, counts: bool = True) -> None:
        """Check a stated score against the recomputed one, if this example is among the chosen."""
        if (place := self.places.get(example)) is not None:
            self.checked += counts
            check_score(score, *terms[:, place].tolist())


def check_score(score: float, value: float, mass: float, size: float) -> None:
    require_close("score", score, value, size)
    if _is_tie(value, mass, size):
        require(score == 0, f"score is {score} but its terms cancel: it is 0")
    elif _is_no_tie(value, mass, size) and not (score and (score > 0) == (value > 0)):
        raise Wrong(f"score recomputes as {value:.12g}")


# Between these two, rounding here may differ from the learner's, and either answer stands.
def _is_tie(value: Number, mass: Number, size: Number) -> Number:
    return abs(value) + 1e-14 * size <= TIE / 2 * mass


def _is_no_tie(value: Number, mass: Number, size: Number) -> Number:
    return abs(value) > TIE * mass + 1e-10 * size + TINY
