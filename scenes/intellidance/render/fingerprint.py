"""All that shapes a clip besides its picture: our code and assets, fonts and libraries."""

from functools import cache
from importlib.metadata import version
from pathlib import Path

import cairo

import intellidance
import intellidance_assets
from intellidance import typeset
from intellidance.plan.props import Text
from intellidance.plan.timeline import Picture
from intellidance.storage.store import digest

_LIBRARIES = (
    "av", "fontpkg-inter", "manim", "numba", "numpy", "pycairo", "scipy", "typst", "uharfbuzz"
)  # fmt: skip


@cache
def fingerprint() -> dict[str, str]:
    """Each ingredient's version. Ours is a hash of every file, so that no edit goes unnoticed."""
    ours = {
        path.relative_to(root.parent).as_posix(): path.read_bytes()
        for root in (Path(package.__path__[0]) for package in (intellidance, intellidance_assets))
        for path in root.rglob("*")
        if path.is_file() and "__pycache__" not in path.relative_to(root).parts
    }
    libraries = {name: version(name) for name in _LIBRARIES}
    return {"intellidance": digest(ours)[:16], "cairo": cairo.cairo_version_string(), **libraries}


def fonts(picture: Picture) -> list[str]:
    """A hash of each of the system's fonts that the picture's text falls back on."""
    texts = (prop.text for prop in picture.props if isinstance(prop, Text) and not prop.formula)
    return [font for text in texts for font in _fonts_of(text)]


@cache
def _fonts_of(text: str) -> list[str]:
    return [_content(path) for path in typeset.fonts_used(text)]


@cache
def _content(path: Path) -> str:
    return digest(path.read_bytes())
