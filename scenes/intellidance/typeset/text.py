"""One line of anyone's text, measured and outlined. Nothing in it is ever read as markup."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import regex

from intellidance.typeset.fonts import font_for, font_to_install
from intellidance.typeset.letters import letters
from intellidance.typeset.pen import Outline
from intellidance.typeset.shaping import shape
from perceptron_core.errors import InputError

NARROWEST = 0.02  # ems a character, allowing for accents; it bounds the work on a huge text


def width(text: str, size: float, bold: bool = False) -> float:
    return shape(text, bold).width * size


def outline(text: str, size: float, bold: bool = False) -> Outline:
    """Cubic Bezier points that fill correctly as one path."""
    glyphs = [g.font.glyph(g.number) + np.array([g.x, g.y]) for g in shape(text, bold).glyphs]
    return np.concatenate([np.empty((0, 2)), *glyphs]) * size


def fit(text: str, size: float, max_width: float, bold: bool = False) -> str:
    """The text, or as much of its start as fits with an ellipsis, cut between letters."""
    most = max(1, int(max_width / size / NARROWEST))
    if len(text) <= most and width(text, size, bold) <= max_width:
        return text
    ends = [0, *(found.end() for found in regex.finditer(r"\X", text[:most]))][:-1]

    def cut(end: int) -> str:
        return text[:end].rstrip() + "…"

    fitting = bisect_right(ends, max_width, key=lambda end: width(cut(end), size, bold))
    return cut(ends[fitting - 1]) if fitting else "…"


def missing(text: str) -> str:
    """The characters that no installed font can draw, once each."""
    characters = dict.fromkeys(unicodedata.normalize("NFC", text))
    shown = dict.fromkeys(part for c in characters for letter in letters(c) for part in letter)
    return "".join(c for c in shown if font_for(c, False) is None)


def require_fonts(texts: Iterable[str]) -> None:
    """Refuse texts that could not be shown as themselves."""
    wanted: dict[str, list[str]] = {}
    for c in missing(" ".join(texts)):
        name = f"{c} (U+{ord(c):04X} {unicodedata.name(c, 'unnamed')})"
        wanted.setdefault(font_to_install(c), []).append(name)
    if wanted:
        advice = (f"{', '.join(names)}: install {font}" for font, names in wanted.items())
        raise InputError("no installed font has " + "; nor ".join(advice))


def fonts_used(text: str) -> tuple[Path, ...]:
    """The installed font files, other than Inter, that this text is drawn with at either weight."""
    fonts = {glyph.font for bold in (False, True) for glyph in shape(text, bold).glyphs}
    return tuple(sorted({font.path for font in fonts if font.is_fallback}))
