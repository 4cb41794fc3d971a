"""Subsequences as explicit features: all of them on a small alphabet, else the heavy ones."""

from collections.abc import Sequence
from decimal import Decimal
from typing import TYPE_CHECKING

import numpy as np

from perceptron_core.examples import Item, Tokens
from perceptron_core.kernels.index import Index, mirror
from perceptron_core.kernels.items import Codebook, Floats, Ints, group, tokens_of
from perceptron_core.kernels.parts import MOST_PARTS
from perceptron_core.kernels.wide import ONE

if TYPE_CHECKING:
    from perceptron_core.kernels.subsequence import Subsequence

_BEAM = 32


class Prefixes:
    """Some subsequences of one text, all of one length, growing a token at a time."""

    def __init__(self, codes: Ints, letters: int, decay: float) -> None:
        self._codes, self._letters, self._decay = codes, letters, decay
        # reach[p, i]: the weight of prefix p's occurrences, if the token at i were added to it
        self.reach: Floats = np.full((1, len(codes)), decay)

    def extensions(self) -> Floats:
        """The feature value of each prefix followed by each letter, flattened."""
        count, slots = len(self.reach), self._letters + 1  # the first slot takes strangers
        cells = np.arange(count)[:, None] * slots + self._codes + 1
        sums = np.bincount(cells.ravel(), self.reach.ravel(), count * slots)
        return sums.reshape(count, slots)[:, 1:].ravel().astype(float)

    def extend(self, chosen: Ints) -> None:
        """Make the chosen extensions the new prefixes."""
        prefixes, letters = np.divmod(chosen, self._letters)
        ending = np.where(self._codes == letters[:, None], self.reach[prefixes], 0.0)
        reach = np.zeros_like(ending)
        reach[:, 1:] = self._decay * ending[:, :-1]
        gap = 1
        while gap < len(self._codes) and (fade := self._decay**gap):  # a running sum, by doubling
            reach[:, gap:] += fade * reach[:, :-gap]
            gap *= 2
        self.reach = reach


def worth_listing(letters: int, length: int, sizes: list[int]) -> bool:
    """Whether listing every feature beats the dynamic program, in memory linear in the texts."""
    if not 0 < letters**length <= 2**16 or length > 16:
        return False
    prefixes, total = letters ** (length - 1), sum(sizes)
    small = prefixes * letters * len(sizes) <= 2**20 + 32 * total and prefixes * max(sizes) <= 2**23
    return bool(small and prefixes <= max(64, total / 16))


class FeatureIndex(Index):
    """A row of features for each text, so that a Gram matrix is one matrix product."""

    kernel: "Subsequence"

    def __init__(self, kernel: "Subsequence", texts: Sequence[Tokens], alphabet: Codebook) -> None:
        super().__init__(kernel, texts)
        self._alphabet = alphabet
        self._matrix = np.array([self._features(text) for text in texts])

    def _features(self, item: Item) -> Floats:
        codes = self._alphabet.encode(tokens_of(item, self.kernel.name))
        prefixes = Prefixes(codes, len(self._alphabet), self.kernel.decay)
        levels = [prefixes.extensions()]
        while len(levels) < self.kernel.length:
            prefixes.extend(np.arange(len(levels[-1])))
            levels.append(prefixes.extensions())
        return np.concatenate(levels[self.kernel.min_length - 1 :])

    def rows(self, queries: Sequence[Item]) -> Floats:
        return np.array([self._features(query) for query in queries]) @ self._matrix.T

    def square(self) -> Floats:
        return mirror(self._matrix @ self._matrix.T)

    def diagonal(self) -> Floats:
        squares: Floats = np.einsum("ij,ij->i", self._matrix, self._matrix)
        return squares


class Search:
    """A beam search for heavy features of two texts. `found` has each one's value in both."""

    def __init__(self, kernel: "Subsequence", a: Tokens, b: Tokens) -> None:
        self._alphabet = Codebook(a + b)
        letters = len(self._alphabet)
        codes = [self._alphabet.encode(text) for text in (a, b)]
        self._where = [group(each, letters) for each in codes]
        self.gapped = _gapped(kernel, a, b)
        self.found: dict[Tokens, tuple[Decimal, Decimal]] = {}
        sides = [Prefixes(each, letters, kernel.decay) for each in codes]
        scales = [ONE, ONE]  # taken out of each side at each length, so that nothing overflows
        labels: list[Tokens] = [()]
        longest = min(kernel.length, kernel.min_length + MOST_PARTS - 1)
        for size in range(1, longest + 1):
            in_a, in_b = (side.extensions() for side in sides)
            wanted = [
                labels.index(label[: size - 1]) * letters + self._alphabet.encode(label)[size - 1]
                for label in self.gapped
                if len(label) >= size
            ]
            chosen = np.array(list(dict.fromkeys(_heavy(in_a, in_b) + wanted)), dtype=np.intp)
            steps = (divmod(at, letters) for at in chosen.tolist())
            labels = [(*labels[prefix], str(self._alphabet.keys[last])) for prefix, last in steps]
            if size >= kernel.min_length:
                for label, x, z in zip(labels, in_a[chosen], in_b[chosen], strict=True):
                    self.found[label] = scales[0] * Decimal(x), scales[1] * Decimal(z)
            if size == longest or not labels:
                break
            for at, side in enumerate(sides):
                side.extend(chosen)
                _, power = np.frexp(side.reach.max(initial=0))
                side.reach = np.ldexp(side.reach, -power)
                scales[at] *= Decimal(2) ** int(power)

    def tightest(self, label: Tokens) -> list[list[int]]:
        """In each text, the first occurrence of least span."""
        occurrences = []
        for where, starts in self._where:
            spots = [
                where[starts[code] : starts[code + 1]] for code in self._alphabet.encode(label)
            ]
            steps = [spots[0]]
            for later in spots[1:]:  # from every start at once, take the next spot each time
                following = later.searchsorted(steps[-1], "right")
                steps.append(later[following[following < len(later)]])
            best = (steps[-1] - steps[0][: len(steps[-1])]).argmin()
            occurrences.append([int(step[best]) for step in steps])
        return occurrences


def _heavy(in_a: Floats, in_b: Floats) -> list[int]:
    """The heaviest shared features, and for the table a few that only one side has."""
    kinds = (in_a * in_b, _BEAM), (in_a * (in_b == 0), 5), (in_b * (in_a == 0), 5)
    chosen: list[int] = []
    for weights, count in kinds:
        present = np.flatnonzero(weights)
        chosen += present[np.argsort(-weights[present], kind="stable")[:count]].tolist()
    return chosen


def _gapped(kernel: "Subsequence", a: Tokens, b: Tokens) -> list[Tokens]:
    """Two short shared features that need a small gap: light, but they show what gaps mean."""
    shapes = [(0, 1), (0, 2), (0, 3), (0, 1, 2), (0, 1, 3), (0, 2, 3)]
    shapes = [shape for shape in shapes if kernel.min_length <= len(shape) <= kernel.length]
    spans_a, spans_b = (
        {
            label: shape[-1] + 1
            for shape in reversed(shapes)
            for label in zip(*(text[step:] for step in shape), strict=False)
        }
        for text in (a, b)
    )
    gaps = {
        key: span + spans_b[key] - 2 * len(key) for key, span in spans_a.items() if key in spans_b
    }
    return sorted(filter(gaps.get, gaps), key=lambda key: (" " in key, gaps[key], len(key)))[:2]
