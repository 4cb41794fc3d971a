"""What one column of a table holds."""

import re
from collections import Counter
from functools import cached_property
from itertools import islice, pairwise
from statistics import median

from perceptron_core.readers.columns.classes import class_key
from perceptron_core.readers.dataset.items import looks_like_tree
from perceptron_core.readers.tables import vocabulary
from perceptron_core.readers.tables.numbers import (
    MISSING,
    NO_NUMBER,
    is_number,
    mostly_numbers,
    plain_numbers,
)
from perceptron_core.readers.tables.table import Role, Table

_DATE = re.compile(
    r"(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d\d?[- ]\w{3,9}[- ]\d{2,4})"
    r"([ T]\d\d?:.*)?"
)
_WHOLE = re.compile(r"(\d{1,30})(?:[.,]0+)?")
_FRACTION = re.compile(r"-?\d*[.,]\d*[1-9]0*(?:[eE][-+]?\d+)?")
_ENOUGH = 10  # rows or values, for a pattern to be more than chance
_LARGE = 100_000  # whole numbers from here on look like identifiers


class ColumnProfile:
    def __init__(self, table: Table, at: int) -> None:
        self.name = table.name(at)
        self.fixed = table.roles.get(at)
        self.cells = table.column(at)
        self.declared = table.types.get(at)
        # None in a table with no header, and "" for a column that its header does not name.
        self._heading = table.given_name(at) or ("" if table.header else None)
        self._first = at == 0
        spread = self.cells[:: len(self.cells) // 1000 + 1]
        # Counting all the values of a column of measurements would take longer than reading them.
        if len(spread) > 400 and sum(map(bool, map(_FRACTION.fullmatch, set(spread)))) > 400:
            self.cells = spread
        self.values = Counter(self.cells)
        for mark in MISSING:
            self.values.pop(mark, None)
        self._sample = list(islice(self.values, 200))
        distinct, filled = len(self.values), self.values.total()
        self.all_differ = distinct >= 0.9 * filled
        # As categories, these would be learned by heart: few rows share a value.
        self.most_differ = self.all_differ or distinct > max(
            _ENOUGH, min(filled / 2, 200 + filled / 10)
        )

    @cached_property
    def role(self) -> Role:
        values = self.values
        if self.fixed and self.fixed not in ("label", "identifier", "remark"):
            return self.fixed
        if 2 * sum(c[0] == "(" and looks_like_tree(c) for c in self._sample) > len(self._sample):
            return "tree"
        if self.declared == "number":
            return "number"
        if self.declared not in ("category", "text") and mostly_numbers(self.cells):
            if self._is_bits:
                return "text"
            if plain_numbers(self._sample):
                return "number"
            words = [cell for cell in self._sample if not (cell in NO_NUMBER or is_number(cell))]
            if words and len(values) <= 6 and all(values[word] > 1 for word in words):
                return "category"  # as in 2, 3, 4, more
            codes = len(words) > 5 and all(c in words or c.isdecimal() for c in self._sample)
            if not codes:
                return "number"
        recurring = len(values) <= max(3, min(values.total() / 5, 50))
        return "category" if recurring or not (self.most_differ or self.is_prose) else "text"

    @property
    def _is_bits(self) -> bool:
        """Strings such as 00101, which as numbers would lose their leading zeros."""
        binary = all(re.fullmatch("[01]+", cell) for cell in self._sample)
        return binary and any(re.match(r"0\d", cell) for cell in self._sample)

    @cached_property
    def is_prose(self) -> bool:
        """Sentences, or long runs of letters such as DNA; not names, codes or addresses."""

        def is_wordy(cell: str) -> bool:
            words = cell.split(None, 8)
            is_name = len(words) <= 8 and cell.istitle()
            return (len(words) > 3 and not is_name) or (len(cell) >= 16 and cell.isalpha())

        return 2 * sum(map(is_wordy, self._sample)) > len(self._sample)

    @property
    def is_key(self) -> bool:
        return self.fixed == "identifier" or vocabulary.names_key(self._heading or "")

    @property
    def is_identifier(self) -> bool:
        if self.role == "number" and not all(map(_WHOLE.fullmatch, self._sample)):
            return False
        if self._heading is not None and (
            self.is_key
            or (vocabulary.names_person(self._heading) and len(self.values) > 3)
            or (vocabulary.names_identifier(self._heading) and self.most_differ)
        ):
            return True
        if self.role != "number" or not self.all_differ or len(self.cells) < _ENOUGH:
            return False
        return not vocabulary.names_quantity(self.name) and self._is_serial

    @property
    def may_be_identifier(self) -> bool:
        """Whether it has no name, and large whole numbers that nearly all differ."""
        if self._heading is not None or self.role != "number" or len(self.cells) < _ENOUGH:
            return False
        wholes = [int(match[1]) for match in map(_WHOLE.fullmatch, self._sample) if match]
        return self.all_differ and len(wholes) == len(self._sample) and median(wholes) >= _LARGE

    @property
    def _is_serial(self) -> bool:
        """Whether whole numbers, nearly all different, are serial numbers and not measurements."""
        in_order = [int(match[1]) for match in map(_WHOLE.fullmatch, self.values) if match]
        numbers, most = sorted(in_order), 0.9 * (len(self.cells) - 1)
        if len(numbers) < most:
            return False
        middle = numbers[len(numbers) // 2]
        counts_rows = sum(b - a == 1 for a, b in pairwise(numbers)) >= most
        rising = sum(a < b for a, b in pairwise(in_order))
        runs_one_way = middle >= 100 and max(rising, len(numbers) - 1 - rising) >= most
        one_series = middle >= 10_000 and numbers[-1] - numbers[0] < middle / 10
        if self._first:
            unnamed = self._heading is None and middle >= _LARGE
            return counts_rows or runs_one_way or one_series or unnamed
        return len(numbers) >= 2 * _ENOUGH and (counts_rows or runs_one_way or one_series)

    @property
    def is_date(self) -> bool:
        named = self.declared == "date" or vocabulary.names_date(self.name)
        return named or all(map(_DATE.fullmatch, self._sample))

    def gives_away(self, labels: list[str | None]) -> bool:
        """Whether it is the label over again: copied, recoded, or in finer classes."""
        if len(self.cells) < len(labels):  # measurements, of which only a sample is kept
            return False
        finer = vocabulary.names_label(self.name)
        if len(self.values) > (100 if finer else 3 * len(set(labels))):
            return False
        typed = set(zip(self.cells, labels, strict=True))
        pairs = {(class_key(c), label) for c, label in typed if label and c not in MISSING}
        keys, classes = {key for key, _ in pairs}, {label for _, label in pairs}
        if len(pairs) != len(keys) or len(classes) < 2:
            return False
        copied = all(key == label for key, label in pairs)
        # If labels hardly recur, as with graded qualities, any column maps to them one to one.
        recoded = len(keys) == len(classes) and (copied or 2 * len(keys) <= len(self.cells))
        is_enough = len(self.cells) >= _ENOUGH
        return finer or (copied and self.role != "number") or (recoded and is_enough)
