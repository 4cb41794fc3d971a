"""Text as the letters that a reader sees, with nothing in it left invisible."""

import unicodedata

import regex

ESCAPES = {"\n": r"\n", "\r": r"\r", "\t": r"\t"}
DIRECTION_MARKS = "\u200e\u200f\u061c"

_HIDDEN = regex.compile(r"[\p{Cc}\p{Cs}\p{Co}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]")


def letters(text: str) -> dict[int, str]:
    """Grapheme clusters by their offsets. One that would leave no ink is replaced by its name."""
    if not text.strip(" "):
        return dict.fromkeys(range(len(text)), "␣")
    inked = bool(_HIDDEN.sub("", text).strip())
    return {
        found.start(): _visible(unicodedata.normalize("NFC", found[0]), inked)
        for found in regex.finditer(r"\X", text)
    }


def code(characters: str) -> str:
    return "".join(ESCAPES.get(c) or f"‹U+{ord(c):04X}›" for c in characters)


def _visible(letter: str, inked: bool) -> str:
    if letter in DIRECTION_MARKS and inked:
        return letter
    if _HIDDEN.match(letter) or (letter.isspace() and letter != " " and not inked):
        return code(letter)
    return "◌" + letter if unicodedata.category(letter[0]).startswith("M") else letter
