"""The subsequence kernel's dynamic program, run on many sequences at once.

At token i of one sequence and token j of the other:

    ending[l]     the weight of the common subsequences of l + 1 tokens that end at i and j
    along[l]      those of l tokens that end at i and before j, decayed up to j
    before[j, l]  those of l tokens that end before i and before j, decayed up to both

    ending[l] = decay² before[j, l] if the tokens match, else 0, with before[j, 0] = 1
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from perceptron_core.examples import Item, Tokens
from perceptron_core.kernels.hot import HotLoop
from perceptron_core.kernels.index import Index, mirror
from perceptron_core.kernels.items import Codebook, Floats, Ints, tokens_of

if TYPE_CHECKING:
    from perceptron_core.kernels.subsequence import Subsequence

LANES = 64  # sequences side by side; the innermost loop runs over them, in vector instructions
_PADDING = -2  # matches nothing, not even a stranger's -1


@HotLoop
def _sweep(
    query: Ints, block: Ints, widths: Ints, shortest: int, longest: int, decay: float, out: Floats
) -> None:
    """Set out[s] to the value of the query with the sequence block[:, s]."""
    lanes = block.shape[1]
    before = np.zeros((len(block), longest, lanes))
    before[:, 0] = 1.0
    along = np.zeros((longest, lanes))
    total = np.zeros((longest, lanes))
    for token in query:
        along[:] = 0.0
        for j in range(len(block)):
            width = widths[j]
            for s in range(width):
                last = before[j, longest - 1, s]
                total[longest - 1, s] += last if block[j, s] == token else 0.0
            for level in range(longest - 1, 0, -1):
                for s in range(width):
                    shorter = before[j, level - 1, s]
                    ending = shorter if block[j, s] == token else 0.0
                    total[level - 1, s] += ending
                    before[j, level, s] = decay * before[j, level, s] + along[level, s]
                    along[level, s] = decay * (along[level, s] + decay * ending)
    for s in range(len(out)):
        for level in range(shortest - 1, longest):
            out[s] += decay * decay * total[level, s]


class LaneIndex(Index):
    """Sequences from longest to shortest, in blocks, so that few lanes run idle."""

    kernel: "Subsequence"

    def __init__(self, kernel: "Subsequence", texts: Sequence[Tokens], alphabet: Codebook) -> None:
        super().__init__(kernel, texts)
        self._alphabet = alphabet
        order = np.argsort([-len(text) for text in texts], kind="stable")
        self._ranks = np.argsort(order)
        self._codes = [alphabet.encode(texts[at]) for at in order]
        self._blocks = {
            start: _block(self._codes[start : start + LANES])
            for start in range(0, len(texts), LANES)
        }

    def rows(self, queries: Sequence[Item]) -> Floats:
        codes = [self._alphabet.encode(tokens_of(query, self.kernel.name)) for query in queries]
        return self._against(codes, [len(self.items)] * len(codes))[:, self._ranks]

    def square(self) -> Floats:
        lower = self._against(self._codes, range(1, len(self.items) + 1))
        return mirror(lower).take(self._ranks, 0).take(self._ranks, 1)

    def diagonal(self) -> Floats:
        values = np.zeros((len(self.items), 1))
        pairs = zip(self._codes, values, strict=True)
        self._run([(codes, *_block([codes]), out) for codes, out in pairs])
        return values[self._ranks, 0]

    def _against(self, queries: list[Ints], stops: Sequence[int]) -> Floats:
        """Each query against the sequences of rank below its stop."""
        values = np.zeros((len(queries), len(self.items)))
        for start, (block, widths) in self._blocks.items() if len(queries) > 1 else ():
            self._run(
                [
                    (
                        query,
                        block,
                        np.minimum(widths, _whole(stop - start)),
                        row[start:stop][:LANES],
                    )
                    for query, stop, row in zip(queries, stops, values, strict=True)
                    if start < stop
                ]
            )
        if len(queries) == 1:
            blocks = self._blocks.items()
            self._run([(queries[0], *block, values[0, at : at + LANES]) for at, block in blocks])
        return values

    def _run(self, jobs: list[tuple[Ints, Ints, Ints, Floats]]) -> None:
        kernel = self.kernel
        calls: list[tuple[Any, ...]] = []
        steps = 0
        for query, block, widths, out in jobs:
            if longest := min(kernel.length, len(query), len(block)):
                calls.append((query, block, widths, kernel.min_length, longest, kernel.decay, out))
                steps += len(query) * block.size * longest
        _sweep.run(calls, steps)


def _whole(lanes: Any) -> Any:
    """Rounded up to whole vectors, which are quicker than a few lanes one by one."""
    return -(-lanes // 8) * 8


def _block(sequences: list[Ints]) -> tuple[Ints, Ints]:
    """Sequences as columns, and how many of them reach each row."""
    lanes = _whole(len(sequences)) if len(sequences) > 2 else len(sequences)
    block = np.full((len(sequences[0]), lanes), _PADDING, dtype=np.intp)
    for lane, codes in enumerate(sequences):
        block[: len(codes), lane] = codes
    return block, np.minimum(_whole((block != _PADDING).sum(axis=1)), lanes)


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
