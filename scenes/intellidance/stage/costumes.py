"""What dancers look like. Blue and orange are left to the marks, and gold to what is shared."""

from typing import Literal, NamedTuple, TypeAlias

Hair: TypeAlias = Literal[
    "bun", "topknot", "chignon", "curls", "ponytail", "plait", "crop", "crest"
]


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
    Costume("#ebbf9f", "#a8552f", "topknot"),
    Costume("#8f5a3c", "#452f2e", "plait", sleeves=True, skirt=True),
    Costume("#e2b188", "#4d3c44", "chignon", sleeves=True),
    Costume("#c48a5e", "#5f3a2d", "bun", skirt=True),
    Costume("#e0a983", "#82593a", "crop", sleeves=True, broad=True),
    Costume("#e8ba98", "#b48648", "ponytail"),
    Costume("#a86d47", "#613a2a", "curls", skirt=True),
)

# Top and legs. Few hues are free, so after the first five each dancer wears two.
_CLOTHES = (
    ("#dc4a62", "#b93a56"),  # red
    ("#35b39c", "#238f84"),  # teal
    ("#a77be0", "#8a62c9"),  # violet
    ("#a3c95a", "#6f9440"),  # lime
    ("#f07fae", "#d4548f"),  # pink
    ("#d648c0", "#665f73"),  # magenta, charcoal
    ("#2c8c4c", "#b9a0e6"),  # forest, lilac
    ("#9e2c4c", "#62c4a6"),  # wine, mint
    ("#7448cc", "#3aa89c"),  # purple, teal
    ("#72d9b4", "#9c3355"),  # mint, wine
    ("#b0d152", "#8a4296"),  # lime, plum
    ("#178a8c", "#e067a6"),  # teal, pink
    ("#c6a8f2", "#2c7c4e"),  # lilac, forest
    ("#2fae62", "#665f73"),  # emerald, charcoal
    ("#e04444", "#2b7a80"),  # scarlet, teal
    ("#8a3596", "#d6484f"),  # plum, red
)


def dress(costume: int | None) -> Costume:
    """The machine for None. Consecutive numbers look unlike, and 176 pass before one returns."""
    if costume is None:
        return MACHINE
    top, legs = _CLOTHES[costume % len(_CLOTHES)]
    return _PEOPLE[costume % len(_PEOPLE)]._replace(top=top, legs=legs)
