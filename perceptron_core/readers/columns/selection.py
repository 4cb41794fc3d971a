"""Which columns to learn from, and why not the others."""

from dataclasses import dataclass

from perceptron_core.errors import InputError
from perceptron_core.readers.columns.classes import class_key
from perceptron_core.readers.columns.column import ColumnProfile
from perceptron_core.readers.options import Reading
from perceptron_core.readers.tables.numbers import MISSING
from perceptron_core.readers.tables.table import Role, Table
from perceptron_core.readers.tables.vocabulary import TEXTS
from perceptron_core.wording import listed, quoted

_IDENTIFIER = "identifier"
_WHOLE_EXAMPLES = ("tree", "sparse")


@dataclass(frozen=True)
class Selection:
    used: dict[int, Role]
    ignored: dict[int, str]  # with the reason
    identifiers: list[int]
    notes: list[str]


def choose_columns(table: Table, label: int, reading: Reading) -> Selection:
    keys = {cell: class_key(cell) for cell in set(table.column(label)) - MISSING}
    labels = [keys.get(cell) for cell in table.column(label)]
    columns = {at: ColumnProfile(table, at) for at in range(table.width) if at != label}
    if not columns:
        raise InputError("there is nothing to learn from beside the label", table.rows[0].file)
    unfit = {at: why for at, column in columns.items() if (why := _unfit(column, labels))}
    if reading.columns:
        used = _asked(table, columns, reading)
    else:
        used = _one_kind({at: c for at, c in columns.items() if at not in unfit})
        used = used or _last_resort(table, columns, unfit)
    if len(used) == 1 and reading.tokens != "auto":  # as for strings of digits
        used = dict.fromkeys(used, "text") if {*used.values()} <= {"number", "category"} else used
    ignored = {
        at: unfit.get(at) or _passed_over(column, reading)
        for at, column in columns.items()
        if at not in used
    }
    # Such numbers may as well be incomes or prices, so the column is kept.
    notes = [
        f"{columns[at].name} has large whole numbers that nearly all differ; "
        "if it is an identifier, leave it out with --columns"
        for at in used
        if not reading.columns and not columns[at].fixed and columns[at].may_be_identifier
    ]
    return Selection(used, ignored, [at for at in ignored if ignored[at] == _IDENTIFIER], notes)


def _unfit(column: ColumnProfile, labels: list[str | None]) -> str:
    """Why a column cannot be a feature; empty if it can."""
    if column.fixed == "remark" and column.role == "text" and column.is_identifier:
        return _IDENTIFIER
    if column.fixed:
        reasons = {"identifier": _IDENTIFIER, "remark": "a remark", "label": "another label"}
        return reasons.get(column.fixed, "")
    if 2 * column.values.total() < len(column.cells):
        return "mostly missing"
    if len(column.values) == 1:
        return "never varies"
    if column.role == "tree":
        return ""
    if column.is_identifier:
        return _IDENTIFIER
    if column.is_date:
        return "dates"
    return "gives the label away" if column.gives_away(labels) else ""


def _one_kind(columns: dict[int, ColumnProfile]) -> dict[int, Role]:
    """A kernel compares one kind of thing: a tree, else a text, else numbers and categories."""
    for at, column in columns.items():
        if column.role in _WHOLE_EXAMPLES:
            return {at: column.role}
    features: dict[int, Role] = {at: c.role for at, c in columns.items() if c.role != "text"}
    named = [at for at, c in columns.items() if c.name.casefold() in TEXTS and c.role != "number"]
    texts = [at for at, c in columns.items() if c.role == "text" and (c.is_prose or not features)]
    if named or texts:
        return {max(named or texts, key=lambda at: sum(map(len, columns[at].cells))): "text"}
    if [(c.role, c.declared) for c in columns.values()] == [("category", None)]:
        return dict.fromkeys(features, "text")
    return features


def _last_resort(
    table: Table, columns: dict[int, ColumnProfile], unfit: dict[int, str]
) -> dict[int, Role]:
    """If no column is fit, take one of names or remarks as a text, or else the only column."""
    named = [at for at, c in columns.items() if unfit[at] == _IDENTIFIER and not c.is_key]
    named += [at for at, c in columns.items() if c.fixed == "remark" and c.is_prose]
    if texts := [at for at in named if columns[at].role == "text"]:
        return {texts[-1]: "text"}
    (at, only), *others = columns.items()
    if not others and only.values and not only.is_key:
        return {at: "text" if only.role == "category" else only.role}
    reasons = listed(f"{columns[at].name} ({why})" for at, why in unfit.items())
    cause = f"there is nothing to learn from: {reasons}; name the columns with --columns"
    raise InputError(cause, table.rows[0].file)


def _passed_over(column: ColumnProfile, reading: Reading) -> str:
    if column.role == "text" and column.most_differ and not column.is_prose:
        return _IDENTIFIER
    return "not asked for" if reading.columns else f"another kind: {column.role}"


def _asked(table: Table, columns: dict[int, ColumnProfile], reading: Reading) -> dict[int, Role]:
    file = table.rows[0].file
    places = sorted(set(map(table.find, reading.columns)))
    for at in places:
        name = quoted(table.name(at))
        if at not in columns:
            raise InputError(f"{name} is the label, so it cannot be among --columns", file)
        column = columns[at]
        whole = column.role in _WHOLE_EXAMPLES or (column.role == "text" and column.is_prose)
        if whole and len(places) > 1:
            raise InputError(f"{name} holds whole examples, so it must be alone in --columns", file)
    if len(places) == 1:
        return {at: columns[at].role for at in places}
    return {at: "number" if columns[at].role == "number" else "category" for at in places}
