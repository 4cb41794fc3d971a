"""The subsequence kernel as a sum over chains of matching token pairs (i, j), rising in both.

Only matches are visited. The chains that end to the left of a column are held in a Fenwick tree,
each entry decayed up to its own column and to the row in which it was last changed.
"""

import math
from collections.abc import Sequence

import numpy as np

from perceptron_core.compiling import HotLoop
from perceptron_core.verify.definitions.base import Integers
from perceptron_core.verify.numbers import Floats


class Chains:
    """Some texts, with every token's places in them."""

    def __init__(self, texts: Sequence[Integers], sizes: range, decay: float) -> None:
        self._sizes, self._decay = sizes, decay
        lengths = [len(text) for text in texts]
        tokens = np.concatenate([np.empty(0, np.intp), *texts])
        order = np.argsort(tokens, kind="stable")
        self._longest, self._bounds = max(lengths), np.cumsum([0, *lengths])
        owners = np.repeat(np.arange(len(texts)), lengths)[order]
        self._spots = np.column_stack([owners, order - self._bounds[owners]])
        self._tokens = tokens[order]

    def may_underflow(self, text: Integers) -> bool:
        return (len(text) + self._longest) * -math.log(self._decay) > 550

    def logs(self, text: Integers) -> Floats:
        """The logs of a text's values with these."""
        plain = self._run(text, logs=False)[0]
        doubtful = ~np.isfinite(plain)
        if self.may_underflow(text) and (plain < 1e-200).any():
            sharing = self._spots[np.isin(self._tokens, text), 0]  # any other has a true 0
            doubtful[sharing] |= plain[sharing] < 1e-200
        return self._run(text, logs=True)[0] if doubtful.any() else np.log(plain)

    def endings(self, text: Integers) -> tuple[Integers, Integers, Floats]:
        """Against one text: each match's offsets, and the chains of each size that end there."""
        starts, stops = self._matches(text)
        rows = np.repeat(np.arange(len(text)), stops - starts)
        matched = (self._spots[start:stop, 1] for start, stop in zip(starts, stops, strict=True))
        columns = np.concatenate([rows[:0], *matched])
        return rows, columns, self._run(text, logs=False, kept=len(rows))[1]

    def _matches(self, text: Integers) -> tuple[Integers, Integers]:
        return self._tokens.searchsorted(text), self._tokens.searchsorted(text, "right")

    def _run(self, text: Integers, *, logs: bool, kept: int = 0) -> tuple[Floats, Floats]:
        starts, stops = self._matches(text)
        longest = max(1, min(self._sizes[-1], len(text), self._longest))
        fades = np.arange(len(text) + self._longest + 3) * math.log(self._decay)
        if not logs:  # subnormal numbers are slow, and too faint to matter
            fades = np.where(fades > -700, np.exp(fades), 0)
        totals = np.full(len(self._bounds) - 1, -np.inf if logs else 0.0)
        endings = np.zeros((kept, longest))
        steps = int((stops - starts).sum()) * longest * self._longest.bit_length()
        shared = starts, stops, self._spots, self._bounds
        _sum_chains.run([(*shared, self._sizes[0], fades, logs, totals, endings)], steps)
        return totals, endings


@HotLoop
def _sum_chains(
    starts: Integers,
    stops: Integers,
    spots: Integers,
    bounds: Integers,
    shortest: int,
    fades: Floats,
    logs: bool,
    totals: Floats,
    endings: Floats,
) -> None:
    """Token i matches spots[starts[i]:stops[i]], each a text and an offset in it."""
    longest, zero, done = endings.shape[1], -np.inf if logs else 0.0, 0
    held = np.full((bounds[-1] + 1, longest), zero)  # column s has the chains of s pairs
    since, ending = np.zeros(bounds[-1] + 1, np.intp), np.empty(longest)
    for i in range(len(starts)):
        for spot in range(stops[i] - 1, starts[i] - 1, -1):  # leftwards, so none feeds its own row
            owner, j = spots[spot, 0], spots[spot, 1]
            base, k = bounds[owner], j
            ending[0] = fades[2]
            for size in range(1, longest):
                ending[size] = zero
            while k > 0:
                fade = fades[i - since[base + k] + j + 1 - k]
                for size in range(1, longest):
                    if logs:
                        ending[size] = np.logaddexp(ending[size], held[base + k, size] + fade)
                    else:
                        ending[size] += held[base + k, size] * fade
                k -= k & -k
            for size in range(shortest - 1, longest):
                total, found = totals[owner], ending[size]
                totals[owner] = np.logaddexp(total, found) if logs else total + found
            for size in range(longest if len(endings) else 0):
                endings[done + spot - starts[i], size] = ending[size]
            k = j + 1
            while k <= bounds[owner + 1] - base:
                old, new = fades[i - since[base + k]], fades[k - j - 1]
                since[base + k] = i
                for size in range(1, longest):
                    before, found = held[base + k, size], ending[size - 1]
                    if logs:
                        held[base + k, size] = np.logaddexp(before + old, found + new)
                    else:
                        held[base + k, size] = before * old + found * new
                k += k & -k
        done += stops[i] - starts[i]
