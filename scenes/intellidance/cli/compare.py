"""`intellidance compare`"""

import json as jsonlib
import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, Any

import msgspec
from cyclopts import Parameter

from intellidance.cli.flags import with_flags
from intellidance.lesson import unused
from intellidance.lesson.pair import read_pair
from intellidance.plan.options import Direction
from intellidance.render.options import Rendering
from intellidance.terminal import say
from perceptron_core.errors import InputError
from perceptron_core.examples import Item
from perceptron_core.explanation import Explanation, Part
from perceptron_core.kernels import Kernel
from perceptron_core.readers.options import Tokenizing


@with_flags(Direction, Rendering, unlisted=unused.IN_A_COMPARISON)
def compare(
    a: str,
    b: str,
    /,
    *,
    kernel: str | None = None,
    tokens: Tokenizing = "auto",
    json: bool = False,
    output: Annotated[Path | None, Parameter(name=["--output", "-o"])] = None,
    **options: Any,
) -> None:
    """Show a kernel's value for two examples, and what they share.

    Parameters
    ----------
    a
        A text, a tree in brackets, or a vector such as `[1, 0.5]`.
    b
        Another of the same kind.
    kernel
        Such as `subsequence(length=2, decay=1)`. By default, the usual one for their kind.
    tokens
        How texts are cut. By default into words where they are sentences, else characters.
        Words have their case folded and punctuation apart; `exact` keeps both.
    json
        Print the value, the parts and the table's cells as one JSON object.
    output
        A folder, to have the film compare.mp4 written there too.
    """
    if not output:
        unused.refuse(options, dict.fromkeys(options, "it shapes the film; add -o and a folder"))
    similarity, items, *_ = read_pair(a, b, kernel, tokens)
    explanation = similarity.explain(*items)
    if json:
        report = {"kernel": str(similarity)} | msgspec.to_builtins(explanation)
        print(jsonlib.dumps(report | {"cells": _cells(similarity, items)}))
    else:
        say(f"{similarity} = {explanation.value:.6g}")
        spaced = any(len(token) > 1 for part in explanation.parts for token in part.label)
        for weight, name in _rows(explanation, " " * spaced):
            say(f"{weight:>12.6g}  {name}")
    if output:
        from intellidance.comparison import render_comparison

        with redirect_stdout(sys.stderr if json else sys.stdout):
            render_comparison(a, b, similarity, output, tokens=tokens, **options)


def _cells(kernel: Kernel, items: Sequence[Item]) -> list[dict[str, object]] | None:
    """The cells that are not 0, or None if a table is too large to list or overflows."""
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
    """Characters are printed with no gap between them, so a space is shown as ␣."""
    if part.form == "tokens" and not gap:
        return "".join(part.label).replace(" ", "␣")
    return part.name
