"""The order of mixed left-to-right and right-to-left text, by Unicode's bidi algorithm."""

import unicodedata
from typing import Any

from bidi import algorithm as bidi

OPENING = {")": "(", "]": "[", "}": "{"}
STRONG = {"L": "L", "R": "R", "EN": "R", "AN": "R"}


def display_order(letters: list[str]) -> list[tuple[int, int]]:
    """Each letter's index and embedding level, from left to right. Odd levels run leftwards."""
    kinds = [unicodedata.bidirectional(letter[0]) or "L" for letter in letters]
    if not {"R", "AL"}.intersection(kinds):
        return [(index, 0) for index in range(len(letters))]
    base = int(next(kind for kind in kinds if kind in ("L", "R", "AL")) != "L")
    # The library's own entry point returns a string, and shaping needs the levels.
    storage = bidi.get_empty_storage() | {"base_level": base, "base_dir": "LR"[base]}
    storage["chars"] = [
        {"ch": letter[0], "index": index, "level": base, "type": kind, "orig": kind}
        for index, (letter, kind) in enumerate(zip(letters, kinds, strict=True))
    ]
    bidi.explicit_embed_and_overrides(storage, False)
    bidi.resolve_weak_types(storage, False)
    _pair_brackets(storage["chars"], "LR"[base])
    bidi.resolve_neutral_types(storage, False)
    bidi.resolve_implicit_levels(storage, False)
    bidi.reorder_resolved_levels(storage, False)
    return [(entry["index"], entry["level"]) for entry in storage["chars"]]


def _pair_brackets(entries: list[dict[str, Any]], base: str) -> None:
    """Rule N0, which the library lacks: both brackets of a pair run the same way."""
    opened, pairs = [], []
    for at, entry in enumerate(entries):
        if entry["ch"] in OPENING.values():
            opened.append(at)
        elif opened and OPENING.get(entry["ch"]) == entries[opened[-1]]["ch"]:
            pairs.append((opened.pop(), at))
    for start, end in sorted(pairs):
        if inside := _directions(entries[start:end]):
            before = [base, *_directions(entries[:start])][-1]
            entries[start]["type"] = entries[end]["type"] = base if base in inside else before


def _directions(entries: list[dict[str, Any]]) -> list[str]:
    return [STRONG[entry["type"]] for entry in entries if entry["type"] in STRONG]
