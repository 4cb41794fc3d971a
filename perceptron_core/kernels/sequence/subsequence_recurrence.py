"""The subsequence kernel's dynamic program, run on many sequences at once.

At token i of one sequence and token j of the other:

    before[l][j]  what a match at i and j would weigh as the end of subsequences of l + 1 tokens:
                  those of l tokens that end before both, decayed up to both; decay² for l = 0
    along         the weight of those that end at i and before j, decayed up to j

`_sweep` keeps each weight divided by decay^(i + j), which makes every step a plain addition. So
that nothing overflows, i and j count from the start of a stretch, after which the decay is applied.
"""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from perceptron_core.compiling import HotLoop
from perceptron_core.examples import Item, Tokens
from perceptron_core.kernels.index import BAND, Index, mirror
from perceptron_core.kernels.items import Codebook, Floats, Ints, starts_of, tokens_of
from perceptron_core.kernels.shared.grid import matches
from perceptron_core.lanes import DOUBLES, fused, load, store, where

if TYPE_CHECKING:
    from perceptron_core.kernels.sequence.subsequence import Subsequence

_PADDING = -2.0  # matches nothing, not even an unknown token's -1
_STRETCH, _FAINTEST = 256, 1e-30  # a stretch ends after this many tokens, or at this much decay


