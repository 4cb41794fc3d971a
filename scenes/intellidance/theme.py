"""The film's colours, for every medium that shows it."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec


class Theme(msgspec.Struct, frozen=True):
    wall: tuple[str, ...]
    floor: tuple[str, ...]
    inks: dict[str, str]


@cache
def load_theme(name: str) -> Theme:
    themes = tomllib.loads((files("intellidance_assets") / "themes.toml").read_text("utf-8"))
    return msgspec.convert(themes[name], Theme)
