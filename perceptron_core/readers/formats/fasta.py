"""FASTA: `>name description`, then the sequence over one line or many."""

import re
from collections.abc import Iterator

from perceptron_core.errors import InputError
from perceptron_core.readers.files.source import Source
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.table import Table, bounded, from_records
from perceptron_core.wording import quoted

# A value runs to its closing bracket or quotation mark, to a separator, or to the next key.
_FIELD = re.compile(
    r"""\[([\w-]+)=([^\]]*+)\]|\b(\w++)=(?:"([^"]*+)"|((?:[^\s;|\[]++|\s(?!\w++=))*+))"""
)


def fits(source: Source) -> bool:
    lines = [line for line in source.sample if not line.startswith(";")]
    return len(lines) > 1 and lines[0].startswith(">") and "\t" not in lines[1].strip()


def read(source: Source, reading: Reading) -> Table:
    records = bounded(_records(source), source.path)
    _drop_comments([record for _, record in records])
    table = from_records("FASTA", source.path, records, ("identifier", "text"))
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
    title = " ".join(title.split())
    name, _, description = title.partition(" ")
    fields = _FIELD.findall(title)
    record = {f[0] or f[2]: "".join((f[1], *f[3:])).strip(" ,") for f in fields}
    if not record and (species := re.search(r" \[([^\[\]]+)\]$", description)):
        record = {"organism": species[1]}  # as NCBI writes a protein's
    if not record and (remark := description or name.rpartition("|")[2] * ("|" in name)):
        record = {"description": remark}
    # Lower case only marks repeats or low confidence: the residue is the same.
    own = {"id": name, "sequence": "".join(pieces).upper().removesuffix("*")}
    return own | record | own


def _drop_comments(records: list[dict[str, str]]) -> None:
    """In `label=pos found in May`, words that differ in every record are no part of the value."""
    for key in set(records[0] if records else ()) - {"id", "sequence", "description"}:
        values = [record.get(key, "") for record in records]
        firsts = [value.partition(" ")[0] for value in values]
        if len(set(values)) == len(values) >= 3 * len(set(firsts)) and len(set(firsts)) > 1:
            for record, first in zip(records, firsts, strict=True):
                record[key] = first