@partial(HotLoop, needs="perceptron_core.lanes_numba")
def _sweep(
    block: Floats,
    codes: Floats,
    bounds: Ints,
    shortest: int,
    longest: int,
    square: float,
    fades: Floats,
    out: Floats,
) -> None:
    """Set out[q] to the values of the query codes[bounds[q]:bounds[q + 1]] with `block`.

    `fades` are the powers of the decay over one stretch. Three levels share each pass.
    """
    stretch, zero = len(fades) - 1, 0.0 * load(block, 0)
    counted = np.zeros(min(longest, len(block)) + 4)  # 1 for each level whose length counts
    counted[shortest - 1 : longest] = 1.0
    for q in range(len(out)):
        begin, size = bounds[q], bounds[q + 1] - bounds[q]
        top = min(longest, size, len(block)) - 1
        levels = 4 + max(top - 1, 0) // 3 * 3
        cells = size * levels * (out.size // len(out))
        memory = np.zeros(cells + 8)
        skip = -np.intp(memory.ctypes.data) % 64 // 8  # to a cache line, which is a third quicker
        before = memory[skip : skip + cells].reshape((size * levels, *block.shape[1:]))
        for j in range(size):
            store(before, j * levels, zero + 1 / fades[j % stretch])
        total, row = zero, 0
        for i in range(len(block)):
            if row == stretch:
                row = 0
                for cell in range(len(before)):
                    store(before, cell, load(before, cell) * (fades[-1] if cell % levels else 1.0))
            token, found = load(block, i), zero
            for base in range(levels - 4, -1, -3):  # downwards, to read what the last token left
                lift, depth = 1.0 if base else square / fades[row], top - base
                first, second, third = counted[base + 1], counted[base + 2], counted[base + 3]
                singles = along_low = along_middle = along_high = zero
                for start in range(0, size, stretch):
                    for column in range(min(stretch, size - start)):
                        match = where(token == load(codes, begin + start + column), 1.0, 0.0)
                        cell = (start + column) * levels + base
                        low = load(before, cell + 1)
                        store(before, cell + 1, low + along_low)
                        along_low = fused(match, lift * load(before, cell), along_low)
                        singles, ending = singles + match, first * low
                        if depth > 1:
                            middle = load(before, cell + 2)
                            store(before, cell + 2, middle + along_middle)
                            along_middle = fused(match, low, along_middle)
                            ending = fused(second, middle, ending)
                            if depth > 2:
                                high = load(before, cell + 3)
                                store(before, cell + 3, high + along_high)
                                along_high = fused(match, middle, along_high)
                                ending = fused(third, high, ending)
                        found = fused(match, load(fades, column) * ending, found)
                    along_low, along_middle = fades[-1] * along_low, fades[-1] * along_middle
                    along_high = fades[-1] * along_high
            total, row = total + fades[row] * found + counted[0] * square * singles, row + 1
        store(out, q, total)


def _fades(decay: float) -> Floats:
    powers: Floats = decay ** np.arange(_STRETCH + 1.0)
    return powers[: max(2, np.count_nonzero(powers > _FAINTEST))]


class _Job(NamedTuple):
    block: Floats  # one sequence, or DOUBLES of them as columns
    codes: Floats  # the queries, end to end
    bounds: Ints

    def steps(self, length: int) -> int:
        cells = len(self.block) * int(self.bounds[-1] - self.bounds[0])
        return cells * min(length, len(self.block)) * (1 if self.block.ndim == 1 else 5)


class LaneIndex(Index):
    """Sequences from longest to shortest, in blocks, so that few lanes run idle."""

    kernel: "Subsequence"

    def __init__(self, kernel: "Subsequence", texts: Sequence[Tokens], alphabet: Codebook) -> None:
        super().__init__(kernel, texts)
        self._alphabet = alphabet
        order = np.argsort([-len(text) for text in texts], kind="stable")
        self._ranks = np.argsort(order)
        self._codes = [self._encode(texts[at]) for at in order]
        self._blocks = [
            (start + offset, block)
            for start in range(0, len(texts), DOUBLES)
            for offset, block in enumerate(_blocks(self._codes[start : start + DOUBLES]))
            if len(block)
        ]

    def _encode(self, item: Item) -> Floats:
        return self._alphabet.encode(tokens_of(item, self.kernel.name)).astype(float)

    def rows(self, queries: Sequence[Item]) -> Floats:
        return self._against([self._encode(query) for query in queries])[:, self._ranks]

    def square(self) -> Floats:
        lower = self._against(self._codes, lower_only=True)
        values: Floats = mirror(lower[:, : len(lower)])[np.ix_(self._ranks, self._ranks)]
        return values

    def diagonal(self) -> Floats:
        jobs = [_Job(codes, codes, starts_of([len(codes)])) for codes in self._codes if len(codes)]
        values = np.zeros(len(self.items))
        values[: len(jobs)] = np.ravel(self._run(jobs))
        return values[self._ranks]

    def _against(self, queries: list[Floats], *, lower_only: bool = False) -> Floats:
        """Each query against the sequences by rank, with spare columns after them."""
        values = np.zeros((len(queries), len(self.items) + DOUBLES))
        codes, bounds = np.concatenate(queries), starts_of([len(query) for query in queries])
        for top in range(0, len(queries), BAND):
            bottom = min(top + BAND, len(queries))
            jobs = {
                (row, column): _Job(block, codes, bounds[row : bottom + 1])
                for column, block in self._blocks
                if (row := max(top, column) if lower_only else top) < bottom
            }
            for (row, column), out in zip(jobs, self._run(list(jobs.values())), strict=True):
                values[row:bottom, column : column + out[0].size] = out.reshape(len(out), -1)
        return values

    def _run(self, jobs: list[_Job]) -> list[Floats]:
        kernel = self.kernel
        rules = kernel.min_length, kernel.length, kernel.decay * kernel.decay, _fades(kernel.decay)
        outs = [np.zeros((len(bounds) - 1, *block.shape[1:])) for block, _, bounds in jobs]
        steps = sum(job.steps(kernel.length) for job in jobs)
        _sweep.run([(*job, *rules, out) for job, out in zip(jobs, outs, strict=True)], steps)
        return outs


def _blocks(sequences: list[Floats]) -> list[Floats]:
    """The sequences as columns of one block, or one by one if padding would fill most of it."""
    if sum(map(len, sequences)) <= 2 * len(sequences[0]):
        return sequences
    block = np.full((len(sequences[0]), DOUBLES), _PADDING)
    for lane, codes in enumerate(sequences):
        block[: len(codes), lane] = codes
    return [block]


def endings(kernel: "Subsequence", a: Tokens, b: Tokens) -> tuple[Ints, Ints, Floats]:
    """For each pair of equal tokens, the weight of the subsequences of each length ending there."""
    alphabet, longest = Codebook(a), min(kernel.length, len(a), len(b))
    ours, theirs = alphabet.given, alphabet.encode(b)
    rows, columns = matches(ours, theirs, longest)
    weights = np.zeros((len(rows), longest))
    if len(rows):
        _keep_endings.run([(ours, theirs, kernel.decay, weights)], len(a) * len(b) * longest)
    return rows, columns, weights


@HotLoop
def _keep_endings(ours: Ints, theirs: Ints, decay: float, out: Floats) -> None:
    """The recurrence for one pair, with a row of `out` for each match."""
    longest, done, square = out.shape[1], 0, decay * decay
    before = np.zeros((longest + 1, len(theirs)))
    before[0] = 1.0
    for token in ours:
        for level in range(longest - 1, -1, -1):
            along, match = 0.0, done
            for j in range(len(theirs)):
                faded = decay * before[level + 1, j] + along
                before[level + 1, j] = faded if faded > 1e-305 else 0.0  # subnormals are slow
                along = decay * along if along > 1e-305 else 0.0
                if theirs[j] == token:
                    out[match, level] = square * before[level, j]
                    along += out[match, level]
                    match += 1
        done = match


@np.errstate(all="ignore")
def log_value(kernel: "Subsequence", a: Tokens, b: Tokens) -> float:
    """The same recurrence in logarithms, for one pair whose value lies beyond a float's range."""
    alphabet = Codebook(b)
    codes, fade = alphabet.encode(b), np.log(kernel.decay)
    ramp = fade * np.arange(len(b))
    before = np.full((min(kernel.length, len(a), len(b)), len(b)), -np.inf)
    before[0] = 0.0
    total = -np.inf
    for i, token in enumerate(alphabet.encode(a)):
        live = before[: i + 2]  # no subsequence is longer than the tokens read
        ending = np.where(codes == token, live + 2 * fade, -np.inf)
        counted = ending[kernel.min_length - 1 :]
        if np.isfinite(peak := counted.max(initial=-np.inf)):
            total = np.logaddexp(total, peak + np.log(np.exp(counted - peak).sum()))
        along = np.logaddexp.accumulate(ending[:-1] - ramp, axis=1) + ramp
        live[1:, 1:] = np.logaddexp(live[1:, 1:] + fade, along[:, :-1])
    return float(total)
