"""Why two examples are as alike as they are, in a few pieces that can each be danced."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from intellidance.explain.columns import Relation, short_way
from intellidance.explain.pair import Ledger, Pair
from intellidance.explain.pieces import SharedPiece, interest, meaning

Kind: TypeAlias = Literal["token", "run", "gapped", "shape", "against"] | Relation

_IN_FULL = 5
_COLUMNS = 30  # of a row, the heaviest among which a reason is looked for
_SLIGHT = 0.15  # of the heaviest piece: a lighter one explains nothing
_PUNCTUATION = 0.1  # a piece that means less is no reason to give


class Reason(NamedTuple):
    piece: SharedPiece
    kind: Kind
    agrees: bool  # or else it takes away from the likeness
    name: str  # quoted, for a sentence
    spoken: str
    cells: tuple[str, str] = ("", "")  # of a column, in each row


class Likeness(NamedTuple):
    pair: Pair
    reasons: list[Reason]  # one for each of the ledger's entries, but for the rest
    ledger: Ledger
    multiplies: bool = False

    @property
    def main(self) -> Reason | None:
        """The one thing to name, of what they share."""
        agreeing = [reason for reason in self.reasons if reason.agrees]
        exhibit = self.pair.exhibits[0]
        return max(agreeing, key=lambda reason: interest(reason.piece, exhibit), default=None)

    @property
    def main_difference(self) -> Reason | None:
        """What takes most away."""
        against = (reason for reason in self.reasons if reason.piece.weight < 0)
        return min(against, key=lambda reason: reason.piece.weight, default=None)

    @property
    def method(self) -> str:
        """How the kernel compares."""
        by_column = any(reason.piece.part is None for reason in self.reasons)
        return "by_nearness" if self.multiplies else "by_product" if by_column else "by_pieces"

    @property
    def introduction(self) -> str:
        """The method's line. A product of categories is plainer told as a count."""
        categories = {value.is_category for value in self.pair.exhibits[0].values}
        base = self.pair.base
        if self.method == "by_pieces" and base.normalized and base.multiple == 1 and base.separate:
            return "likeness.by_pieces" if self.pair.combined else "likeness.by_shares"
        if self.method != "by_product" or not any(categories):
            return f"likeness.{self.method}"
        return "likeness.by_matches" if all(categories) else "likeness.by_both"

    @property
    def last_steps(self) -> list[str]:
        """What the working does to the sum."""
        parameters = self.pair.base.parameters
        powered = self.method == "by_product" and parameters.get("degree", 1) > 1
        power = "offset" if parameters.get("offset") else "powered"
        return [power] * powered + ["divided"] * bool(self.ledger.selves)

    def focus(self, side: int) -> list[int]:
        """The places to keep in sight in one of the two."""
        ranked = sorted(self.reasons, key=lambda reason: reason is not self.main)
        return [place for reason in ranked for place in reason.piece.lit[side]]


@cache
def likeness(pair: Pair, count: int = 3, first: SharedPiece | None = None) -> Likeness:
    if way := short_way(pair, count, first.name if first else ""):
        reasons = []
        for column in way.columns:
            name = column.piece.name + f": {column.texts[0]}" * (column.relation == "same")
            facts = column.relation, column.agrees, f"“{name}”", f"“{name}”", column.texts
            reasons.append(Reason(column.piece, *facts))
        return Likeness(pair, reasons, way.ledger, way.multiplies)
    pieces = pair.telling(count)
    if first:
        pieces = [first, *[piece for piece in pieces if piece is not first][: count - 1]]
    return Likeness(pair, [reason_for(pair, piece) for piece in pieces], pair.ledger(pieces))


def in_full(pair: Pair, count: int = _IN_FULL) -> Likeness:
    """With more pieces, at the base kernel's own weights, and the way on to the value."""
    if short_way(pair, count):
        return likeness(pair, count)
    pieces = pair.telling(count)
    ledger = pair.raw_ledger(pieces)
    ledger = ledger._replace(working=ledger.working and f"{ledger.total} {ledger.working}")
    return Likeness(pair, [reason_for(pair, piece) for piece in pieces], ledger)


def covering(pair: Pair, places: Sequence[int]) -> Reason | None:
    """The smallest thing that the two share which holds some of these places of the second."""
    found = (r for r in _all_shared(pair) if not set(places).isdisjoint(r.piece.lit[1]))
    return min(found, key=lambda reason: reason.piece.size, default=None)


def distinctive(
    pair: Pair, rivals: Sequence[Pair], learned: Callable[[Reason], int]
) -> Reason | None:
    """The best thing to name of what the two share, and the rival pairs hardly do.

    `learned` is 1 for what the model weighs towards the guess: that comes first, and need not be
    among the heaviest here. It is -1 for what the model weighs the other way, which is never named.
    """
    theirs = [reason for rival in rivals for reason in _all_shared(rival)]
    texts = [other.names.joined(other.tokens.values()) for other, _ in (r.exhibits for r in rivals)]

    def is_common(piece: SharedPiece) -> bool:
        same = (reason for reason in theirs if reason.piece.name == piece.name)
        as_much = any(r.kind == "same" or r.piece.weight > piece.weight / 2 for r in same)
        return as_much or any(piece.name in text for text in texts)

    own = [reason for reason in _all_shared(pair) if in_words(pair, reason)]
    least = _SLIGHT * max((reason.piece.weight for reason in own), default=0)
    punctuation = (r.piece.weight for r in _all_shared(pair) if r not in own and r.kind != "shape")
    least = max(least, max(punctuation, default=0) / 2)  # or else that would be the true reason
    fit = (
        reason
        for reason in own
        if learned(reason) >= 0
        and reason.piece.weight >= least / (1 + 2 * learned(reason))
        and not is_common(reason.piece)
    )
    first = pair.exhibits[0]
    return max(fit, key=lambda r: (learned(r), interest(r.piece, first)), default=None)


def _all_shared(pair: Pair) -> list[Reason]:
    if short_way(pair, _COLUMNS):
        return [reason for reason in likeness(pair, _COLUMNS).reasons if reason.agrees]
    return [reason_for(pair, p) for p in pair.own_pieces if p.size and p.weight > 0]


def in_words(pair: Pair, reason: Reason) -> str:
    """A reason, for where a tree shows only its words; empty if it has none."""
    if meaning(reason.piece, pair.exhibits[0]) < _PUNCTUATION:
        return ""
    exhibit = pair.exhibits[1]
    words = [place for place in reason.piece.lit[1] if place in exhibit.tokens]
    if reason.kind == "shape":
        is_phrase = words and len(exhibit.span(words)) == len(words)
        return exhibit.names.spoken(exhibit.name_of(words)) if is_phrase else ""
    return reason.spoken


def reason_for(pair: Pair, piece: SharedPiece) -> Reason:
    names, kind = pair.exhibits[0].names, _kind(pair, piece)
    return Reason(piece, kind, piece.weight > 0, f"“{piece.brief}”", names.spoken(piece.brief))


def _kind(pair: Pair, piece: SharedPiece) -> Kind:
    if piece.is_shape:
        return "shape"
    if piece.weight < 0:
        return "against"
    if piece.size == 1 or not piece.part or piece.part.form == "term":
        return "token"
    spans = (
        exhibit.span(places) for exhibit, places in zip(pair.exhibits, piece.danced, strict=True)
    )
    return "gapped" if max(map(len, spans)) > piece.size else "run"
