"""Which columns to learn from, and why not the others."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from perceptron_core.errors import InputError
from perceptron_core.readers.classes import class_key
from perceptron_core.readers.items import looks_like_tree
from perceptron_core.readers.numbers import MISSING, NO_NUMBER, is_number, mostly_numbers
from perceptron_core.readers.options import Reading
from perceptron_core.readers.table import Role, Table
from perceptron_core.readers.vocabulary import LABELS, TEXTS, names_identifier
from perceptron_core.wording import listed, quoted

_DATE = re.compile(r"(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4})([ T].*)?")
_ENOUGH = 10  # rows, for a pattern in a column to be more than chance


@dataclass(frozen=True)
class Columns:
    used: dict[int, Role]
    ignored: dict[int, str]  # with the reason
    identifier: int | None


def choose_columns(table: Table, label: int, reading: Reading) -> Columns:
    cells = {column: table.column(column) for column in range(table.width) if column != label}
    roles = {column: table.roles.get(column) or _role(cells[column]) for column in cells}
    identifiers = [c for c in cells if _identifies(table, c, roles[c], cells[c])]
    if reading.columns:
        asked = _asked(table, label, reading, roles)
        ignored = {column: "not asked for" for column in cells if column not in asked}
        return Columns(asked, ignored, next((c for c in identifiers if c not in asked), None))
    labels = [class_key(cell) for cell in table.column(label)]
    ignored = {c: why for c in cells if (why := _unfit(table, c, roles[c], cells[c], labels))}
    rest = [column for column in cells if column not in ignored and column not in identifiers]
    # A lone column of names is no identifier: the names are what there is to learn from.
    rest = rest or [c for c in identifiers if roles[c] == "text" and c not in ignored][-1:]
    if not rest:
        reasons = listed(f"{table.name(c)} ({ignored.get(c, 'identifier')})" for c in cells)
        advice = f": {reasons}; name the columns with --columns" if cells else " beside the label"
        raise InputError(f"there is nothing to learn from{advice}", table.rows[0].file)
    used = _one_kind(table, {column: roles[column] for column in rest}, cells)
    codes = [c for c in rest if c not in used and roles[c] == "text" and _is_code(cells[c])]
    identifiers = [column for column in (*identifiers, *codes) if column not in used]
    ignored = {
        c: "identifier" if c in identifiers else ignored.get(c, f"another kind: {roles[c]}")
        for c in cells
        if c not in used
    }
    return Columns(used, ignored, next(iter(identifiers), None))


def _role(cells: list[str]) -> Role:
    values = Counter(cell for cell in cells if cell not in MISSING)
    sample = list(values)[:200]
    if 2 * sum(map(looks_like_tree, sample)) > len(sample):
        return "tree"
    if mostly_numbers(cells):
        words = [cell for cell in sample if cell not in NO_NUMBER and not is_number(cell)]
        graded = words and len(values) <= 6 and all(values[word] > 1 for word in words)
        return "category" if graded else "number"  # as in 2, 3, 4, more
    if len(values) <= 3 or len(values) <= 0.7 * values.total():
        return "text" if len(values) > 3 and _is_prose(sample) else "category"
    return "text"


def _is_prose(cells: list[str]) -> bool:
    """Sentences, or long runs of letters such as DNA; not names, codes or addresses."""
    sample = cells[:200]
    wordy = sum(len(c.split(None, 4)) > 3 or (len(c) >= 20 and c.isalpha()) for c in sample)
    return 2 * wordy > len(sample)


def _is_code(cells: list[str]) -> bool:
    return len(set(cells)) >= 0.9 * len(cells) and not _is_prose(cells)


def _identifies(table: Table, column: int, role: Role, cells: list[str]) -> bool:
    if column in table.roles or role == "tree":
        return role == "identifier"
    whole = all(cell.isdecimal() and len(cell) < 30 for cell in cells if cell)
    distinct = len(set(cells))
    if table.header and names_identifier(table.header[column]) and (whole or role != "number"):
        return distinct >= 0.9 * len(cells) or bool(
            re.search(r"(\b|_)id$|Id$|ID$", table.header[column])
        )
    if not whole or len(cells) < _ENOUGH or distinct < 0.9 * len(cells) or "" in cells:
        return False
    numbers = sorted(map(int, cells))
    counts_rows = sum(b - a == 1 for a, b in pairwise(numbers)) >= 0.9 * (len(cells) - 1)
    serial = column == 0 and not table.header and numbers[len(numbers) // 2] >= 100_000
    return table.width > 2 and (serial or (counts_rows and (column == 0 or len(cells) >= 30)))


def _unfit(table: Table, column: int, role: Role, cells: list[str], labels: list[str]) -> str:
    """Why a column is no feature, if it is none."""
    if role in ("label", "remark"):
        return "another label" if role == "label" else "a remark"
    if role in ("tree", "sparse") or table.width == 2:
        return ""
    values = set(cells) - MISSING
    if 2 * sum(cell in MISSING for cell in cells) > len(cells):
        return "mostly missing"
    if role != "number" and all(map(_DATE.fullmatch, values)):
        return "dates"
    if len(values) <= 3 * len(set(labels)) or table.name(column).casefold() in LABELS:
        pairs = {
            (class_key(v), label)
            for v, label in zip(cells, labels, strict=True)
            if v in values and label not in MISSING
        }
        keys, classes = {key for key, _ in pairs}, {label for _, label in pairs}
        copied = all(key == label for key, label in pairs) and role != "number"
        recoded = len(keys) == len(classes) or (
            role != "number" and table.name(column).casefold() in LABELS
        )
        if len(pairs) == len(keys) > 1 and (copied or (recoded and len(cells) >= _ENOUGH)):
            return "gives the label away"
    return ""


def _one_kind(table: Table, roles: dict[int, Role], cells: dict[int, list[str]]) -> dict[int, Role]:
    """A kernel compares one kind of thing: a tree, else a text, else numbers and categories."""
    for column, role in roles.items():
        if role in ("tree", "sparse"):
            return {column: role}
    features: dict[int, Role] = {c: role for c, role in roles.items() if role != "text"}
    named = [c for c in roles if table.name(c).casefold() in TEXTS and roles[c] != "number"]
    texts = [c for c in roles if roles[c] == "text" and (not features or _is_prose(cells[c]))]
    if named or texts:
        return {max(named or texts, key=lambda column: sum(map(len, cells[column]))): "text"}
    return (
        dict.fromkeys(features, "text")
        if [*features.values()] == ["category"] and len(roles) == 1
        else features
    )


def _asked(table: Table, label: int, reading: Reading, roles: dict[int, Role]) -> dict[int, Role]:
    file = table.rows[0].file
    asked: dict[int, Role] = {}
    for column in sorted(map(table.find, reading.columns)):
        if column == label:
            raise InputError(
                f"{quoted(table.name(label))} is the label, so it cannot be among --columns", file
            )
        fixed = roles[column] in ("label", "identifier", "remark")
        asked[column] = _role(table.column(column)) if fixed else roles[column]
    if len(asked) == 1:
        return {
            c: "text" if role == "category" and reading.tokens != "auto" else role
            for c, role in asked.items()
        }
    for column, role in asked.items():
        if role in ("tree", "sparse") or (role == "text" and _is_prose(table.column(column))):
            name = quoted(table.name(column))
            raise InputError(f"{name} holds whole examples, so it must be alone in --columns", file)
    return {column: "category" if role == "text" else role for column, role in asked.items()}
