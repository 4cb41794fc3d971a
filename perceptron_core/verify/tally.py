"""Scores recomputed as signed sums of kernel values, for the examples chosen for checking."""

import random
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from perceptron_core.trace.events import TIE, Compare, Floor, Guess, Pool, Support
from perceptron_core.verify.algebra import Gram
from perceptron_core.verify.cursor import Cursor, require
from perceptron_core.verify.numbers import TINY, Floats, Number, require_close
from perceptron_core.verify.premises import Compared, Premises

Terms: TypeAlias = Floats  # three rows: values, their absolute values, and their sizes

_BUDGET = 1.5e9  # nanoseconds, roughly, for the scores off stage
_SETTING_UP = 5e5  # nanoseconds for each example
_FEWEST = 16
_CACHE_BYTES = 2**27


class Tally:
    """The running score of each chosen example, and its record over all the hypotheses."""

    def __init__(
        self, chosen: Sequence[int], row: Callable[[int], Terms | None], kept: int = 0
    ) -> None:
        """The first `kept` of the chosen have each of their terms kept as well."""
        self._kept, self._terms = kept, dict[int, Terms]()
        self.places = {example: place for place, example in enumerate(chosen)}
        self._row = lru_cache(_CACHE_BYTES // (24 * len(chosen) + 1))(row)
        self.now: Terms = np.zeros((3, len(chosen)))
        self.lifetime: Terms = np.zeros((3, len(chosen)))  # summed over the steps
        self.votes = np.zeros((2, len(chosen)))  # for the positive class: at least, at most
        self.checked = 0

    def add(self, example: int, weight: float) -> None:
        if self.places and (terms := self._row(example)) is not None:
            self.now += terms * [[weight], [abs(weight)], [abs(weight)]]
            if self._kept and example not in self._terms:
                self._terms[example] = terms[:, : self._kept].copy()
        else:
            self.places = {}  # a term is unknown, and so is every score from here on

    def shift(self, bias: float) -> None:
        self.now += [[bias], [abs(bias)], [abs(bias)]]

    def values(self, supports: Sequence[int], example: int) -> Terms:
        """The kernel values of some supports with one of the kept examples."""
        place = self.places[example]
        return np.array([self._terms[support][:, place] for support in supports]).reshape(-1, 3).T

    def live(self, steps: int) -> None:
        """The present hypothesis lasted so many steps."""
        value, mass, size = self.now
        self.lifetime += steps * self.now
        self.votes[0] += steps * ((value > 0) & _is_no_tie(value, mass, size))
        self.votes[1] += steps * ((value > -1e-10 * size) & ~_is_tie(value, mass, size))

    def check(self, example: int, score: float, terms: Terms, *, counts: bool = True) -> None:
        """Hold a stated score to the recomputed one, if this example is among the chosen."""
        if (place := self.places.get(example)) is None:
            return
        self.checked += counts
        value, mass, size = terms[:, place].tolist()
        require_close("score", score, value, size)
        if _is_tie(value, mass, size):
            require(score == 0, f"score is {score} but its terms cancel: it is 0")
        elif _is_no_tie(value, mass, size):
            require(score and (score > 0) == (value > 0), f"score recomputes as {value:.12g}")


# Between these two, rounding here may differ from the learner's, and either answer stands.
def _is_tie(value: Number, mass: Number, size: Number) -> Number:
    return abs(value) + 1e-14 * size <= TIE / 2 * mass


def _is_no_tie(value: Number, mass: Number, size: Number) -> Number:
    return abs(value) > TIE * mass + 1e-10 * size + TINY


def tally_for(given: Premises, cursor: Cursor, full: bool) -> Tally:
    """Always those on stage or on the floor; then as many others, at random, as time allows."""
    everyone = range(len(given.items))
    pool = sorted({x for event in cursor.all(Pool) for x in event.examples if x in everyone})
    if given.spec.unknown:
        return _from_stated_values(cursor, pool)
    guessed = sorted({guess.example for guess in cursor.all(Guess) if guess.example in everyone})
    floor = (x for event in cursor.all(Floor) for x in event.examples if x in everyone)
    shown = list(dict.fromkeys([*guessed, *pool, *floor]))
    others = sorted(set(everyone) - set(shown))
    if not full:
        value = sum(base.effort(given.items) for base in given.spec.bases)
        affordable = int(_BUDGET / (_SETTING_UP + value * len(cursor.all(Support)))) - len(shown)
        others = random.Random(0).sample(others, min(len(others), max(_FEWEST, affordable)))
    return recomputing(given, shown + others, len(guessed))


def recomputing(given: Compared, chosen: Sequence[int], kept: int = 0) -> Tally:
    gram = Gram(given, chosen)

    def row(example: int) -> Terms:
        found = gram.row(example)
        return np.array([found.value, np.abs(found.value), found.size])

    return Tally(chosen, row, kept)


def _from_stated_values(cursor: Cursor, pool: Sequence[int]) -> Tally:
    """Under a kernel unknown here, scores can still be held to the pool's stated values."""
    stated = {(pair.a, pair.b): pair.value for pair in cursor.all(Compare)}

    def row(example: int) -> Terms | None:
        values = np.array([stated.get((min(example, x), max(example, x)), np.nan) for x in pool])
        return None if np.isnan(values).any() else np.array([values, abs(values), abs(values)])

    return Tally(pool, row)
