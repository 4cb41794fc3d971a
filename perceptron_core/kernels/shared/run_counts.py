"""How often each run of tokens occurs in each text, for a whole corpus at once."""

from collections.abc import Iterator, Sequence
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
        self._firsts: dict[int, Ints] = {}  # by size, where each run first starts
        lengths, counts = np.array([*map(len, texts)], np.intp), [csr_array((len(texts), 0))]
        for size, starts, runs, different in levels(self.alphabet, lengths, sizes):
            self._firsts[size] = np.full(different, len(self.alphabet.given))
            np.minimum.at(self._firsts[size], runs, starts)
            rows = starts_of(np.maximum(lengths - size + 1, 0)).astype(np.int32)
            entries = np.ones(len(runs)), runs.astype(np.int32), rows
            counts.append(csr_array(entries, shape=(len(texts), different)))
            counts[-1].sum_duplicates()
        self.matrix: Matrix = counts[-1] if len(counts) < 3 else hstack(counts[1:], format="csr")

    def labelled(self) -> tuple[list[Tokens], Matrix]:
        """Each column's run, and the matrix: by size, and then in the order of first sight."""
        tokens, codes = np.array(self.alphabet.keys, object), self.alphabet.given
        labels: list[Tokens] = []
        columns = [np.zeros(0, np.intp)]
        for size, starts in self._firsts.items():
            columns.append(len(labels) + starts.argsort())
            labels += map(tuple, tokens[codes[np.sort(starts)[:, None] + np.arange(size)]].tolist())
        return labels, self.matrix[:, np.concatenate(columns)]


def _ranks(keys: Ints) -> tuple[Ints, int]:
    """As `np.unique` with its inverse, in half the memory: the keys are overwritten."""
    order = keys.argsort()
    ordered = keys[order]
    np.cumsum(np.append(False, ordered[1:] != ordered[:-1]), out=ordered)
    keys[order] = ordered
    return keys, int(ordered[-1]) + 1
