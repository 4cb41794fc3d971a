"""The one explanation of a pair: its pieces, their sum, its rounding and its scaling."""

from collections.abc import Container, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import accumulate
from math import prod, sqrt
from typing import NamedTuple

from intellidance.explain.exhibits import Exhibit
from intellidance.explain.numbers import Sum, add_up, operands, rounded, written
from intellidance.explain.pieces import SharedPiece, interest, meaning, pieces_of
from perceptron_core.explanation import Explanation
from perceptron_core.formula import Base

_SLIGHT = 0.02  # of the value: a lighter piece is not worth showing, unless all are as light
_TELLING = 3
_COARSE = 0.1  # a piece that rounding would change by this share gets another figure


class Entry(NamedTuple):
    piece: SharedPiece | None  # None for all the rest
    amount: str
    so_far: str


class Ledger(NamedTuple):
    """Its entries make its total, exactly as written."""

    entries: list[Entry]
    total: str
    rounding: bool = False  # whether the rest is nothing but rounding
    working: str = ""  # from the total to `result`, if the kernel does more than add
    result: str = ""
    selves: tuple[str, ...] = ()  # what each shares with itself, as the working has them


class Scaling(NamedTuple):
    text: str
    selves: tuple[str, ...] = ()


class Pair:
    """Two examples under a kernel. Of a combination, the base that gives most is taken apart."""

    def __init__(self, a: Exhibit, b: Exhibit, why: Explanation, bases: Sequence[Base]) -> None:
        self.exhibits, self.explanation = (a, b), why
        self.ids = a.id, b.id
        self.pieces = pieces_of(why.parts, a, b, bases)
        self.base = max(bases, key=lambda base: abs(why.shares[base.source].value))
        self.share = why.shares[self.base.source]
        self.combined = any(share.value for share in why.shares if share is not self.share)

    @cached_property
    def value(self) -> str:
        """With the figures that its telling pieces need, so it reads the same everywhere."""
        return written(rounded(self.explanation.value, self.places))

    @cached_property
    def places(self) -> int:
        weights = [piece.weight for piece in self.telling()]
        value, complete = self.explanation.value, self._is_all(self.telling())
        shown = add_up(weights, value, complete)
        if self.base.name == "rbf":  # its columns multiply, and these pieces are not shown
            return shown.places
        both = zip(weights, shown.values, strict=True)
        most = _COARSE if complete else _COARSE / 2  # the rest takes up every piece's error
        is_coarse = any(abs(float(near) - exact) > most * abs(exact) for exact, near in both)
        if is_coarse or (complete and abs(float(shown.rest)) > _SLIGHT * abs(value)):
            return add_up(weights, value, complete, shown.places + 1).places
        return shown.places

    @property
    def decay(self) -> float | None:
        return self.base.parameters.get("decay")

    @cached_property
    def own_pieces(self) -> list[SharedPiece]:
        """Those of the base kernel, the most interesting first."""
        own = (p for p in self.pieces if p.part and p.part.source == self.base.source)
        return sorted(own, key=lambda piece: -interest(piece, self.exhibits[0]))

    def telling(self, count: int = _TELLING) -> list[SharedPiece]:
        """The few pieces most worth showing, the small ones first."""
        real = [piece for piece in self.own_pieces if piece.size]
        floor, first = _SLIGHT * abs(self.explanation.value), self.exhibits[0]
        worthy = [p for p in real if abs(p.weight) >= floor and meaning(p, first) > 0.1] or real
        bulk = [
            p for p in real if abs(p.weight) > abs(self.explanation.value) / 2
        ]  # whatever it is
        smallest = sorted(worthy, key=lambda piece: piece.size)[:1]  # the way in to the others
        chosen: dict[str, SharedPiece] = {}
        for piece in (*worthy[:1], *bulk[:1], *smallest, *worthy):
            chosen.setdefault(piece.name, piece)
        told = sorted(list(chosen.values())[:count], key=lambda p: (p.size, p.lit[1]))
        left = [piece for piece in self.pieces if piece not in told]
        is_last = len(left) == 1 and left[0] in real and not self.explanation.remainder
        return told + left * is_last  # it takes no more room than "the rest" would

    def shared_places(self, side: int) -> list[int]:
        """The places of one example's steps that the other shares, the most telling first."""
        exhibit = self.exhibits[side]
        ranked = sorted(self.pieces, key=lambda piece: -interest(piece, self.exhibits[0]))
        places = (place for piece in ranked for place in piece.lit[side])
        return [p for p in dict.fromkeys(places) if p in exhibit.tokens or p in exhibit.entries]

    def unnamed_places(self, named: Container[SharedPiece], side: int) -> set[int]:
        """What the other pieces cover in a text or a tree, as far as that is known."""
        if self.base.name == "ngram" and not self.exhibits[side].values:
            own, size = self.exhibits[side], self.base.parameters["min_length"]
            theirs = set(self.exhibits[1 - side].runs(size).values())
            return {p for run, tokens in own.runs(size).items() if tokens in theirs for p in run}
        others = (piece for piece in self.pieces if piece not in named and piece.weight > 0)
        return set() if self.exhibits[side].values else {p for x in others for p in x.lit[side]}

    def occurrences(self, piece: SharedPiece) -> tuple[int, int] | None:
        """How often a run occurs in each, where it weighs their product and that is more than 1."""
        if not (piece.part and self.base.name == "ngram"):
            return None
        a, b = (len(exhibit.runs_of(piece.part.label)) for exhibit in self.exhibits)
        return (a, b) if 1 < a * b == piece.raw else None

    def ledger(self, pieces: Sequence[SharedPiece]) -> Ledger:
        """These pieces' shares of the value, and the rest."""
        weights, complete = [piece.weight for piece in pieces], self._is_all(pieces)
        shown = add_up(weights, self.explanation.value, complete, self.places)
        return ledger_of(pieces, shown, complete)

    def raw_ledger(self, pieces: Sequence[SharedPiece]) -> Ledger:
        """The base kernel's own weights for some of its pieces, and the way from there."""
        raw, norm = self.share.raw, self.share.norm
        if raw is None or norm is None:
            return self.ledger(pieces)
        complete = len(pieces) == len(self.own_pieces) and not self.explanation.remainder
        weights = [piece.raw for piece in pieces]
        if norm == 1:
            shown = add_up(weights, raw, complete, None if self.combined else self.places)
            return ledger_of(pieces, shown, complete)
        result = rounded(self.share.value, self.places)
        least = add_up(weights, raw, complete).places
        for places in range(least, least + 8):  # until the division works on a calculator
            shown = add_up(weights, raw, complete, places)
            if (scaling := self.scaling(shown.total, norm, result)).text:
                break
        ledger = ledger_of(pieces, shown, complete)
        return ledger._replace(working=scaling.text, result=written(result), selves=scaling.selves)

    @property
    def self_values(self) -> tuple[float, float] | None:
        """What each shares with itself, where the base kernel is normalised by just that."""
        a, b = self.share.self_a, self.share.self_b
        return (a, b) if self.base.separate and a and b else None

    @property
    def other_shares(self) -> str:
        """What the other base kernels of a combination add, as written."""
        whole, own = self.explanation.value, self.share.value
        return written(rounded(whole, self.places) - rounded(own, self.places), True)

    def scaling(self, total: Decimal | float, norm: float, result: Decimal) -> Scaling:
        """The step from a total to the result; empty if it would not work on a calculator."""
        times = self.base.multiple
        if sizes := self.self_values:
            found = operands(sizes, lambda *s: times * float(total) / sqrt(prod(s)), result)
            text = "÷ √({} × {})".format(*found) + f" × {times:g}" * (times != 1) if found else ""
            return Scaling(text, tuple(found or ()))
        if norm < 1:
            found = operands([1 / norm], lambda by: float(total) * by, result)
            return Scaling(f"× {found[0]}" if found else "")
        found = operands([norm], lambda by: float(total) / by, result)
        return Scaling(f"÷ {found[0]}" if found else "")

    def _is_all(self, pieces: Sequence[SharedPiece]) -> bool:
        return len(pieces) == len(self.pieces) and not self.explanation.remainder


def ledger_of(pieces: Sequence[SharedPiece], shown: Sum, complete: bool) -> Ledger:
    items: list[tuple[SharedPiece | None, Decimal]] = list(zip(pieces, shown.values, strict=True))
    items += [(None, shown.rest)] * bool(shown.rest)
    running = accumulate(amount for _, amount in items)
    entries = [
        Entry(piece, written(amount, True), written(so_far))
        for (piece, amount), so_far in zip(items, running, strict=True)
    ]
    return Ledger(entries, written(shown.total), complete)
