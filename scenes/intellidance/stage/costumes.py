"""What dancers look like. Blue and orange are left to the marks, and gold to what is shared."""

from typing import Literal, NamedTuple, TypeAlias

Hair: TypeAlias = Literal["bun", "topknot", "chignon", "curls", "ponytail", "crop", "crest"]


class Costume(NamedTuple):
    skin: str
    hair: str
    hairstyle: Hair
    sleeves: bool = False
    skirt: bool = False
    broad: bool = False
    top: str = ""
    legs: str = ""
    machine: bool = False


MACHINE = Costume("#a0aac0", "#8490ad", "crest", top="#bcc4d5", legs="#939eb6", machine=True)

_PEOPLE = (
    Costume("#e6b48f", "#74452d", "bun"),
    Costume("#9c6542", "#4a322c", "curls", sleeves=True),
    Costume("#d29c70", "#523833", "ponytail", skirt=True),
    Costume("#b57a4f", "#4a332e", "crop", sleeves=True, broad=True),
    Costume("#ebbf9f", "#a8552f", "topknot", sleeves=True, skirt=True),
    Costume("#8f5a3c", "#452f2e", "topknot"),
    Costume("#e2b188", "#4d3c44", "chignon", sleeves=True),
    Costume("#c48a5e", "#5f3a2d", "bun", skirt=True),
    Costume("#e0a983", "#82593a", "crop", sleeves=True, broad=True),
    Costume("#e8ba98", "#b48648", "ponytail"),
    Costume("#a86d47", "#613a2a", "curls", skirt=True),
)

_CLOTHES = (
    ("#dc4a62", "#b93a56"),
    ("#35b39c", "#238f84"),
    ("#a77be0", "#8a62c9"),
    ("#8fb765", "#5f8a55"),
    ("#ee8fb0", "#c9668f"),
    ("#7fd1b0", "#4aa58f"),
    ("#c257b0", "#9a4699"),
    ("#e2606c", "#a3465e"),
    ("#3fa66d", "#2f8760"),
    ("#b9a0e6", "#8673bd"),
    ("#d93f8a", "#a83a7c"),
    ("#b5bf63", "#85954e"),
    ("#8d68dd", "#7456b8"),
    ("#c2506f", "#8c4566"),
    ("#2a9d9a", "#2b7f86"),
    ("#a9709f", "#7f5a8e"),
)


def dress(costume: int | None) -> Costume:
    """The machine for None. Consecutive numbers look unlike, and 176 pass before one returns."""
    if costume is None:
        return MACHINE
    top, legs = _CLOTHES[costume % len(_CLOTHES)]
    return _PEOPLE[costume % len(_PEOPLE)]._replace(top=top, legs=legs)
