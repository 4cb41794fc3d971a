"""Subsequences as explicit features, which on a small alphabet can all be listed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from perceptron_core.examples import Item, Tokens
from perceptron_core.kernels.index import Index, mirror
from perceptron_core.kernels.items import Codebook, Floats, Ints, tokens_of
from perceptron_core.kernels.shared.dots import products

if TYPE_CHECKING:
    from perceptron_core.kernels.sequence.subsequence import Subsequence


class Prefixes:
    """Some subsequences of one text, all of one length, growing a token at a time."""

    def __init__(self, codes: Ints, letters: int, decay: float) -> None:
        self._codes, self._letters, self._decay = codes, letters, decay
        # reach[p, i]: the weight of prefix p's occurrences, if the token at i were added to it
        self.reach: Floats = np.full((1, len(codes)), decay)

    def extensions(self, spare: int) -> Floats:
        """The value of each prefix plus each letter, leaving out the last `spare` tokens."""
        count, slots = len(self.reach), self._letters + 1  # the first slot takes unknown tokens
        stop = max(0, len(self._codes) - spare)
        cells = np.arange(count)[:, None] * slots + self._codes[:stop] + 1
        sums = np.bincount(cells.ravel(), self.reach[:, :stop].ravel(), count * slots)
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
    if not 0 < letters <= 128 or length > 20:
        return False
    features, total = int(letters**length), sum(sizes)
    fits = features * len(sizes) <= 2**20 + 32 * total
    fits &= letters ** (length // 2) * max(sizes) <= 2**22
    return fits and features <= max(256, 16 * total)


class FeatureIndex(Index):
    """A row of features for each text, so that a Gram matrix is one matrix product."""

    kernel: "Subsequence"

    def __init__(self, kernel: "Subsequence", texts: Sequence[Tokens], alphabet: Codebook) -> None:
        super().__init__(kernel, texts)
        self._alphabet = alphabet
        self._matrix = np.array([self._features(text) for text in texts])

    def _features(self, item: Item) -> Floats:
        """Each feature is split as head, middle token and tail, so only halves are enumerated."""
        kernel, letters = self.kernel, len(self._alphabet)
        codes = self._alphabet.encode(tokens_of(item, kernel.name))
        heads = self._reaches(codes, kernel.length // 2)
        backwards = self._reaches(codes[::-1], (kernel.length - 1) // 2)
        tails = [reach[:, ::-1] / kernel.decay for reach in backwards]  # heads weigh the middle
        middles = [np.flatnonzero(codes == letter) for letter in range(letters)]
        return np.concatenate(
            [
                (heads[size // 2][:, spots] @ tails[(size - 1) // 2][:, spots].T).ravel()
                for size in range(kernel.min_length, kernel.length + 1)
                for spots in middles
            ]
        )

    def _reaches(self, codes: Ints, longest: int) -> list[Floats]:
        """For each size up to `longest`, the reach of every possible prefix."""
        prefixes = Prefixes(codes, len(self._alphabet), self.kernel.decay)
        reaches = [prefixes.reach]
        for size in range(1, longest + 1):
            prefixes.extend(np.arange(len(self._alphabet) ** size))
            reaches.append(prefixes.reach)
        return reaches

    def rows(self, queries: Sequence[Item]) -> Floats:
        return products(np.array([self._features(query) for query in queries]), self._matrix)

    def square(self) -> Floats:
        return mirror(self._matrix @ self._matrix.T)

    def diagonal(self) -> Floats:
        squares: Floats = np.einsum("ij,ij->i", self._matrix, self._matrix)
        return squares
