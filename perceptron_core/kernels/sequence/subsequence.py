"""The string kernel of Lodhi et al.: runs with gaps, each occurrence weighing decay^span."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import chain

from perceptron_core.examples import Item, Tokens
from perceptron_core.explanation import Column
from perceptron_core.kernels.index import Index
from perceptron_core.kernels.items import Codebook, places, tokens_of
from perceptron_core.kernels.parts import Candidate, Key, Piece, Place, keep_with_prefixes
from perceptron_core.kernels.sequence.runs import GappedRuns
from perceptron_core.kernels.sequence.strings import StringKernel
from perceptron_core.kernels.sequence.subsequence_features import FeatureIndex, worth_listing
from perceptron_core.kernels.sequence.subsequence_recurrence import LaneIndex, endings, log_value
from perceptron_core.kernels.sequence.subsequence_search import Search
from perceptron_core.kernels.shared.columns import keep_columns
from perceptron_core.kernels.shared.grid import Grid
from perceptron_core.kernels.shared.parameters import check_positive
from perceptron_core.kernels.shared.wide import ONE, ZERO, fits_float
from perceptron_core.meaning import is_meaningful


@dataclass(frozen=True)
class Subsequence(StringKernel):
    name = "subsequence"
    length: int = 3
    decay: float = 0.5

    def __post_init__(self) -> None:
        super().__post_init__()
        check_positive(self, "decay", most=1)

    def value(self, a: Item, b: Item) -> Decimal:
        return _value(self, *sorted((tokens_of(a, self.name), tokens_of(b, self.name))))

    def parts(self, a: Item, b: Item, limit: int) -> list[Piece]:
        search = _search(self, tokens_of(a, self.name), tokens_of(b, self.name))
        candidates: dict[Key, Candidate] = {
            label: Candidate(len(label), in_a * in_b, label[:-1], any(map(is_meaningful, label)))
            for label, (in_a, in_b) in search.found.items()
        }

        def place(label: Tokens) -> Place:
            in_a, in_b = search.tightest(label)
            return "tokens", label, places(a, in_a), places(b, in_b)

        return keep_with_prefixes(candidates, limit, place, search.gapped)

    def table(self, a: Item, b: Item) -> list[Column]:
        search = _search(self, tokens_of(a, self.name), tokens_of(b, self.name))
        return keep_columns(
            Column(label, float(in_a), float(in_b))
            for label, (in_a, in_b) in search.found.items()
            if len(label) < self.min_length + 3
        )

    def index(self, items: Sequence[Item]) -> Index:
        texts = [tokens_of(item, self.name) for item in items]
        alphabet = Codebook(chain.from_iterable(texts))
        listed = worth_listing(len(alphabet), self.length, [len(text) for text in texts])
        return (FeatureIndex if listed else LaneIndex)(self, texts, alphabet)

    def fill(self, a: Item, b: Item) -> Grid:
        ours, theirs = tokens_of(a, self.name), tokens_of(b, self.name)
        rows, columns, lengths = endings(self, ours, theirs)
        values = lengths[:, self.min_length - 1 :].sum(axis=1)
        return Grid((len(ours), len(theirs)), rows, columns, values, lengths)

    def occurrences(self, item: Item) -> Decimal:
        count, ways, total = len(tokens_of(item, self.name)), ONE, ZERO
        for size in range(1, min(self.length, count) + 1):
            ways = ways * (count - size + 1) / size
            total += ways * (size >= self.min_length)
        return total

    def listing(self, items: Sequence[Item]) -> GappedRuns:
        return GappedRuns(items, self.sizes, self.decay)


@lru_cache(maxsize=128)  # normalising asks for the same self-values again and again
def _value(kernel: Subsequence, a: Tokens, b: Tokens) -> Decimal:
    if min(len(a), len(b)) < kernel.min_length or set(a).isdisjoint(b):
        return ZERO
    plain = float(kernel.index([b]).rows([a])[0, 0])
    # A plain 0 is true unless even one occurrence of the widest span could have underflowed.
    if fits_float(plain) or (plain == 0 and fits_float(kernel.decay ** (len(a) + len(b)))):
        return Decimal(plain)
    return Decimal(log_value(kernel, a, b)).exp()


_search = lru_cache(maxsize=1)(Search)  # the parts and the table come from one search
