"""FASTA: `>name description`, then the sequence over one line or many."""

import re
from collections.abc import Iterator

from perceptron_core.errors import InputError
from perceptron_core.readers.files.source import Source
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.table import Table, from_records
from perceptron_core.wording import quoted


def fits(source: Source) -> bool:
    lines = [line for line in source.sample if not line.startswith(";")]
    return len(lines) > 1 and lines[0].startswith(">") and "\t" not in lines[1].strip()


def read(source: Source, reading: Reading) -> Table:
    table = from_records("FASTA", source.path, _records(source), ("identifier", "text"))
    table.unnamed = tuple(at for at, name in enumerate(table.header) if name == "description")
    return table


def _records(source: Source) -> Iterator[tuple[int, dict[str, str]]]:
    start, title = 0, ""
    pieces: list[str] = []
    for number, line in source.lines():
        line = line.strip()
        if line.startswith(">"):
            if start:
                yield start, _record(title, pieces)
            start, title, pieces = number, line[1:].strip(), []
        elif not line.startswith((";", "#")):
            if not start:
                raise InputError("expected a name after '>'", source.path, number)
            if stray := re.search(r"[^A-Za-z\s*.?-]", line):
                cause = f"{quoted(stray[0])} is not a letter of a sequence"
                raise InputError(cause, source.path, number)
            pieces += line.split()
    if start:
        yield start, _record(title, pieces)


def _record(title: str, pieces: list[str]) -> dict[str, str]:
    """A class may follow the name: as `key=value`, as the description, or after the last bar."""
    name, _, description = " ".join(title.split()).partition(" ")
    record = dict(re.findall(r"\b(\w+)=([^\s\]]+)", description))
    if not record and (remark := description or name.rpartition("|")[2] * ("|" in name)):
        record = {"description": remark}
    # Lower case only marks repeats or low confidence: the residue is the same.
    own = {"id": name, "sequence": "".join(pieces).upper().removesuffix("*")}
    return own | record | own
