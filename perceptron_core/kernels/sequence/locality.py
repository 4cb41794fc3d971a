"""The locality-improved kernel of Zien et al.: matches count for more when they lie together."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import ClassVar

import numpy as np

from perceptron_core.examples import Item, Tokens
from perceptron_core.explanation import WINDOWS
from perceptron_core.kernels.counting import Count
from perceptron_core.kernels.index import Index
from perceptron_core.kernels.items import Codebook, Floats, places, starts_of, tokens_of
from perceptron_core.kernels.kernel import Kernel
from perceptron_core.kernels.parts import Candidate, Key, Piece, Place, keep_with_prefixes
from perceptron_core.kernels.shared.grid import Grid
from perceptron_core.kernels.shared.listing import Listing
from perceptron_core.kernels.shared.parameters import check_whole, refuse
from perceptron_core.kernels.shared.wide import ONE, ZERO
from perceptron_core.trace.events import Feature

Matches = tuple[tuple[int, int], ...]  # offsets in a and in b


@dataclass(frozen=True)
class Locality(Kernel):
    """Weighted matches in each window, raised to `inner`, summed, and raised to `outer`."""

    name = "locality"
    shifts: ClassVar[Matches] = ((0, 0),)  # position q counts a[q + i] == b[q + j] for each (i, j)
    window: int = 5
    inner: int = 2
    outer: int = 1

    def __post_init__(self) -> None:
        check_whole(self, "window", 999)
        check_whole(self, "inner", 100)
        check_whole(self, "outer", 100)
        if self.window % 2 == 0:
            raise refuse(self, "window", "odd, so that it has a centre")

    def value(self, a: Item, b: Item) -> Decimal:
        return _value(self, a, b)

    @property
    def window_weights(self) -> Floats:
        """As whole numbers, so that sums are exact. They are divided by the centre's later."""
        peak = self.window // 2 + 1
        return (peak - np.abs(np.arange(1 - peak, peak))).astype(float)

    def window_sums(self, values: Floats) -> Floats:
        """The weighted sum of the values in the window around each."""
        weights = self.window_weights
        return np.convolve(values, weights, "same") / float(weights.max())

    def total(self, sums: Floats) -> Decimal:
        """The sum of each window's sum to the power `inner`."""
        levels = zip(*np.unique(sums, return_counts=True), strict=True)
        return sum((Decimal(level) ** self.inner * int(count) for level, count in levels), ZERO)

    def parts(self, a: Item, b: Item, limit: int) -> list[Piece]:
        ours, theirs = tokens_of(a, self.name), tokens_of(b, self.name)
        windows = _Windows(self, [b])
        sums = windows.sums(a)
        heavy = np.argsort(-sums, kind="stable")[: min(WINDOWS, np.count_nonzero(sums))]
        # Windows that show the same matches are one part, so a part needs its neighbours too.
        reach = 2 * windows.margin
        near = np.unique(np.add.outer(heavy, np.arange(-reach, reach + 1)).clip(0, len(sums) - 1))
        shown = {
            at: self._shown(ours, theirs, at - windows.margin) for at in near.tolist() if sums[at]
        }
        weights: dict[Matches, Decimal] = defaultdict(Decimal)
        for at, matches in shown.items():
            weights[matches] += Decimal(sums[at]) ** self.inner
        rest = (self.total(sums) or ONE) ** (self.outer - 1)
        candidates: dict[Key, Candidate] = {
            shown[at]: Candidate(len(shown[at]), weights[shown[at]] * rest) for at in heavy.tolist()
        }

        def place(matches: Matches) -> Place:
            in_a, in_b = zip(*matches, strict=True)
            return "tokens", tuple(ours[at] for at in in_a), places(a, in_a), places(b, in_b)

        return keep_with_prefixes(candidates, limit, place)

    def _shown(self, a: Tokens, b: Tokens, centre: int) -> Matches:
        """The matches that a window's part shows: those at the one shift that has most."""
        found: dict[int, set[tuple[int, int]]] = defaultdict(set)
        start, stop = centre - self.window // 2, centre + self.window // 2 + 1
        for i, j in self.shifts:
            inside = range(max(start, -i, -j), min(stop, len(a) - i, len(b) - j))
            found[j - i].update((q + i, q + j) for q in inside if a[q + i] == b[q + j])
        largest = max(found.values(), key=len)
        return tuple(sorted(largest))

    def index(self, items: Sequence[Item]) -> Index:
        return _Windows(self, items)

    def count(self, items: Sequence[Item]) -> Count:
        seen = {spot for item in items for spot in enumerate(tokens_of(item, self.name))}
        return Count(Decimal(len(seen)), "present", "at least")

    def fill(self, a: Item, b: Item) -> Grid:
        """Each window's weight is shared among its matches, by what they add to its sum."""
        ours, theirs = tokens_of(a, self.name), tokens_of(b, self.name)
        windows = _Windows(self, [b])
        sums = windows.sums(a)
        rest = float((self.total(sums) or ONE) ** (self.outer - 1))
        shares = self.window_sums(np.where(sums > 0, sums ** (self.inner - 1), 0)) * rest
        cells: dict[tuple[int, int], float] = defaultdict(float)
        for i, j in self.shifts:
            for q in range(max(-i, -j), min(len(ours) - i, len(theirs) - j)):
                if ours[q + i] == theirs[q + j]:
                    cells[q + i, q + j] += shares[q + windows.margin]
        order = sorted(cells)
        rows, columns = np.array(order, np.intp).reshape(-1, 2).T
        return Grid((len(ours), len(theirs)), rows, columns, np.array([cells[at] for at in order]))

    def listing(self, items: Sequence[Item]) -> Listing:
        return _Placed(self, items)


