"""What dancers look like. Blue and orange are left to the marks, and gold to what is shared."""

from typing import Literal, NamedTuple, TypeAlias

Hair: TypeAlias = Literal["bun", "topknot", "chignon", "curls", "ponytail", "crop", "helmet"]
Cut: TypeAlias = Literal["halter", "sleeves"]


class Costume(NamedTuple):
    skin: str
    hair: str
    hairstyle: Hair
    cut: Cut
    top: str
    legs: str
    trim: str = "#33202a"


MACHINE = Costume("#c3cad9", "#7f89a6", "helmet", "halter", "#dfe4ee", "#c3cad9")

_PEOPLE: tuple[tuple[str, str, Hair], ...] = (
    ("#e9b994", "#6b3f2a", "bun"),
    ("#96603f", "#3d2a28", "curls"),
    ("#d29c70", "#43302e", "ponytail"),
    ("#efc6a8", "#a8552f", "topknot"),
    ("#b0764c", "#3f2c2a", "crop"),
    ("#e5b58c", "#41333a", "chignon"),
    ("#855237", "#3a2829", "topknot"),
    ("#edc1a0", "#b98c4e", "ponytail"),
    ("#c48a5e", "#54342a", "bun"),
    ("#e3ad88", "#7a5236", "crop"),
    ("#a46a45", "#5a3527", "curls"),
)

_CLOTHES: tuple[tuple[Cut, str, str], ...] = (
    ("halter", "#dc4a62", "#c23b58"),
    ("sleeves", "#35b39c", "#238f84"),
    ("halter", "#a77be0", "#8a62c9"),
    ("sleeves", "#8fb765", "#648f55"),
    ("halter", "#ee8fb0", "#c9668f"),
    ("sleeves", "#c257b0", "#9a4699"),
    ("halter", "#7fd1b0", "#4aa58f"),
    ("sleeves", "#e56f6a", "#ab4a5c"),
    ("halter", "#3fa66d", "#2f8760"),
    ("sleeves", "#b9a0e6", "#8673bd"),
    ("halter", "#d93f8a", "#a83a7c"),
    ("sleeves", "#d69aa4", "#a06a84"),
    ("halter", "#b5bf63", "#85954e"),
    ("sleeves", "#8d68dd", "#7456b8"),
    ("halter", "#2a9d9a", "#2b7f86"),
    ("sleeves", "#c93c50", "#9f3a55"),
)


def dress(costume: int | None) -> Costume:
    """The machine for None. Consecutive numbers look unlike, and 176 pass before one returns."""
    if costume is None:
        return MACHINE
    return Costume(*_PEOPLE[costume % len(_PEOPLE)], *_CLOTHES[costume % len(_CLOTHES)])
