"""Trees in Penn brackets, over one line or many, each with or without a label before it."""

import re
from collections.abc import Iterator

from perceptron_core.errors import InputError
from perceptron_core.readers.files.source import Source
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.table import Row, Table, bounded
from perceptron_core.trees import open_brackets

_COMMENT = ("#", "*x*", ";;")


def fits(source: Source) -> bool:
    lines = [line for line in source.sample if not line.startswith(_COMMENT)]
    if not re.match(r"\s*([^\s(,;|]+\s+)?\([\s(]*+[^\s()]", "\n".join(lines[:3])):
        return False
    opened = sum("(" in line or ")" in line for line in lines)
    closed = sum(line.rstrip().endswith(")") for line in lines)
    return 2 * opened >= len(lines) and 3 * closed >= opened


def read(source: Source, reading: Reading) -> Table:
    rows = bounded(_rows(source), source.path)
    if any(row.cells[0] for row in rows):
        return Table(
            "labelled trees", rows, ("label", "tree"), {0: "label", 1: "tree"}, unnamed=(0,)
        )
    if reading.label == "root":
        rows = [row._replace(cells=[root_of(row.cells[1]), row.cells[1]]) for row in rows]
        return Table(
            "bracketed trees", rows, ("root", "tree"), {0: "label", 1: "tree"}, unnamed=(0,)
        )
    rows = [row._replace(cells=row.cells[1:]) for row in rows]
    return Table("bracketed trees", rows, ("tree",), {0: "tree"})


def root_of(tree: str) -> str:
    first = re.search(r"[^\s()]+", tree)
    return first[0] if first else ""


def _rows(source: Source) -> Iterator[Row]:
    pieces: list[str] = []
    start = depth = 0
    # A backslash escapes a bracket if the file then balances. If neither way does, try each line.
    balancing = [way for way in (True, False) if not open_brackets(source.text, way)]
    ways = balancing[:1] or [True, False]
    for number, line in source.lines():
        if not pieces and line.startswith(_COMMENT):
            continue
        if pieces and not depth and not line.lstrip().startswith("("):
            break
        start = start if pieces else number
        pieces.append(line)
        depth += min((open_brackets(line, way) for way in ways), key=abs)
        if depth < 0:
            raise InputError("a closing bracket has no opening one", source.path, number)
        if depth == 0 and ")" in line:
            label, bracket, rest = " ".join(pieces).partition("(")
            yield Row(source.path, start, [label.strip(), bracket + rest.rstrip()])
            pieces = []
    if pieces:
        cause = "an opening bracket is never closed" if depth else "no tree follows this label"
        raise InputError(cause, source.path, start)
