"""From letters to placed glyphs: fonts, writing direction, joining and kerning."""

from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import regex
import uharfbuzz as hb

from intellidance.typeset.direction import display_order
from intellidance.typeset.fonts import Font, font_for
from intellidance.typeset.letters import code, letters


class Glyph(NamedTuple):
    font: Font
    number: int
    x: float
    y: float
    advance: float
    offset: int  # of its letter in the text


class Shaped(NamedTuple):
    """Measured in ems."""

    glyphs: list[Glyph]
    width: float


@lru_cache(maxsize=8192)
def shape(text: str, bold: bool) -> Shaped:
    found = [(at, p) for at, letter in letters(text).items() for p in _with_fonts(letter, bold)]
    placed = [pair for _, pair in found]
    order = display_order([letter for letter, _ in placed])
    glyphs, x = [], 0.0
    for (font, _, level), run in groupby(order, lambda at: (*_style(*placed[at[0]]), at[1])):
        indices = sorted(index for index, _ in run)
        piece = "".join(placed[index][0] for index in indices)
        offsets = [found[index][0] for index in indices for _ in placed[index][0]]
        buffer = _shaped(piece, font, right_to_left=level % 2 == 1)
        for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            dx, dy = at.x_offset / font.em, at.y_offset / font.em
            step = at.x_advance / font.em
            glyphs.append(Glyph(font, info.codepoint, x + dx, dy, step, offsets[info.cluster]))
            x += step
    return Shaped(glyphs, x)


@lru_cache(maxsize=8192)
def advance(text: str, bold: bool) -> float:
    """The width alone. Layout asks for thousands, mostly of text that is one run in one font."""
    if text.isascii() and text.isprintable() and text.strip() and (font := font_for("a", bold)):
        return sum(at.x_advance / font.em for at in _shaped(text, font, False).glyph_positions)
    return shape(text, bold).width


def _with_fonts(letter: str, bold: bool) -> list[tuple[str, Font]]:
    """A letter that no font has is split into characters. One that none has shows as its code."""
    if font := font_for(letter, bold):
        return [(letter, font)]
    parts = letter if len(letter) > 1 else code(letter)
    return [pair for part in parts for pair in _with_fonts(part, bold)]


def _style(letter: str, font: Font) -> tuple[Font, str]:
    return font, _script(letter) if font.is_fallback else ""


@cache
def _script(letter: str) -> str:
    buffer = hb.Buffer()
    buffer.add_str(letter)
    buffer.guess_segment_properties()
    return str(buffer.script)


def _shaped(text: str, font: Font, right_to_left: bool) -> hb.Buffer:
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(character) for character in text])
    buffer.direction = "rtl" if right_to_left else "ltr"
    buffer.language = "en"  # or the user's locale would choose between glyphs
    buffer.guess_segment_properties()
    # Inter would also widen punctuation to a figure's width, and turn "->" into an arrow.
    figures = [(*found.span(), True) for found in regex.finditer(r"[+−]?\d+", text)]
    hb.shape(font.shaper, buffer, {} if font.is_fallback else {"tnum": figures, "calt": False})
    return buffer
