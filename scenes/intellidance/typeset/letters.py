"""Text as the letters that a reader sees, with nothing in it left invisible."""

import unicodedata

import regex

ESCAPES = {"\n": r"\n", "\r": r"\r", "\t": r"\t"}
DIRECTION_MARKS = "\u200e\u200f\u061c"

_HIDDEN = regex.compile(r"[\p{Cc}\p{Cs}\p{Co}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]")


def letters(text: str) -> list[str]:
    """Grapheme clusters. One that would leave no ink is replaced by one that names it."""
    text = unicodedata.normalize("NFC", text)
    if not text.strip(" "):
        return ["␣"] * len(text)
    inked = bool(_HIDDEN.sub("", text).strip())
    return [_visible(letter, inked) for letter in regex.findall(r"\X", text)]


def code(characters: str) -> str:
    return "".join(ESCAPES.get(c) or f"‹U+{ord(c):04X}›" for c in characters)


def _visible(letter: str, inked: bool) -> str:
    if letter in DIRECTION_MARKS and inked:
        return letter
    if _HIDDEN.match(letter) or (letter.isspace() and letter != " " and not inked):
        return code(letter)
    return "◌" + letter if unicodedata.category(letter[0]).startswith("M") else letter
