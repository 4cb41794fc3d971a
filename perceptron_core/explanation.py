"""A kernel value taken apart: what two examples share, where, and what each piece weighs."""

from typing import Literal

import msgspec


class Part(msgspec.Struct, frozen=True, omit_defaults=True, kw_only=True):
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
    raw: float | None = None  # the same before dividing by the explanation's `norm`
    parent: int | None = None  # index of the enclosing node pair, or of the prefix that it extends
    source: int = 0  # which base kernel of a sum or product it comes from, left to right


class Column(msgspec.Struct, frozen=True):
    """One implicit feature, with its size in each example before normalising; 0 where absent."""

    label: tuple[str, ...]  # tokens, or a node and its children; empty for a term
    a: float
    b: float
    term: tuple[int, ...] = ()  # the features multiplied, for vectors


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
