"""The subsequence kernel as a sum over chains of matching token pairs (i, j), rising in both.

A chain's weight depends only on its first pair and its last, so between them it is just counted.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptron_core.verify.definitions.base import Integers
from perceptron_core.verify.numbers import Arithmetic, Floats, in_range

_CELLS = 2**16  # token pairs held at once


class _Side(NamedTuple):
    """One side of many comparisons, a row for each, less the tokens that the other side lacks."""

    tokens: Integers
    fades: Floats  # the log of decay ^ offset, counted from the middle of the text


def by_chains(
    texts: Sequence[Integers], sizes: range, decay: float
) -> Callable[[Integers], Floats]:
    """A function from any text to the logs of its values with these."""
    batches, fade = _batches(texts), math.log(decay)
    letters = 1 + max(int(text.max(initial=0)) for text in texts)

    def row(text: Integers) -> Floats:
        logs, used = np.empty(len(texts)), _has(text[None], letters)[0]
        for owners, others in batches:
            ours = _side(text[None], _has(others, letters)[:, text], fade, padding=-1)
            theirs = _side(others, used[others], fade, padding=-2)
            reach = (len(text) + others.shape[1]) / 2 + 2 * sizes[0]
            chains = partial(_sum_chains, ours, theirs, sizes, fade)
            logs[owners] = in_range(chains, plain=reach * -fade < 600)
        return logs

    return row


def _has(texts: Integers, letters: int) -> NDArray[np.bool_]:
    """For each text, which letters it has. The last two stand for -2 and -1, which none has."""
    has = np.zeros((len(texts), letters + 2), bool)
    np.put_along_axis(has, texts, texts >= 0, axis=1)
    return has


def _side(texts: Integers, shared: NDArray[np.bool_], fade: float, padding: int) -> _Side:
    offsets = np.argsort(~shared, axis=1, kind="stable")[:, : shared.sum(axis=1).max()]
    tokens = np.take_along_axis(np.where(shared, texts, padding), offsets, axis=1)
    return _Side(tokens, (offsets + 0.5 - texts.shape[1] / 2) * fade)


def _sum_chains(ours: _Side, theirs: _Side, sizes: range, fade: float, ring: Arithmetic) -> Floats:
    (count, width), height = theirs.tokens.shape, ours.tokens.shape[1]
    longest = min(sizes[-1], height, width)
    total = np.full(count, ring.zero)
    above = np.full((longest, count, width), ring.zero)  # by size: chains that end in earlier rows
    strip = max(1, _CELLS // max(1, count * width))
    for top in range(0, height, strip):
        match = ours.tokens.T[top : top + strip, :, None] == theirs.tokens
        pairs = np.flatnonzero(match)
        i, owner, j = np.unravel_index(pairs, match.shape)
        fades = ours.fades[owner, top + i] + theirs.fades[owner, j]
        ending, closing = ring.from_log(fade - fades), ring.from_log(fade + fades)
        for size in range(1, longest + 1):
            if size in sizes:
                ring.add.at(total, owner, ring.times(ending, closing))
            if size < longest:
                # Cell (i + 1, j) holds the chains that end at (i, j). Sum down, then along.
                cells = np.full((len(match) + 1, count, width), ring.zero)
                cells[0], cells[1:].reshape(-1)[pairs] = above[size], ending
                for upper, lower in pairwise(cells):
                    ring.add(upper, lower, out=lower)
                above[size] = cells[-1]
                ring.add.accumulate(cells, axis=2, out=cells)
                ending = np.where(j > 0, cells.reshape(-1)[pairs - 1], ring.zero)
    return total


def _batches(texts: Sequence[Integers]) -> list[tuple[list[int], Integers]]:
    """Texts of like length side by side, padded with a number that matches nothing."""
    alike = defaultdict(list)
    for owner, text in enumerate(texts):
        alike[int(math.log(len(text) + 8, 1.3))].append(owner)
    batches = []
    for owners in alike.values():
        padded = np.full((len(owners), max(1, *(len(texts[owner]) for owner in owners))), -2)
        for row, owner in zip(padded, owners, strict=True):
            row[: len(texts[owner])] = texts[owner]
        step = max(1, _CELLS // padded.shape[1] // 4)
        batches += [
            (owners[i : i + step], padded[i : i + step]) for i in range(0, len(owners), step)
        ]
    return batches
