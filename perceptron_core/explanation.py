"""A kernel value taken apart: what two examples share, where, and what each piece weighs."""

from collections.abc import Iterable
from html import escape
from typing import Literal

import msgspec

MOST_COLUMNS = 9  # of a table; a shorter table holds every feature of the smallest sizes
MOST_PARTS = 24  # in an explanation, divided among its base kernels

# Where parts are too many to list, these bound the candidates for a place in an explanation.
BEAM = 32  # subsequence: the heaviest strings of each length, which are extended by a token
FACTORS = 8  # vector kernels: the heaviest features, of which products are formed
DEGREES = 4  # vector kernels: the highest degree at which all those products are formed
WINDOWS = 64  # locality, codon: the heaviest windows
TAGGED_PLACES = 1000  # tagged: runs within this many tokens of the start


def quotas(limit: int) -> tuple[int, tuple[int, ...]]:
    """Of `limit` places: those for the heaviest parts, and for the heaviest of each small size."""
    return max(1, limit // 3), (limit // 6, limit // 12, limit // 12, limit // 12)


class Part(
    msgspec.Struct, frozen=True, omit_defaults=True, kw_only=True, forbid_unknown_fields=True
):
    """One thing that two examples share.

    | form | what it is | `label` | `in_a`, `in_b` | `size` |
    |---|---|---|---|---|
    | `nodes` | a node pair; `raw` is its C | the node, then its children | the node | its height |
    | `tokens` | a run or subsequence | its tokens | its tightest occurrence | its length |
    | `term` | a product of features | empty | its features, with repeats | its degree |

    Positions are preorder nodes in a tree, token offsets in a sequence, indices in a vector.
    """

    form: Literal["nodes", "tokens", "term"]
    label: tuple[str, ...]
    size: int
    in_a: tuple[int, ...]
    in_b: tuple[int, ...]
    weight: float  # its own share of the value, not counting the parts nested in it
    raw: float | None = None  # the same before dividing by its share's `norm`
    parent: int | None = None  # index of the enclosing node pair, or of the prefix that it extends
    source: int = 0  # which base kernel of a sum or product it comes from, left to right

    @property
    def name(self) -> str:
        """For people: `NP → D N`, `a c`, `x1 · x3` (counting features from 1) or `constant`."""
        if self.form == "nodes":
            return f"{self.label[0]} → {' '.join(self.label[1:])}"
        return _name(self.label, self.in_a, " " if self.form == "tokens" else " · ")


class Column(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One implicit feature, with its size in each example before normalising; 0 where absent."""

    label: tuple[str, ...]  # tokens, or a node and its children; empty for a term
    a: float
    b: float
    term: tuple[int, ...] = ()  # the features multiplied, for vectors


class Share(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What one base kernel adds to a value. A number beyond a float's range is None."""

    value: float
    raw: float | None = None  # the base kernel's own value
    norm: float | None = None  # value = raw / norm
    self_a: float | None = None  # its own value for each example with itself, if it is normalised
    self_b: float | None = None


class Cell(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a place in one example and a place in the other add to a kernel's raw value."""

    a: int
    b: int
    value: float
    lengths: tuple[float, ...] = ()  # strings: the weight of those of 1, 2, ... tokens ending here
    children: tuple[tuple[int, int], ...] = ()  # trees: the pairs of children in its product


class Explanation(msgspec.Struct, frozen=True, kw_only=True):
    """The parts' weights and the remainder add up to the value.

    Where the kernel is one sum of parts that is then normalised or scaled, and the sum fits a
    float, `raw` is that sum and `value = raw / norm`; otherwise both are None.
    """

    value: float
    remainder: float
    parts: tuple[Part, ...] = ()
    raw: float | None = None
    norm: float | None = None
    table: tuple[Column, ...] = ()  # a few shared and unshared features, smallest first
    shares: tuple[Share, ...] = ()  # one for each base kernel; they add up to the value

    def _repr_html_(self) -> str:
        """In a notebook: the parts, nested, adding up to the value; then the table of features."""
        depths: list[int] = []
        rows: list[tuple[str | float, ...]] = []
        for part in self.parts:
            depths.append(0 if part.parent is None else depths[part.parent] + 1)
            places = (", ".join(map(str, side)) for side in (part.in_a, part.in_b))
            rows.append(("\N{EM SPACE}" * depths[-1] + part.name, *places, part.weight))
        totals = [("remainder", "", "", self.remainder), ("value", "", "", self.value)]
        parts = _html(("shared part", "in a", "in b", "weight"), [*rows, *totals])
        sides: list[tuple[str | float, ...]] = [
            ("a", *(each.a for each in self.table)),
            ("b", *(each.b for each in self.table)),
        ]
        names = ("feature", *(_name(each.label, each.term, " ") for each in self.table))
        return parts + (_html(names, sides) if self.table else "")


def _name(label: tuple[str, ...], term: tuple[int, ...], gap: str) -> str:
    tokens = gap.join(token.replace(" ", "␣") for token in label)
    return tokens or " · ".join(f"x{feature + 1}" for feature in term) or "constant"


def _html(head: Iterable[str], rows: Iterable[Iterable[str | float]]) -> str:
    def row(tag: str, cells: Iterable[str | float]) -> str:
        texts = (escape(cell) if isinstance(cell, str) else f"{cell:.6g}" for cell in cells)
        return (
            "<tr>" + "".join(f'<{tag} style="text-align:left">{t}</{tag}>' for t in texts) + "</tr>"
        )

    body = row("th", head) + "".join(row("td", cells) for cells in rows)
    # These classes keep Jupyter from typesetting what lies between two dollar signs.
    return f'<table class="tex2jax_ignore mathjax_ignore">{body}</table>'
