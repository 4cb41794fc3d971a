"""The values of many subsequences at once: those that two texts share, and those in a list."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from perceptron_core.compiling import HotLoop
from perceptron_core.examples import Tokens
from perceptron_core.explanation import BEAM
from perceptron_core.verify.definitions.base import Integers, codes_for, encode
from perceptron_core.verify.numbers import Floats


def beam(a: Tokens, b: Tokens, sizes: range, decay: float) -> Iterator[tuple[int, Floats]]:
    """For each size, the logs of the heaviest shared strings that extend those of the size before.

    Weights alike to six digits rank by their prefixes, then by where `a` first has their tokens.
    """
    theirs = set(b)
    codes = codes_for([[token for token in a if token in theirs]])
    if not codes:
        return
    sides = [_Growing(encode(text, codes), math.log(decay)) for text in (a, b)]
    for size in range(1, sizes[-1] + 1):
        in_a, in_b = (side.extensions(max(0, sizes[0] - size)) for side in sides)
        logs = (in_a + in_b).ravel()
        present = np.flatnonzero(logs > -np.inf)
        if not len(present):
            return
        lighter = np.round((logs.max() - logs[present]) * 1e6)
        chosen = present[np.lexsort((present, lighter))[:BEAM]]
        if size in sizes:
            yield size, logs[chosen]
        if size < sizes[-1]:
            for side in sides:
                side.grow(*np.divmod(chosen, len(codes)))


class _Growing:
    """Strings that grow a token at a time, with their occurrences in one text."""

    def __init__(self, text: Integers, fade: float) -> None:
        self._length, self._offsets = len(text), np.flatnonzero(text >= 0)
        self._tokens, self._fades = text[self._offsets], self._offsets * fade
        self._order = np.argsort(self._tokens, kind="stable")
        self._firsts = np.unique(self._tokens[self._order], return_index=True)[1]
        # The log weight of each string's occurrences, with each token added to it.
        self._logs: Floats = np.full((1, len(self._tokens)), fade)

    def extensions(self, spare: int) -> Floats:
        """The log weight of each string plus each letter, where `spare` more tokens follow."""
        logs = np.where(self._offsets < self._length - spare, self._logs, -np.inf)
        sums: Floats = np.logaddexp.reduceat(logs[:, self._order], self._firsts, axis=1)
        return sums

    def grow(self, strings: Integers, letters: Integers) -> None:
        is_last = self._tokens == letters[:, None]
        ends = np.where(is_last, self._logs[strings] - self._fades, -np.inf)
        self._logs = np.full(ends.shape, -np.inf)
        self._logs[:, 1:] = np.logaddexp.accumulate(ends, axis=1)[:, :-1] + self._fades[1:]


def weigh_gapped(
    strings: Sequence[Tokens], texts: Sequence[tuple[Tokens, float]], decay: float
) -> list[tuple[float, float]]:
    """For each string, the sum of its values in the texts times their factors, and their size."""
    codes = codes_for(strings)
    tails = {string[cut:] for string in strings for cut in range(len(string))}
    # Grouped by first token, longest first: a tail must read its rest before that is updated.
    ordered = sorted(tails, key=lambda tail: (codes[tail[0]], -len(tail)))
    numbers = {tail: number for number, tail in enumerate(ordered)}
    rests = encode((tail[1:] for tail in ordered), numbers)
    firsts = encode((tail[0] for tail in ordered), codes).searchsorted(np.arange(len(codes) + 1))
    sums = np.zeros((len(ordered), 2))
    for tokens, factor in texts:
        text = encode(reversed(tokens), codes)
        steps = int((firsts[text + 1] - firsts[text])[text >= 0].sum())
        powers, factors = decay ** np.arange(len(text) + 1.0), np.array([factor, abs(factor)])
        _backwards.run([(text, firsts, rests, powers, factors, sums)], 2 * steps)
    return [(sums.item(numbers[string], 0), sums.item(numbers[string], 1)) for string in strings]


@HotLoop
def _backwards(
    text: Integers, firsts: Integers, rests: Integers, powers: Floats, factors: Floats, sums: Floats
) -> None:
    """Scan a reversed text. A tail occurs wherever its first token comes after its rest."""
    begun, last = np.zeros(len(rests)), np.zeros(len(rests), np.intp)
    for place, token in enumerate(text):
        for tail in range(firsts[token], firsts[token + 1] if token >= 0 else 0):
            rest = rests[tail]
            found = begun[rest] * powers[place - last[rest]] if rest >= 0 else powers[1]
            if found > 0:
                begun[tail] = found + begun[tail] * powers[place - last[tail]]
                last[tail] = place
                sums[tail, 0] += found * factors[0]
                sums[tail, 1] += found * factors[1]
