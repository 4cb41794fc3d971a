"""How often each run of tokens occurs in each text, for a whole corpus at once."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from perceptron_core.examples import Tokens
from perceptron_core.kernels.items import Codebook, Ints, starts_of
from perceptron_core.kernels.shared.coordinates import Matrix


class Level(NamedTuple):
    """The runs of one size, in texts that are laid end to end."""

    size: int
    starts: Ints
    runs: Ints  # the number of the run at each of those starts
    different: int


def levels(alphabet: Codebook, lengths: Ints, sizes: range) -> Iterator[Level]:
    """`alphabet` has encoded the texts, which have these lengths."""
    runs = codes = alphabet.given
    starts, different = np.arange(len(codes)), len(alphabet)
    is_last = np.zeros(len(codes), bool)
    is_last[np.cumsum(lengths)[lengths > 0] - 1] = True
    for size in range(1, min(sizes[-1], lengths.max(initial=0)) + 1):
        if size > 1:
            goes_on = ~is_last[starts + (size - 2)]
            starts = starts[goes_on]
            runs, different = _ranks(runs[goes_on] * len(alphabet) + codes[starts + (size - 1)])
        if size in sizes:
            yield Level(size, starts, runs, different)


class RunCounts:
    """`matrix` has a row for each text, and a column for each run of these sizes in any."""

    def __init__(self, texts: Sequence[Tokens], sizes: range) -> None:
        from scipy.sparse import csr_array, hstack

        self.alphabet = Codebook(chain.from_iterable(texts))
        self._lengths = np.array([*map(len, texts)], np.intp)
        self._levels = partial(levels, self.alphabet, self._lengths, sizes)
        counts = [*map(self._counts, self._levels())] or [csr_array((len(texts), 0))]
        self.matrix: Matrix = hstack(counts, format="csr") if counts[1:] else counts[0]

    def _counts(self, level: Level) -> Matrix:
        from scipy.sparse import csr_array

        rows = starts_of(np.maximum(self._lengths - level.size + 1, 0)).astype(np.int32)
        entries = np.ones(len(level.runs)), level.runs.astype(np.int32), rows
        counts = csr_array(entries, shape=(len(self._lengths), level.different))
        counts.sum_duplicates()
        return counts

    def labelled(self) -> tuple[list[Tokens], Matrix]:
        """Each column's run, and the matrix: by size, and then in the order of first occurrence."""
        tokens, codes = np.array(self.alphabet.keys, object), self.alphabet.given
        labels: list[Tokens] = []
        columns = [np.zeros(0, np.intp)]
        for size, starts, runs, different in self._levels():
            firsts = np.full(different, len(codes))
            np.minimum.at(firsts, runs, starts)
            columns.append(len(labels) + firsts.argsort())
            labels += map(tuple, tokens[codes[np.sort(firsts)[:, None] + np.arange(size)]].tolist())
        return labels, self.matrix[:, np.concatenate(columns)]


def _ranks(keys: Ints) -> tuple[Ints, int]:
    """As `np.unique` with its inverse, in half the memory: the keys are overwritten."""
    order = keys.argsort()
    ordered = keys[order]
    np.cumsum(np.append(False, ordered[1:] != ordered[:-1]), out=ordered)
    keys[order] = ordered
    return keys, int(ordered[-1]) + 1
