"""What one column of a table holds."""

import re
from collections import Counter
from functools import cached_property
from itertools import islice, pairwise

from perceptron_core.readers.columns.classes import class_key
from perceptron_core.readers.dataset.items import looks_like_tree
from perceptron_core.readers.tables import vocabulary
from perceptron_core.readers.tables.numbers import MISSING, NO_NUMBER, is_number, mostly_numbers
from perceptron_core.readers.tables.table import Role, Table

_DATE = re.compile(
    r"(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d\d?[- ]\w{3,9}[- ]\d{2,4})"
    r"([ T]\d\d?:.*)?"
)
_WHOLE = re.compile(r"(\d{1,30})(?:[.,]0+)?")
_ENOUGH = 10  # rows, for a pattern to be more than chance


class Column:
    def __init__(self, table: Table, at: int) -> None:
        self.name = table.name(at)
        self.fixed = table.roles.get(at)
        self.cells = table.column(at)
        self._heading = table.header[at] if table.header else None
        self._first = at == 0
        self.values = Counter(self.cells)
        for mark in MISSING:
            self.values.pop(mark, None)
        self._sample = list(islice(self.values, 200))
        self.all_differ = len(self.values) >= 0.9 * self.values.total()

    @cached_property
    def role(self) -> Role:
        values = self.values
        if self.fixed and self.fixed not in ("label", "identifier", "remark"):
            return self.fixed
        if 2 * sum(map(looks_like_tree, self._sample)) > len(self._sample):
            return "tree"
        if mostly_numbers(self.cells):
            words = [cell for cell in self._sample if not (cell in NO_NUMBER or is_number(cell))]
            if words and len(values) <= 6 and all(values[word] > 1 for word in words):
                return "category"  # as in 2, 3, 4, more
            codes = len(words) > 5 and all(c in words or c.isdecimal() for c in self._sample)
            return "text" if codes or self._is_bits else "number"
        few = len(values) <= 3 or not (self.all_differ or self.is_prose)
        return "category" if few else "text"

    @property
    def _is_bits(self) -> bool:
        """Strings such as 00101, which as numbers would lose their leading zeros."""
        binary = all(re.fullmatch("[01]+", cell) for cell in self._sample)
        return binary and any(re.match(r"0\d", cell) for cell in self._sample)

    @cached_property
    def is_prose(self) -> bool:
        """Sentences, or long runs of letters such as DNA; not names, codes or addresses."""
        wordy = (len(c.split(None, 4)) > 3 or (len(c) >= 16 and c.isalpha()) for c in self._sample)
        return 2 * sum(wordy) > len(self._sample)

    @property
    def is_key(self) -> bool:
        return self.fixed == "identifier" or vocabulary.names_key(self._heading or "")

    @property
    def is_identifier(self) -> bool:
        whole = all(map(_WHOLE.fullmatch, self._sample))
        if self.role == "number" and not whole:
            return False
        if self.is_key or not self.all_differ:
            return self.is_key
        if self._heading is not None and vocabulary.names_identifier(self._heading):
            return True
        if (
            self.role != "number"
            or len(self.cells) < _ENOUGH
            or vocabulary.names_quantity(self.name)
        ):
            return False
        numbers = sorted(int(match[1]) for match in map(_WHOLE.fullmatch, self.values) if match)
        counts_rows = sum(b - a == 1 for a, b in pairwise(numbers)) >= 0.9 * (len(self.cells) - 1)
        serial = self._heading is None and numbers[len(numbers) // 2] >= 100_000
        return (
            (counts_rows or serial) if self._first else counts_rows and len(numbers) >= 3 * _ENOUGH
        )

    @property
    def is_date(self) -> bool:
        return vocabulary.names_date(self.name) or all(map(_DATE.fullmatch, self._sample))

    def gives_away(self, labels: list[str | None]) -> bool:
        """Whether it is the label over again: copied, recoded, or in finer classes."""
        finer = vocabulary.names_label(self.name)
        if len(self.values) > (100 if finer else 3 * len(set(labels))):
            return False
        typed = set(zip(self.cells, labels, strict=True))
        pairs = {(class_key(c), label) for c, label in typed if label and c not in MISSING}
        keys, classes = {key for key, _ in pairs}, {label for _, label in pairs}
        if len(pairs) != len(keys) or len(classes) < 2:
            return False
        copied = self.role != "number" and all(key == label for key, label in pairs)
        return finer or copied or (len(keys) == len(classes) and len(self.cells) >= _ENOUGH)
