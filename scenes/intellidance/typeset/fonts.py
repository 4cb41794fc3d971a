"""Inter, and the installed fonts that stand in for what it lacks."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path

import regex
import uharfbuzz as hb
from find_system_fonts_filename import get_system_fonts_filename

from intellidance.typeset.pen import Outline, Pen

INTER = Path(str(files("fontpkg_inter") / "files" / "Inter[opsz,wght].ttf"))
UNSEEN = regex.compile(r"\p{Default_Ignorable_Code_Point}")


class Font:
    """One face at one weight, measured in ems."""

    def __init__(self, path: Path, bold: bool) -> None:
        face = hb.Face(hb.Blob.from_file_path(str(path)))
        self.path, self.em, self.shaper = path, face.upem, hb.Font(face)
        self.shaper.set_variations({"wght": 700 if bold else 500})
        self.is_fallback = path != INTER
        self._glyphs: dict[int, Outline] = {}

    def glyph(self, number: int) -> Outline:
        if number not in self._glyphs:
            pen = Pen()
            self.shaper.draw_glyph_with_pen(number, pen)
            self._glyphs[number] = pen.outline() / self.em
        return self._glyphs[number]

    def draws(self, character: str) -> bool:
        """Colour emoji fonts list characters for which they hold only a bitmap."""
        number = self.shaper.get_nominal_glyph(ord(character))
        return bool(number and (character.isspace() or len(self.glyph(number))))


_font = cache(Font)


@cache
def font_for(letter: str, bold: bool) -> Font | None:
    """The best font that has a character and all of its accents."""
    needed = UNSEEN.sub("", letter)
    return next((font for font in _fonts(bold) if all(map(font.draws, needed))), None)


def _fonts(bold: bool) -> Iterator[Font]:
    yield _font(INTER, bold)
    yield from (_font(path, bold) for path in _installed(bold))


@cache
def _installed(bold: bool) -> list[Path]:
    """Those most like Inter first, in the same order on every machine."""

    def unlikeness(path: Path) -> tuple[bool, bool, bool, bool, bool, str]:
        name = path.stem.lower()
        styled = regex.search("italic|oblique|mono|condensed|light|thin|black|math", name)
        plain, noto = "sans" in name, name.startswith("noto")
        return bool(styled), not plain, ("bold" in name) != bold, not noto, "display" in name, name

    paths = map(Path, get_system_fonts_filename())
    # A last-resort font draws a labelled box for everything.
    return sorted((path for path in paths if "lastresort" not in path.stem.lower()), key=unlikeness)


def font_to_install(character: str) -> str:
    if regex.match(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Bopomofo}]", character):
        return "Noto Sans CJK (the package fonts-noto-cjk)"
    if regex.match(r"[\p{Emoji}\p{Symbol}]", character):
        return "Symbola (the package fonts-symbola) or, for emoji since 2017, Noto Emoji"
    return "the Noto Sans font for its script (the package fonts-noto-core)"
