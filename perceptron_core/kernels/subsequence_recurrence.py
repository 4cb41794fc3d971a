"""The subsequence kernel's dynamic program, run on many sequences at once.

At token i of one sequence and token j of the other:

    before[l][j]  the weight of the common subsequences of l tokens that end before i and before j,
                  decayed up to both; 1 for l = 0
    ending        those of l + 1 tokens that end at i and j: decay² before[l][j] if the tokens match
    along         those that end at i and before j, decayed up to j
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from perceptron_core.examples import Item, Tokens
from perceptron_core.kernels.hot import HotLoop
from perceptron_core.kernels.index import BAND, Index, mirror
from perceptron_core.kernels.items import Codebook, Floats, tokens_of
from perceptron_core.kernels.lanes import LANES, load, store

if TYPE_CHECKING:
    from perceptron_core.kernels.subsequence import Subsequence

_PADDING = -2.0  # matches nothing, not even a stranger's -1


@HotLoop
def _sweep(
    query: Floats, block: Floats, shortest: int, longest: int, decay: float, out: Floats
) -> None:
    """Set out[0] to the query's values with `block`: one sequence, or LANES of them as columns."""
    before = np.zeros((longest, *block.shape))
    before[0] = 1.0
    square = decay * decay
    zero = total = 0.0 * load(before[0], 0)
    for token in query:
        for level in range(longest - 1, -1, -1):  # downwards, to read what the last token left
            shorter, found, along = before[level], zero, zero
            if level == longest - 1:
                for j in range(len(block)):
                    found = found + load(shorter, j) * (load(block, j) == token)
            else:
                longer = before[level + 1]
                for j in range(len(block)):
                    ending = load(shorter, j) * (load(block, j) == token)
                    found = found + ending
                    store(longer, j, decay * load(longer, j) + along)
                    along = decay * along + square * ending
            if level + 1 >= shortest:
                total = total + square * found
    store(out, 0, total)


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
            for start in range(0, len(texts), LANES)
            for offset, block in enumerate(_blocks(self._codes[start : start + LANES]))
        ]

    def _encode(self, item: Item) -> Floats:
        return self._alphabet.encode(tokens_of(item, self.kernel.name)).astype(float)

    def rows(self, queries: Sequence[Item]) -> Floats:
        codes = [self._encode(query) for query in queries]
        return self._against(codes, [len(self.items)] * len(codes))[:, self._ranks]

    def square(self) -> Floats:
        lower = self._against(self._codes, range(1, len(self.items) + 1))
        values: Floats = mirror(lower[:, : len(lower)])[np.ix_(self._ranks, self._ranks)]
        return values

    def diagonal(self) -> Floats:
        values = np.zeros(len(self.items))
        self._run([(codes, codes, values[at:]) for at, codes in enumerate(self._codes)])
        return values[self._ranks]

    def _against(self, queries: list[Floats], stops: Sequence[int]) -> Floats:
        """Each query against the sequences of rank below its stop, with spare columns after."""
        values = np.zeros((len(queries), len(self.items) + LANES))
        rows = list(zip(queries, stops, values, strict=True))
        for at in range(0, len(rows), BAND):
            jobs = [
                (query, block, row[start:] if block.ndim == 1 else row[None, start : start + LANES])
                for start, block in self._blocks
                for query, stop, row in rows[at : at + BAND]
                if start < stop
            ]
            self._run(jobs)
        return values

    def _run(self, jobs: list[tuple[Floats, Floats, Floats]]) -> None:
        kernel = self.kernel
        calls: list[tuple[Any, ...]] = []
        steps = 0
        for query, block, out in jobs:
            if longest := min(kernel.length, len(query), len(block)):
                calls.append((query, block, kernel.min_length, longest, kernel.decay, out))
                steps += len(query) * len(block) * longest * (1 if block.ndim == 1 else 5)
        _sweep.run(calls, steps)


def _blocks(sequences: list[Floats]) -> list[Floats]:
    """The sequences as columns of one block, or one by one if padding would fill most of it."""
    if sum(map(len, sequences)) <= 2 * len(sequences[0]):
        return sequences
    block = np.full((len(sequences[0]), LANES), _PADDING)
    for lane, codes in enumerate(sequences):
        block[: len(codes), lane] = codes
    return [block]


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
