"""CoNLL-U dependency trees, as ordinary trees.

Each word is a node labelled with its relation. Its children, in sentence order, are its
dependents' nodes and one preterminal for the word itself: `(root (nsubj (NOUN cats)) (VERB nap))`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from perceptron_core.readers.files.source import Source
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.table import Row, Table, bounded, from_records
from perceptron_core.trees import as_label


def fits(source: Source) -> bool:
    return source.share(r"\d+\t([^\t]+\t){5}(\d+|_)\t[^\t\d][^\t]*\t[^\t]+\t[^\t]+\s*$") >= 0.5


def read(source: Source, reading: Reading) -> Table:
    records = bounded(_records(source), source.path)
    _spread_documents([record for _, record in records])
    return from_records("CoNLL-U", source.path, records, ("identifier", "tree"))


def _spread_documents(records: list[dict[str, str]]) -> None:
    """A comment that stands only where documents begin holds for all of their sentences."""
    opens = [any(key.startswith(("newdoc", "meta::")) for key in record) for record in records]
    opens[:1] = [True] * bool(records)
    inner = {key for record, new in zip(records, opens, strict=True) if not new for key in record}
    document: dict[str, str] = {}
    for record, new in zip(records, opens, strict=True):
        if new:
            document = {key: value for key, value in record.items() if key not in inner}
        record |= document


def _records(source: Source) -> Iterator[tuple[int, dict[str, str]]]:
    """A sentence's `# key = value` comments are its other columns."""
    for filled, group in groupby(enumerate(source.all_lines, 1), lambda at: bool(at[1].strip())):
        lines = [(number, line.strip()) for number, line in group if filled]
        comments = (line[1:].partition("=") for _, line in lines if line.startswith("#"))
        record = {
            key.strip(): value.strip()
            for key, equals, value in comments
            if equals or key.strip() == "newdoc"
        }
        rows = [Row(source.path, n, line.split("\t")) for n, line in lines if line[0] != "#"]
        # Ranges such as 1-2 and empty nodes such as 8.1 are no words of the basic tree.
        if words := [row for row in rows if not re.fullmatch(r"\d+[-.]\d+", row.cells[0])]:
            own = {"sent_id": record.get("sent_id", ""), "tree": _brackets(words)}
            yield lines[0][0], own | record | own


def _dependents(words: list[Row]) -> dict[int, list[int]]:
    numbers = {str(number): number for number in range(len(words) + 1)}
    below = defaultdict(list)
    for number, word in enumerate(words, 1):
        if len(word.cells) != 10:
            raise word.error(f"a word needs 10 fields with tabs between, not {len(word.cells)}")
        if word.cells[0] != str(number):
            raise word.error(f"expected word {number}; a blank line ends each sentence")
        if word.cells[6] not in numbers:
            raise word.error("this word's head is not the number of a word in its sentence")
        below[numbers[word.cells[6]]].append(number)
    if not below[0]:
        raise words[0].error("this sentence has no root: its heads form a cycle")
    below[below[0][0]] += below[0][1:]  # further roots hang from the first
    return below


def _brackets(words: list[Row]) -> str:
    below = _dependents(words)
    pieces, reached = [], 0
    pending: list[int | str] = [below[0][0]]
    while pending:
        head = pending.pop()
        if isinstance(head, str):
            pieces.append(head)
            continue
        reached += 1
        form, tag, relation = (as_label(words[head - 1].cells[at]) or "_" for at in (1, 3, 7))
        pieces.append(f"({relation}")
        pending.append(")")
        for word in sorted([head, *below[head]], reverse=True):
            pending.append(f"({tag} {form})" if word == head else word)
    if reached < len(words):
        raise words[0].error("the heads of this sentence form a cycle")
    return " ".join(pieces)
