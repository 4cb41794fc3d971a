"""The short runs of tokens in some texts, as features of `ngram` and of `subsequence`."""

from collections.abc import Hashable, Iterator, Sequence

import numpy as np

from perceptron_core.compiling import HotLoop
from perceptron_core.examples import Item, Tokens
from perceptron_core.kernels.items import Codebook, Floats, Ints, group, tokens_of
from perceptron_core.kernels.shared.listing import Listing, affordable, column_sums
from perceptron_core.kernels.shared.run_counts import RunCounts
from perceptron_core.trace.events import Feature


class Runs(Listing):
    form = "tokens"

    def __init__(self, items: Sequence[Item], sizes: range) -> None:
        tokens = sum(len(tokens_of(item, "ngram")) for item in items)
        super().__init__(items, affordable(sizes, lambda size: tokens * self.effort(size)))

    def effort(self, size: int) -> int:
        """The cost of weighing one occurrence, relative to that of a single token."""
        return 1

    def features(self, item: Item) -> Iterator[tuple[Tokens, float]]:
        tokens = tokens_of(item, "ngram")
        for size in self.sizes:
            for start in range(len(tokens) - size + 1):
                yield tokens[start : start + size], 1.0

    def weights(self, factors: Sequence[float]) -> dict[Hashable, tuple[float, float]]:
        counts = RunCounts([tokens_of(item, "ngram") for item in self.items], self.sizes)
        return column_sums(*counts.labelled(), factors)

    def holders(self, keys: Sequence[Tokens], item: Item) -> list[bool]:
        tokens = tokens_of(item, "ngram")
        present = set(tokens)
        return [
            present.issuperset(key) and (not key[1:] or self.holds(key, tokens)) for key in keys
        ]

    def holds(self, run: Tokens, tokens: Tokens) -> bool:
        return run in zip(*(tokens[step:] for step in range(len(run))), strict=False)

    def named(self, key: Tokens) -> Feature:
        return Feature(label=key, size=len(key))


class GappedRuns(Runs):
    """A string is listed if some text has it without a gap. Its value counts every occurrence."""

    def __init__(self, items: Sequence[Item], sizes: range, decay: float) -> None:
        super().__init__(items, sizes)
        self._decay = decay

    def effort(self, size: int) -> int:
        return min(size, 3) ** 2

    def holds(self, run: Tokens, tokens: Tokens) -> bool:
        rest = iter(tokens)
        return all(token in rest for token in run)

    def weights(self, factors: Sequence[float]) -> dict[Hashable, tuple[float, float]]:
        trie: dict[tuple[int, str], int] = {}  # a string's number, from its prefix's and last token
        numbers: dict[Hashable, int] = {}
        for run in dict.fromkeys(run for item in self.items for run, _ in self.features(item)):
            node = -1
            for token in run:
                node = trie.setdefault((node, token), len(trie))
            numbers[run] = node
        prefixes = np.array([prefix for prefix, _ in trie], np.intp)
        alphabet = Codebook(token for _, token in trie)
        ending, starts = group(alphabet.given, len(alphabet))
        sums = np.zeros((2, len(trie)))
        for item, factor in zip(self.items, factors, strict=True):
            codes = alphabet.encode(tokens_of(item, "subsequence"))
            fades = self._decay ** np.arange(len(codes) + 1.0)
            steps = int(np.diff(starts)[codes[codes >= 0]].sum())
            _weigh.run([(codes, prefixes, ending, starts, fades, factor, sums)], 2 * steps)
        return {run: (sums.item(0, node), sums.item(1, node)) for run, node in numbers.items()}


@HotLoop
def _weigh(
    codes: Ints,
    prefixes: Ints,
    ending: Ints,
    starts: Ints,
    fades: Floats,
    factor: float,
    sums: Floats,
) -> None:
    """Add `factor` times each string's value in one text to sums[0], and its size to sums[1]."""
    held = np.zeros(len(prefixes))  # the weight of its occurrences so far, decayed up to `since`
    since = np.zeros(len(prefixes), np.intp)
    for at in range(len(codes)):
        if codes[at] < 0:
            continue
        # Backwards, so that a string is extended before this token is added to its own prefix.
        for entry in range(starts[codes[at] + 1] - 1, starts[codes[at]] - 1, -1):
            node = ending[entry]
            prefix = prefixes[node]
            weight = fades[1] if prefix < 0 else held[prefix] * fades[at - since[prefix]]
            if weight:
                held[node], since[node] = held[node] * fades[at - since[node]] + weight, at
                sums[0, node] += factor * weight
                sums[1, node] += abs(factor) * weight
