"""What every format is read into: rows of cells under column names."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from perceptron_core.errors import InputError
from perceptron_core.readers.limits import MAX_EXAMPLES, check_count
from perceptron_core.wording import quoted, suggestion

Role: TypeAlias = Literal[
    "label", "identifier", "remark",  # never features, unless asked for
    "number", "category", "text", "tree", "sparse", "date",
]  # fmt: skip
T = TypeVar("T")


class Row(NamedTuple):
    file: Path
    line: int
    cells: Sequence[str]

    def error(self, cause: str) -> InputError:
        return InputError(cause, self.file, self.line)


@dataclass
class Table:
    format: str  # as its users call it
    rows: list[Row]
    header: Sequence[str] = ()
    roles: dict[int, Role] = field(default_factory=dict)  # where the format fixes them
    notes: list[str] = field(default_factory=list)
    decimal: Literal["point", "comma"] | None = None  # what the format suggests
    types: dict[int, Role] = field(default_factory=dict)  # where the file declares them
    class_last: bool = False  # whether the format usually has the class last
    unnamed: tuple[int, ...] = ()  # columns whose names in `header` are not the file's own

    @property
    def width(self) -> int:
        return len(self.rows[0].cells)

    def name(self, column: int) -> str:
        return (self.header[column] if self.header else "") or f"column {column + 1}"

    def given_name(self, column: int) -> str | None:
        """What the file calls a column, if anything."""
        return self.header[column] or None if self.header and column not in self.unnamed else None

    def column(self, column: int) -> Sequence[str]:
        return self._columns[column]

    @cached_property
    def _columns(self) -> list[tuple[str, ...]]:
        return list(zip(*(row.cells for row in self.rows), strict=True))

    def find(self, wanted: str) -> int:
        """A column by its name or its number."""
        names = [self.name(column) for column in range(self.width)]
        numbers = [str(column + 1) for column in range(self.width)]
        if names.count(wanted) > 1:
            cause = f"several columns are called {quoted(wanted)}; give the number of one"
            raise InputError(cause, self.rows[0].file)
        folded = [name.casefold() for name in names]
        for spellings, key in (names, wanted), (folded, wanted.casefold()), (numbers, wanted):
            if key in spellings:
                return spellings.index(key)
        cause = f"there is no column {quoted(wanted)}; {suggestion(wanted, names)}"
        raise InputError(cause, self.rows[0].file)


def bounded(records: Iterable[T], file: Path, spare: int = 0) -> list[T]:
    """All the records, or a refusal as soon as there are too many."""
    kept = list(islice(records, MAX_EXAMPLES + spare + 1))
    check_count(len(kept) - spare, file)
    return kept


def from_records(
    format: str,
    file: Path,
    records: Iterable[tuple[int, dict[str, str]]],
    roles: Sequence[Role] = (),
) -> Table:
    """A column for each key that any record has. Those past any given `roles` are remarks."""
    kept = bounded(records, file)
    header = list(dict.fromkeys(chain.from_iterable(record for _, record in kept)))
    if len(header) * len(kept) > 20 * sum(len(record) for _, record in kept) + 100_000:
        raise InputError("the records have too few keys in common to make a table", file)
    rows = [Row(file, line, [record.get(key, "") for key in header]) for line, record in kept]
    fixed: dict[int, Role] = {
        c: roles[c] if c < len(roles) else "remark" for c in range(len(header))
    }
    return Table(format, rows, header, fixed if roles else {})
