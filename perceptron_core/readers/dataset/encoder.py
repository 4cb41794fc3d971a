"""What turns a table's rows into examples. There is one encoder for each kind of data."""

from collections.abc import Hashable, Sequence
from typing import Protocol

from perceptron_core.examples import Cells, Dataset, Item


class Encoder(Protocol):
    """It holds rows that are not yet scaled or filled in, since that needs the split."""

    @property
    def keys(self) -> Sequence[Hashable]:
        """For each row, a key that is equal for equal examples."""

    @property
    def written(self) -> Sequence[str | Cells | None]: ...

    def fit(
        self, dataset: Dataset, train: Sequence[int], notes: list[str]
    ) -> tuple[Dataset, Sequence[Item]]:
        """The dataset with what describes its kind, and each row's item, fitted on `train`."""
