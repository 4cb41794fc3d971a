"""Two examples as a user gives them, and the kernel to compare them with."""

import re
from typing import NamedTuple

import msgspec

from perceptron_core.choice.choosing import fixed_kernel
from perceptron_core.errors import InputError
from perceptron_core.examples import Item, Vector, kind_of
from perceptron_core.kernels import Kernel
from perceptron_core.kernels.items import as_item
from perceptron_core.readers.dataset.items import (
    choose_tokens,
    looks_like_tree,
    read_tokens,
    read_tree,
)
from perceptron_core.readers.files.source import tidy
from perceptron_core.readers.options import Tokenizing
from perceptron_core.tokens import Tokenizer


class Given(NamedTuple):
    kernel: Kernel
    items: tuple[Item, Item]
    texts: tuple[str | None, str | None] = None, None  # where the items were cut from texts
    tokenizer: Tokenizer | None = None


def read_pair(a: object, b: object, kernel: Kernel | str | None, tokens: Tokenizing) -> Given:
    """A string may hold a text, a tree in brackets, or a vector such as `[1, 0.5]`."""
    if not (isinstance(a, str) and isinstance(b, str)):
        return _given(kernel, [as_item(each, "chars") for each in (a, b)])
    texts = [tidy(each.encode(errors="replace").decode()) for each in (a, b)]
    if tokens == "auto":
        if any(looks_like_tree(text.strip()) for text in texts):
            return _given(kernel, [_tree(t, name) for t, name in zip(texts, "AB", strict=True)])
        if all(re.fullmatch(r"\[[-+\d.eE,\s]+\]", text) for text in texts):
            return _given(kernel, _vectors(texts))
    tokenizer, _ = choose_tokens(texts, tokens)
    given = _given(kernel, [read_tokens(text, tokenizer, tokens == "padded") for text in texts])
    return given._replace(texts=(texts[0], texts[1]), tokenizer=tokenizer)


def _given(kernel: Kernel | str | None, items: list[Item]) -> Given:
    return Given(fixed_kernel(kernel, kind_of(items[0])), (items[0], items[1]))


def _tree(text: str, name: str) -> Item:
    try:
        return read_tree(text)
    except InputError as error:
        raise InputError(f"{name}: {error.cause}; to compare texts, give --tokens") from None


def _vectors(texts: list[str]) -> list[Item]:
    try:
        a, b = (msgspec.json.decode(text, type=tuple[float, ...]) for text in texts)
    except ValueError:
        raise InputError("write a vector as numbers with commas between: [1, 0.5]") from None
    if len(a) != len(b):
        raise InputError(f"the vectors differ in length: {len(a)} and {len(b)}")
    return [Vector(a), Vector(b)]
