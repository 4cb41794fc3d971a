"""What a kind of data must give for its rows to become examples."""

from collections.abc import Hashable, Sequence
from typing import Protocol

from perceptron_core.examples import Cells, Dataset, Item


class Encoding(Protocol):
    """Rows that have been read, but not yet scaled or filled in, since that needs the split."""

    @property
    def keys(self) -> Sequence[Hashable]:
        """For each row, something that is equal where the examples are."""

    @property
    def written(self) -> Sequence[str | Cells | None]: ...

    def fit(
        self, dataset: Dataset, train: Sequence[int], notes: list[str]
    ) -> tuple[Dataset, Sequence[Item]]:
        """The dataset with what describes its kind, and each row's item, fitted on `train`."""
