"""An open pair: the film's own sum for it, with the places that each piece lights."""

from msgspec import Struct

from intellidance.explain.likeness import Reason, in_full, likeness
from intellidance.explain.pair import Pair
from intellidance.explain.pieces import Places
from intellidance.explain.run import Run
from intellidance.export.page.tables import Table, table

_PIECES = 8


class ListedPiece(Struct, omit_defaults=True):
    name: str
    amount: str
    lit: tuple[Places, Places]
    gapped: bool = False  # whatever lies between its tokens is skipped
    differs: bool = False  # it takes away from the likeness


class Explained(Struct, omit_defaults=True):
    ids: tuple[int, int]
    value: str
    method: str
    pieces: list[ListedPiece]
    rest: tuple[str, str] | None  # what it is, and how much
    total: str
    working: str = ""  # from the total to the value
    table: Table | None = None


def explained(run: Run, pair: Pair) -> Explained:
    # Under a sum or product of kernels, only the pieces' shares of the value add up to it.
    shared = likeness(pair, _PIECES) if pair.combined else in_full(pair, _PIECES)
    ledger = shared.ledger
    amounts = {entry.piece: entry.amount for entry in ledger.entries}
    rest = amounts.get(None)
    reasons = sorted(shared.reasons, key=lambda r: (r is not shared.main, -abs(r.piece.weight)))
    return Explained(
        ids=pair.ids,
        value=pair.value,
        method=shared.method,
        pieces=[_piece(reason, amounts[reason.piece]) for reason in reasons],
        rest=("rounding" if ledger.rounding else "the rest", rest) if rest else None,
        total=ledger.total,
        working=ledger.working and f"{ledger.working} = {ledger.result}",
        table=table(run, pair),
    )


def _piece(reason: Reason, amount: str) -> ListedPiece:
    piece = reason.piece
    return ListedPiece(piece.name, amount, piece.lit, reason.kind == "gapped", not reason.agrees)
