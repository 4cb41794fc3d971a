"""One line of anyone's text, measured and outlined. Nothing in it is ever read as markup."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import numpy as np
import regex

from intellidance.typeset.fonts import font_for, font_to_install
from intellidance.typeset.letters import letters
from intellidance.typeset.pen import Outline
from intellidance.typeset.shaping import Glyph, advance, shape
from perceptron_core.errors import InputError

Span = tuple[int, int]  # of characters

NARROWEST = 0.02  # ems a character, allowing for accents; it bounds the work on a huge text
_KEPT = 0.4  # a cut falls between words if that keeps this share of what fits


def width(text: str, size: float, bold: bool = False) -> float:
    return advance(text, bold) * size


def outline(text: str, size: float, bold: bool = False, only: Span | None = None) -> Outline:
    """Cubic Bezier points that fill correctly as one path; of `only` these characters, if given."""
    glyphs = [g.font.glyph(g.number) + np.array([g.x, g.y]) for g in _glyphs(text, bold, only)]
    return np.concatenate([np.empty((0, 2)), *glyphs]) * size


def extents(text: str, size: float, span: Span, bold: bool = False) -> list[tuple[float, float]]:
    """The left and right edges of these characters; several pairs if directions are mixed."""
    stretches: list[tuple[float, float]] = []
    for glyph in (g for g in _glyphs(text, bold, span) if g.advance):
        left, right = glyph.x * size, (glyph.x + glyph.advance) * size
        if stretches and left - stretches[-1][1] < 0.1 * size:
            left = stretches.pop()[0]
        stretches.append((left, right))
    return stretches


def wrap(text: str, size: float, max_width: float, bold: bool = False) -> list[Span]:
    """The text's lines, broken at spaces, or between letters where a word is too long."""
    lines: list[Span] = []
    for word in regex.finditer(r"\S+(?:\N{NO-BREAK SPACE}\S+)*", text):
        start, stop = word.span()
        if lines and width(text[lines[-1][0] : stop], size, bold) <= max_width:
            start = lines.pop()[0]
        while (end := start + _fitting(text[start:stop], size, max_width, bold)) < stop:
            lines.append((start, end))
            start = end
        lines.append((start, stop))
    return lines


def _fitting(text: str, size: float, max_width: float, bold: bool, end: str = "") -> int:
    """How many characters fit with this ending, in whole letters and one at least."""
    most = max(1, int(max_width / size / NARROWEST))
    if len(text) <= most and width(text + end, size, bold) <= max_width:
        return len(text)
    ends = [found.end() for found in regex.finditer(r"\X", text[:most])]
    count = bisect_right(ends, max_width, key=lambda n: width(text[:n].rstrip() + end, size, bold))
    return ends[max(count - 1, 0)]


def _glyphs(text: str, bold: bool, span: Span | None) -> list[Glyph]:
    return [g for g in shape(text, bold).glyphs if not span or span[0] <= g.offset < span[1]]


def fit(text: str, size: float, max_width: float, bold: bool = False, words: bool = True) -> str:
    """The text, or as much of its start as fits with an ellipsis; with `words`, in whole ones."""
    if _fitting(text, size, max_width, bold) == len(text):
        return text
    end = _fitting(text, size, max_width, bold, "…")
    space = max(text.rfind(gap, int(end * _KEPT), end + 1) for gap in " _")
    cut = text[: space if words and space > 0 else end].rstrip() + "…"
    return cut if width(cut, size, bold) <= max_width else "…"


@lru_cache(maxsize=4096)  # a wide row's card tries the same names again and again
def fit_ends(text: str, size: float, max_width: float, bold: bool = False) -> str:
    """As `fit`, but cut in the middle, since long names often differ only at their ends."""
    if fit(text, size, max_width, bold) == text:
        return text
    letters_back = regex.findall(r"\X", text[-200:])[::-1]
    kept = regex.findall(r"\X", fit("".join(letters_back), size, max_width / 2, bold).rstrip("…"))
    tail = "".join(kept[::-1])
    return fit(text, size, max_width - width(tail, size, bold), bold) + tail


def missing(text: str) -> str:
    """The characters that no installed font can draw, once each."""
    characters = dict.fromkeys(unicodedata.normalize("NFC", text))
    shown = dict.fromkeys(
        part for c in characters for letter in letters(c).values() for part in letter
    )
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
