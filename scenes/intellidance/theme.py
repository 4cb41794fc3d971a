"""The film's colours, for every medium that shows it."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec


class Look(msgspec.Struct, frozen=True):
    """One state of the stage's light."""

    wall: tuple[str, str, str, str]  # from high up down to the floor
    floor: tuple[str, str, str]  # from the wall forwards
    glow: str  # behind the dancers
    key: str  # of beams, and of the rim on each body
    haze: str  # into which the unlit sink
    lamp: float = -1.0  # the side that the key light comes from
    gloss: float = 1.0  # how much the floor reflects


class Theme(msgspec.Struct, frozen=True):
    inks: dict[str, str]
    looks: dict[str, Look]

    @property
    def wall(self) -> tuple[str, ...]:
        return self.looks["house"].wall

    @property
    def floor(self) -> tuple[str, ...]:
        return self.looks["house"].floor


@cache
def load_theme(name: str) -> Theme:
    themes = tomllib.loads((files("intellidance_assets") / "themes.toml").read_text("utf-8"))
    return msgspec.convert(themes[name], Theme)
