"""`intellidance compare`"""

import json as jsonlib
import re
from collections.abc import Iterator

import msgspec

from intellidance.terminal import say
from perceptron_core.errors import InputError
from perceptron_core.examples import Item, Kind, Vector
from perceptron_core.explanation import Explanation, Part
from perceptron_core.kernels import Kernel, parse_kernel
from perceptron_core.learners.options import DEFAULT_KERNELS
from perceptron_core.readers.dataset.items import (
    choose_tokens,
    looks_like_tree,
    read_tokens,
    read_tree,
)
from perceptron_core.readers.files.source import tidy
from perceptron_core.readers.options import Tokenizing


def compare(
    a: str, b: str, /, *, kernel: str | None = None, tokens: Tokenizing = "auto", json: bool = False
) -> None:
    """Show a kernel's value for two examples, and what they share.

    Parameters
    ----------
    a
        A text, a tree in brackets, or a vector such as `[1, 0.5]`.
    b
        Another of the same kind.
    kernel
        Such as `subsequence(length=2, decay=1)`. By default, chosen from the examples.
    tokens
        How texts are cut. By default into words where they are sentences, else characters.
        Words have their case folded and punctuation apart; `exact` keeps both.
    json
        Print the value, the parts and the table's cells as one JSON object.
    """
    kind, items = _examples([_clean(a), _clean(b)], tokens)
    similarity = parse_kernel(kernel or DEFAULT_KERNELS[kind])
    explanation = similarity.explain(*items)
    if json:
        report = {"kernel": str(similarity)} | msgspec.to_builtins(explanation)
        print(jsonlib.dumps(report | {"cells": _cells(similarity, items)}))
        return
    say(f"{similarity} = {explanation.value:.6g}")
    spaced = any(len(token) > 1 for part in explanation.parts for token in part.label)
    for weight, name in _rows(explanation, " " * spaced):
        say(f"{weight:>12.6g}  {name}")


def _cells(kernel: Kernel, items: list[Item]) -> list[dict[str, object]] | None:
    """Those that are not 0. None where a table is too large to list, or its values overflow."""
    try:
        tables = [kernel.cells(items[0], items[1], source) for source in range(len(kernel.bases))]
    except InputError:
        return None
    return [
        {"a": cell.a, "b": cell.b, "value": cell.value} | ({"source": at} if tables[1:] else {})
        for at, cells in enumerate(tables)
        for cell in cells
        if cell.value
    ]


def _clean(argument: str) -> str:
    return tidy(argument.encode(errors="replace").decode())


def _examples(texts: list[str], tokens: Tokenizing) -> tuple[Kind, list[Item]]:
    if tokens == "auto":
        if any(looks_like_tree(text.strip()) for text in texts):
            return "tree", [_tree(text, name) for text, name in zip(texts, "AB", strict=True)]
        if all(re.fullmatch(r"\[[-+\d.eE,\s]+\]", text) for text in texts):
            return "vector", _vectors(texts)
    tokenizer, _ = choose_tokens(texts, tokens)
    return "sequence", [read_tokens(text, tokenizer, tokens == "padded") for text in texts]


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


def _rows(explanation: Explanation, gap: str) -> Iterator[tuple[float, str]]:
    """Each part under the one that it is nested in, heaviest first."""
    parts = explanation.parts
    lightest_first = sorted(range(len(parts)), key=lambda at: (abs(parts[at].weight), -at))
    pending = [(at, 0) for at in lightest_first if parts[at].parent is None]
    while pending:
        at, depth = pending.pop()
        yield parts[at].weight, "  " * depth + _name(parts[at], gap)
        pending += [(inner, depth + 1) for inner in lightest_first if parts[inner].parent == at]
    if explanation.remainder:
        yield explanation.remainder, "(all the lighter parts)"


def _name(part: Part, gap: str) -> str:
    """Characters stand side by side, so a space among them must show."""
    if part.form == "tokens" and not gap:
        return "".join(part.label).replace(" ", "␣")
    return part.name
