"""Examples as events: as the kernel reads them, and as their owners wrote them."""

from collections.abc import Iterator
from typing import Any

from perceptron_core.examples import Dataset, Item, Labelled, Vector
from perceptron_core.tokens import END, START, Tokenizer, spans
from perceptron_core.trace.events import Example, Written
from perceptron_core.trees import Tree


def examples(dataset: Dataset) -> Iterator[Example]:
    for number, example in enumerate(dataset.examples):
        yield Example(
            number,
            "train" if number < len(dataset.train) else "test",
            example.label,
            example.name,
            **content(example.item),
        )


def content(item: Item) -> dict[str, Any]:
    """The field of an event that holds the item."""
    if isinstance(item, Tree):
        return {"tree": str(item)}
    return {"vector" if isinstance(item, Vector) else "tokens": item}


def written(number: int, example: Labelled, dataset: Dataset) -> Written:
    if isinstance(example.written, tuple):
        return Written(number, cells=example.written)
    return as_text(number, example.item, example.written, dataset.tokens)


def as_text(number: int, item: Item, text: str | None, tokenizer: Tokenizer | None) -> Written:
    """The text that the item was read from, or else the item spelt out."""
    if isinstance(item, Vector):
        pairs = (f"{index + 1}:{value:.6g}" for index, value in item.entries().items() if value)
        return Written(number, " ".join(pairs) if text is None else text)
    if isinstance(item, tuple) and text is not None and tokenizer:
        return Written(number, text, tuple(spans(text, tokenizer, item[:1] == (START,))))
    tokens = item.words if isinstance(item, Tree) else item
    shown = ["" if token in (START, END) else token for token in tokens]
    letters = isinstance(item, tuple) and all(len(token) <= 1 for token in shown)
    gap = "" if tokenizer == "chars" or (letters and not tokenizer) else " "
    at, found = 0, []
    for token in shown:
        found.append((at, at + len(token)))
        at += len(token) + len(gap)
    return Written(number, gap.join(shown), tuple(found))