@lru_cache(maxsize=128)  # an explanation asks several times, and self-pairs recur
def _value(kernel: Locality, a: Item, b: Item) -> Decimal:
    return kernel.total(_Windows(kernel, [b]).sums(a)) ** kernel.outer


class _Placed(Listing):
    """A token at a position: the product in which every factor is that one match."""

    form = "placed"

    def __init__(self, kernel: Locality, items: Sequence[Item]) -> None:
        super().__init__(items, range(1, 2))
        self._kernel, self._steps = kernel, sorted({step for step, _ in kernel.shifts})

    def features(self, item: Item) -> Iterator[tuple[tuple[int, str], float]]:
        kernel = self._kernel
        alone = float(((kernel.window_weights / kernel.window_weights.max()) ** kernel.inner).sum())
        tokens = enumerate(tokens_of(item, kernel.name))
        counts = Counter((at - step, token) for at, token in tokens for step in self._steps)
        for key, count in counts.items():
            yield key, (alone**0.5 * count**kernel.inner) ** kernel.outer

    def holders(self, keys: Sequence[tuple[int, str]], item: Item) -> list[bool]:
        tokens = dict(enumerate(tokens_of(item, self._kernel.name)))
        return [any(tokens.get(at + step) == token for step in self._steps) for at, token in keys]

    def named(self, key: tuple[int, str]) -> Feature:
        return Feature(label=key[1:], place=key[0], size=1)


class _Windows(Index):
    """All the sequences end to end, each with margins for the windows that overhang it."""

    kernel: Locality

    def __init__(self, kernel: Locality, items: Sequence[Item]) -> None:
        super().__init__(kernel, items)
        texts = [tokens_of(item, kernel.name) for item in items]
        self.margin = kernel.window // 2 + max(map(max, kernel.shifts))
        blank = (None,) * self.margin
        padded = [token for text in texts for token in (*blank, *text, *blank, None)]
        self._alphabet = Codebook(padded)
        self._codes = self._alphabet.given
        sizes = [len(text) + 2 * self.margin + 1 for text in texts]
        self._starts = starts_of(sizes)[:-1]
        self._offsets = np.arange(len(padded)) - np.repeat(self._starts, sizes)

    def sums(self, query: Item) -> Floats:
        """The weighted matches in the window around every position."""
        unknown = np.full(self.margin + 1, -1)
        codes = self._alphabet.encode(tokens_of(query, self.kernel.name))
        codes = np.concatenate((unknown[1:], codes, unknown))
        matches = np.zeros(len(self._codes))
        for i, j in self.kernel.shifts:
            matches += codes.take(self._offsets + i, mode="clip") == np.roll(self._codes, -j)
        return self.kernel.window_sums(matches)

    def row(self, query: Item) -> Floats:
        totals = np.add.reduceat(self.sums(query) ** self.kernel.inner, self._starts)
        return totals**self.kernel.outer
