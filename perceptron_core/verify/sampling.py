"""Which examples' scores are recomputed, and whether by kernel values or by a weight vector."""

import random
from collections.abc import Sequence

import numpy as np

from perceptron_core.trace.events import Compare, Floor, Guess, Pool, Support
from perceptron_core.verify.algebra import Gram
from perceptron_core.verify.coordinates import spaces_of
from perceptron_core.verify.cursor import Cursor
from perceptron_core.verify.listed_tally import ListedTally
from perceptron_core.verify.premises import Compared, Premises
from perceptron_core.verify.tally import Tally, Terms

_BUDGET = 1.5e9  # nanoseconds, roughly, for the scores off stage
_SETTING_UP = 5e5  # nanoseconds for each example
_FEWEST = 16
_MANY = 300  # marks: from here on, a weight vector is quicker than their kernel values


def tally_for(given: Premises, cursor: Cursor, full: bool) -> Tally:
    """A tally of every example, if a weight vector makes that quick.

    Otherwise those on stage or on the floor, and as many others, at random, as time allows.
    """
    everyone = range(len(given.items))
    pool = sorted({x for event in cursor.all(Pool) for x in event.examples if x in everyone})
    if given.spec.unknown:
        return _from_stated_values(cursor, pool)
    guessed = sorted({guess.example for guess in cursor.all(Guess) if guess.example in everyone})
    floor = (x for event in cursor.all(Floor) for x in event.examples if x in everyone)
    shown = list(dict.fromkeys([*guessed, *pool, *floor]))
    others = sorted(set(everyone) - set(shown))
    sample = given.items[:: len(everyone) // 2000 + 1]
    value = sum(base.effort(sample) for base in given.spec.bases)
    affordable = int(_BUDGET / (_SETTING_UP + value * len(cursor.all(Support)))) - len(shown)
    if affordable < len(others) and (listed := _listed(given, given.start.learner, everyone)):
        return listed
    if not full:
        others = random.Random(0).sample(others, min(len(others), max(_FEWEST, affordable)))
    return _recomputing(given, shown + others, len(guessed))


def tally_of(given: Compared, learner: str, chosen: Sequence[int], marks: int) -> Tally:
    """A tally of all the `chosen` examples, for a run that makes `marks` marks."""
    if given.spec.unknown:
        return Tally(chosen, lambda _: None)
    return (marks >= _MANY and _listed(given, learner, chosen)) or _recomputing(given, chosen)


def _listed(given: Compared, learner: str, chosen: Sequence[int]) -> Tally | None:
    spaces = spaces_of(given) if learner in ("perceptron", "averaged") else None
    return ListedTally(spaces, len(given.items), chosen) if spaces else None


def _recomputing(given: Compared, chosen: Sequence[int], kept: int = 0) -> Tally:
    gram = Gram(given, chosen)

    def row(example: int) -> Terms:
        found = gram.row(example)
        return np.array([found.value, np.abs(found.value), found.size])

    return Tally(chosen, row, kept)


def _from_stated_values(cursor: Cursor, pool: Sequence[int]) -> Tally:
    """Under a user's own kernel, scores can still be checked against the pool's stated values."""
    stated = {(pair.a, pair.b): pair.value for pair in cursor.all(Compare)}

    def row(example: int) -> Terms | None:
        values = np.array([stated.get((min(example, x), max(example, x)), np.nan) for x in pool])
        return None if np.isnan(values).any() else np.array([values, abs(values), abs(values)])

    return Tally(pool, row)
