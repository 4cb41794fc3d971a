"""How the files were read, for their owner to check."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from perceptron_core.examples import Dataset, Item
from perceptron_core.wording import counted


@dataclass(frozen=True)
class Understanding:
    format: str
    label: str  # the column that holds the class
    classes: tuple[str, ...]  # all that the data has, and the name for the rest
    used: tuple[str, ...]
    ignored: tuple[tuple[str, str], ...]  # each column with the reason
    scaled: bool
    notes: tuple[str, ...]  # whatever was left out, merged or found twice
    places: tuple[tuple[Path, int], ...]  # each example's file and line, training first
    identifiers: tuple[tuple[str, ...], ...]  # each example's identifiers; they enter no trace
    group: str | None = None  # in reranking, these two columns; `label` then holds the quality
    prior: str | None = None


def repeats(dataset: Dataset) -> Iterator[str]:
    """Notes on examples that occur under both labels, or on both sides of the split."""
    labels: dict[Item, set[int]] = {}
    for example in dataset.train:
        labels.setdefault(example.item, set()).add(example.label)
    if conflicts := sum(len(seen) > 1 for seen in labels.values()):
        yield f"{counted(conflicts, 'training example')} found under both labels"
    if seen := sum(example.item in labels for example in dataset.test):
        yield f"{counted(seen, 'test example')} also found in training"
