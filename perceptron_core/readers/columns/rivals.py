"""Which columns hold the groups, the qualities, the priors and the candidates."""

from dataclasses import dataclass, replace

from perceptron_core.errors import InputError
from perceptron_core.readers.columns.column import ColumnProfile
from perceptron_core.readers.columns.selection import Selection, choose_columns
from perceptron_core.readers.files.corpus import Corpus
from perceptron_core.readers.tables.table import Role, Table
from perceptron_core.wording import quoted

_SVM_LIGHT = "LIBSVM", "SVM-light-TK"


@dataclass(frozen=True)
class RivalColumns:
    group: int
    quality: int
    prior: int | None
    features: Selection

    @property
    def numbers(self) -> list[int]:
        return [self.quality] if self.prior is None else [self.quality, self.prior]


def group_column(corpus: Corpus) -> int | None:
    """The one that is asked for, or SVM-light's `qid` if that makes several groups of rivals."""
    table, reading = corpus.table, corpus.reading
    if reading.group is not None:
        return table.find(reading.group) if reading.is_grouped else None
    has_classes = reading.positive or reading.negative or corpus.label_name == "the file"
    if has_classes or table.format not in _SVM_LIGHT or "qid" not in table.header:
        return None
    column = table.header.index("qid")
    names = list(filter(None, table.column(column)))
    return column if 2 * len(names) > len(table.rows) and 1 < len(set(names)) < len(names) else None


def rival_columns(corpus: Corpus) -> RivalColumns:
    table, reading, file = corpus.table, corpus.reading, corpus.table.rows[0].file
    if (group := group_column(corpus)) is None:
        raise InputError("name the column that makes rows rivals with --group", file)
    prior = None if reading.prior is None else table.find(reading.prior)
    parts = {"--group": group, "--label": corpus.label, "--prior": prior}
    for option, column in parts.items():
        if column is not None and (other := next(o for o in parts if parts[o] == column)) != option:
            raise InputError(f"{quoted(table.name(column))} is both {other} and {option}", file)
    if group in map(table.find, reading.columns):
        name = quoted(table.name(group))
        raise InputError(f"{name} holds the groups, so it cannot be among --columns", file)

    apart = {group} if prior is None else {group, prior}
    others = [c for c in range(table.width) if c not in (*apart, corpus.label)]
    common = [c for c in others if _is_common(table, c, group)]
    if common == others and not reading.columns:
        same = "".join(
            f"; {quoted(table.name(c))} never differs within a group" for c in common[:3]
        )
        raise InputError(f"there is no column that tells the candidates apart{same}", file)
    roles: dict[int, Role] = dict.fromkeys([*apart, *common], "label")
    found = choose_columns(replace(table, roles=table.roles | roles), corpus.label, reading)
    ignored = {
        column: "the same within each group" if column in common else why
        for column, why in found.ignored.items()
        if column not in apart
    }
    return RivalColumns(group, corpus.label, prior, replace(found, ignored=ignored))


def _is_common(table: Table, column: int, group: int) -> bool:
    """Whether it is a text that all the rivals share, such as the sentence that they translate."""
    names = table.column(group)
    pairs = set(zip(names, table.column(column), strict=True))
    is_shared = len(pairs) == len(set(names)) < len(names)
    return is_shared and ColumnProfile(table, column).role not in ("number", "sparse")
