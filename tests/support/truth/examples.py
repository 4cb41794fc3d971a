"""What an example and a pair of them are, by the trace."""

import re
import unicodedata
from functools import cache, cached_property
from math import exp, fsum
from typing import NamedTuple

from perceptron_core.examples import Attribute, Vector
from perceptron_core.tokens import END, START
from perceptron_core.trees import Tree
from tests.support.truth.numbers import is_number, rounds_to

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def bare(text):
    """Without what only sets a name off: spaces, quotation marks, case and direction marks."""
    text = text.replace(START, "‹").replace(END, "›").replace("’", "'")
    return "".join(
        c for c in text if unicodedata.category(c) != "Cf" and c not in " ␣“”"
    ).casefold()


def reads_as(shown, name):
    """Whole, or cut short where it has an ellipsis."""
    pattern = ".*".join(map(re.escape, bare(shown).split("…")))
    return bool(re.fullmatch(pattern, bare(name)))


def power(base, exponent):
    return base + str(exponent).translate(_RAISED)


def feature_name(trace, index):
    names = getattr(trace.start, "features", ())
    return names[index] if index < len(names) else f"x{index + 1}"


def term_name(trace, term):
    names = [feature_name(trace, index) for index in term]
    names = [f"({name})" if " = " in name and term[1:] else name for name in names]
    powers = (power(x, n) if (n := names.count(x)) > 1 else x for x in dict.fromkeys(names))
    return " × ".join(powers) or "1"


def columns_of(trace):
    """Vectors that came with no columns have one for each feature that a training example lists."""
    if trace.start.columns:
        return trace.start.columns
    listed = {i for example in range(trace.end.train) for i in trace.item(example).entries()}
    return [Attribute(feature_name(trace, i), "number", (i,)) for i in sorted(listed)]


class Cell(NamedTuple):
    name: str
    value: str | float  # as written, if it is known
    features: tuple[int, ...]

    def is_shown_as(self, text):
        if isinstance(self.value, str):
            return reads_as(text, self.value)
        return is_number(text) and rounds_to(self.value, text)


class Example:
    def __init__(self, trace, id):
        self.trace, self.id, self.item = trace, id, trace.item(id)
        self.is_row, self.is_tree = isinstance(self.item, Vector), isinstance(self.item, Tree)
        self.entries = self.item.entries() if self.is_row else {}
        self.tokens = {} if self.is_row or self.is_tree else dict(enumerate(self.item))
        if self.is_tree:
            self.tokens = dict(zip(self.item.leaves, self.item.words, strict=True))
        self.labels = self.item.labels if self.is_tree else tuple(self.tokens.values())

    @cached_property
    def text(self):
        return self.trace.written(self.id).text

    @cached_property
    def cells(self):
        written = self.trace.written(self.id).cells
        if written:
            both = zip(self.trace.start.columns, written, strict=True)
            return [Cell(column.name, text or "?", column.features) for column, text in both]
        return [Cell(feature_name(self.trace, i), x, (i,)) for i, x in self.entries.items()]

    def has_cell(self, name, text):
        named = [cell for cell in self.cells if reads_as(name, cell.name)]
        return any(cell.is_shown_as(text) for cell in named) if named else text == "0"

    def is_summed_up_by(self, shown):
        """The example on one line, perhaps cut short."""
        if not self.is_row:
            return reads_as(shown, self.text)
        shown = shown.strip("“”")
        if all(isinstance(cell.value, str) for cell in self.cells):
            return reads_as(shown, ", ".join(f"{cell.name} {cell.value}" for cell in self.cells))
        whole = [each.rpartition(" ") for each in shown.split(", ") if not each.endswith("…")]
        return bool(whole) and all(self.has_cell(name, text) for name, _, text in whole)

    def is_at(self, point):
        """Written as `(3.5, 2)`."""
        texts = point[1:-1].split(", ")
        return len(texts) == len(self.cells) and all(map(Cell.is_shown_as, self.cells, texts))

    def span(self, places):
        return sum(min(places) <= place <= max(places) for place in self.tokens)


class Column(NamedTuple):
    """One column of two rows."""

    name: str
    product: float
    factor: float  # under a Gaussian kernel
    signs: set[bool]  # whether their values, as the kernel sees them, are above 0


class Pair:
    """Of a combination, the film takes apart the base kernel that gives most."""

    def __init__(self, trace, a, b):
        self.trace, self.a, self.b = trace, example(trace, a), example(trace, b)
        self.why = trace.explain(a, b)
        self.value, self.is_combined = self.why.value, len(trace.bases) > 1
        self.base = max(trace.bases, key=lambda base: abs(self.why.shares[base.source].value))
        self.kernel, self.share = self.base.name, self.why.shares[self.base.source]
        self.parameters = self.base.parameters
        self.decay = self.parameters.get("decay")
        self.raw = self.value if self.share.raw is None else self.share.raw
        self.table = trace.cells(a, b, self.base.source)
        features = self.a.entries.keys() | self.b.entries.keys()
        self._both = {i: (self.a.entries.get(i, 0), self.b.entries.get(i, 0)) for i in features}
        self.dot = fsum(x * z for x, z in self._both.values())
        self.squared_distance = fsum((x - z) ** 2 for x, z in self._both.values())

    @property
    def sums(self):
        """What its pieces may come to, before the kernel's last step."""
        by_column = self.a.is_row and self.kernel in ("linear", "polynomial")
        return [self.raw, *[self.dot] * by_column]

    @cached_property
    def columns(self):
        found = []
        for name, features in {c.name: c.features for c in self.a.cells + self.b.cells}.items():
            both = [self._both[index] for index in features if index in self._both]
            apart = fsum((x - z) ** 2 for x, z in both)
            factor = exp(-(self.parameters.get("gamma") or 0) * apart)
            signs = {x > 0 for each in both for x in each}
            found.append(Column(name, fsum(x * z for x, z in both), factor, signs))
        return found if self.a.is_row else []

    def parts(self, shown):
        """Those that go by this name."""
        return [p for p in self.why.parts if any(reads_as(shown, n) for n in self._names(p))]

    def column(self, shown):
        """By its name, which may be followed by a value that both rows have."""
        name, _, value = shown.strip("“”").partition(": ")
        found = next((each for each in self.columns if reads_as(name, each.name)), None)
        agreed = not value or all(row.has_cell(name, value) for row in (self.a, self.b))
        return found if agreed else None

    def shares(self, shown):
        """A part, a column, or some words that both have."""
        if self.parts(shown) or self.column(shown):
            return True
        both = [{bare(token) for token in side.tokens.values()} for side in (self.a, self.b)]
        words = [bare(word) for word in shown.split() if "…" not in word]
        return self.a.is_tree and bool(words) and set(words) <= both[0] & both[1]

    def has_gap(self, part):
        return max(self.a.span(part.in_a), self.b.span(part.in_b)) > part.size

    def cells(self, shown):
        """Of its table, those of this token or node, or of the node over this word."""
        labels, tree = self.a.labels, self.a.is_tree and self.kernel in ("tree", "dependency")
        return [
            cell
            for cell in self.table.cells
            if any(reads_as(shown, name) for name in labels[cell.a : cell.a + 1 + tree])
        ]

    def _names(self, part):
        if part.form == "nodes":
            return part.name, part.label[0], *part.label[-1:] * (part.size == 1)
        if part.form == "tokens":
            return [" ".join(part.label)]
        return [" × ".join(part.label) or term_name(self.trace, part.in_a), part.name]


example, pair = cache(Example), cache(Pair)
