"""A pair's shared parts as a sum that adds up, with the places that each part lights."""

from msgspec import Struct

from intellidance.explain.pair import Pair


class Entry(Struct):
    name: str
    weight: str
    lit: tuple[list[int], list[int]]
    run: bool  # tokens in order, so that whatever lies between them is a gap


class Ledger(Struct, omit_defaults=True):
    value: str
    parts: list[Entry]  # the largest first
    rest: tuple[str, str] | None = None  # what it is, and how much
    total: str = ""
    scaling: str = ""  # from the total to the value


def ledger(pair: Pair) -> Ledger:
    pieces = pair.telling(len(pair.pieces))[::-1]
    if not pieces:
        return Ledger(pair.value, [])
    shown = pair.ledger(pieces) if pair.combined else pair.raw_ledger(pieces)
    entries = [
        Entry(
            p.name,
            amount,
            (list(p.lit[0]), list(p.lit[1])),
            bool(p.part and p.part.form == "tokens"),
        )
        for p, amount, _ in shown.entries
        if p
    ]
    name = "rounding" if shown.rounding else "all the rest"
    rest = next(((name, entry.amount) for entry in shown.entries if not entry.piece), None)
    return Ledger(pair.value, entries, rest, shown.total, shown.working and f"{shown.working} =")
