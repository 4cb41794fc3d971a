"""From a line as captions show it to the words that a voice should say."""

import re
import textwrap
import tomllib
import unicodedata
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from intellidance.timeline.captions import plain

UNSPEAKABLE = "the one shown"
_SPELLED = 8  # letters of a long code, before "and so on"
_LONGEST_WORD = 30
_BREATH = 300  # characters said at once; Piper's memory grows faster than the sentence
_WORDS_OF_BASES = {"at", "act", "cat", "tag", "gag", "tat", "tact"}
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
_POWERS = {"2": " squared ", "3": " cubed "}
# "A" as a letter. eSpeak would read it as the article.
_AY = "eigh"
_CURRENCIES = {
    "$": ("dollar", "dollars"),
    "£": ("pound", "pounds"),
    "€": ("euro", "euros"),
    "¥": ("yen", "yen"),
    "₹": ("rupee", "rupees"),
}
_SCALES = {"k": "thousand", "m": "million", "bn": "billion"}
_ONES = "", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"
_NUMERALS = {"X" * (n // 10) + _ONES[n % 10]: n for n in range(1, 40)}
_RANKED = "stage|type|grade|phase|class|level|tier|group|part|chapter|act|war"


@cache
def lexicon() -> dict[str, dict[str, str]]:
    return tomllib.loads((files("intellidance_assets") / "lexicon.toml").read_text("utf-8"))


def sentences(text: str, english: bool) -> list[str]:
    """What to say, a sentence at a time. Brackets are gone, so nothing is taken for phonemes."""
    text = plain(text)
    if english:
        text = _letters(_speakable(_symbols(_numbers(_numerals(_money(text))))))
    text = re.sub(r'[\[\]{}<>^_|\\`~#"“”«»]', " ", text.replace("−", "-"))
    text = re.sub(r" (?=[.,;:!?](?!\d))", "", plain(text.replace("…", ".")))
    parts = re.split(r"(?<=[.!?])(?<!\.\w\.)(?<!\bvs\.) ", text)  # but not after "e.g."
    breaths = (breath for part in parts for breath in textwrap.wrap(part, _BREATH))
    return [breath.lstrip(",;: ") for breath in breaths if any(c.isalnum() for c in breath)]


def with_sayable_classes(text: str, classes: Sequence[str]) -> str:
    """Call the classes by their marks where an English voice could not tell their names apart."""
    if all(map(_is_sayable, classes)):
        return text
    marks = dict(zip(classes, ("the round class", "the diamond class"), strict=True))
    names = "|".join(map(re.escape, sorted(marks, key=len, reverse=True)))
    # A quotation is a piece of the data, though it may spell a class's name.
    found = rf"“[^”]*”|\u200e?(?<!\w)({names})(?!\w)\u200e?"
    return re.sub(found, lambda match: marks.get(match[1], match[0]), text)


@cache
def _is_sayable(name: str) -> bool:
    return UNSPEAKABLE not in _speakable(_symbols(_money(name)))


def without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def _money(text: str) -> str:
    """eSpeak says the sign first, as in "dollar five hundred", or not at all."""
    sign, figure = f"[{''.join(_CURRENCIES)}]", r"\d+(?:[.,]\d+)*"
    scale = r"[km]\b|bn\b| (?:thousand|[mb]illion)\b"

    def said(match: re.Match[str]) -> str:
        figures, size = match[2] or "", (match[3] or "").strip().lower()
        name = _CURRENCIES[match[1]][figures + size != "1"]
        return " ".join(filter(None, (figures, _SCALES.get(size, size), name)))

    text = re.sub(rf"(?<![\d.,])({figure}) ?({sign})(?!\d)", r"\2\1", text)
    text = re.sub(rf"(?<=\w)(?={sign})", " ", text)
    return re.sub(rf"({sign})(?:({figure})({scale})?)?", said, text, flags=re.I)


def _numerals(text: str) -> str:
    """eSpeak says "roman two". One letter, or "IV", is a numeral only after a word of rank."""

    def said(match: re.Match[str]) -> str:
        rank, numeral, letter = match[1] or "", match[2], match[3]
        number = _NUMERALS.get(numeral.upper())
        is_pronoun = numeral in "Ii" and rank.islower() and match.string[match.end() :][:1] == " "
        if not number or is_pronoun or (not rank and (letter or len(numeral) == 1)):
            return match[0]
        if not rank and numeral.upper() in ("IV", "XX", "XXX"):
            return " ".join(numeral.upper())
        return f"{rank}{number} {letter.upper()}".rstrip()

    found = rf"\b((?i:{_RANKED})[ _-])?([IVX]+|[ivx]+)([A-Ca-c]?)(?![\w'’])"
    return re.sub(found, said, text)


def _numbers(text: str) -> str:
    """Exponents and signs. eSpeak reads digits, decimals and thousands well by itself."""
    text = re.sub("[⁰¹²³⁴-⁹⁻⁺]+", lambda m: "^" + m[0].translate(_SUPERSCRIPTS), text)
    text = re.sub(r"\b(\d+(?:\.\d+)?)[eE]\+?([-−]?)0*(\d+)\b", r"\1 × 10^\2\3", text)
    text = re.sub(r"(?<!\b10)\^([23])(?!\.?\d)", lambda m: _POWERS[m[1]], text)
    text = text.replace("^", " to the power ")
    text = re.sub(r"(?<=\d)–(?=\d)", " to ", text)
    text = re.sub(r"(?<=\d) ?/ ?(?=\d)", " over ", text)
    text = re.sub(r"(?<![\w<-])-(?=\.?\d)|(?<=\d )-(?= \d)", "−", text)
    # A hyphen alone is a label, as in "class -", unless it is a dash between two phrases.
    return re.sub(r"(?<=[ “\"])-(?=[”\".,;:!?]|$| (?:or|and)\b)|(?<=\b[Cc]lass )-", "−", text)


def _symbols(text: str) -> str:
    names = lexicon()["symbols"]
    signs = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    # A Greek letter inside a Greek word is no symbol.
    text = re.sub(rf"(?<![α-ωά-ώ])(?:{signs})(?![α-ωά-ώ])", lambda m: f" {names[m[0]]} ", text)
    return plain(re.sub(r"[—–]| - ", ", ", text).replace("_", " ").replace("/", " "))


def _speakable(text: str) -> str:
    """Put UNSPEAKABLE in place of other scripts, emoji and very long numbers."""
    text = unicodedata.normalize("NFKC", text)
    foreign = r"[A-Za-z]*(?:[^\x00-\u024f\u1e00-\u1eff\u2010-\u2027]+[A-Za-z]*)+"
    text = re.sub(rf"(?<![A-Za-z]){foreign}(?:[ ,]+{foreign})*", f" {UNSPEAKABLE} ", text)
    return re.sub(r"“[^\w”]*”|\d{19,}", UNSPEAKABLE, plain(text))


def _letters(text: str) -> str:
    """Spell out DNA and other codes, and tell the letter A from the article."""
    text = re.sub(r"\b[^\W\d]{2,}\b", _spell, text)
    letter = r"(?<![\w'’])[B-HJ-Zb-z](?![\w'’-])"
    for lone_a in (
        r"(?<![\w'’.-])[aA](?=[”\",;:!?)]|\.(?!\w)|$| (?:and|or|is|has|to|with)\b)",
        rf"(?<![\w'’])[aA](?= (?:[aA] )*(?:{letter}|{_AY}))",
        r"(?<=[\w,] )A(?![\w'’])",
    ):
        text = re.sub(lone_a, _AY, text)
    return text


def _spell(match: re.Match[str]) -> str:
    word = match[0]
    bases = re.fullmatch("[ACGT]+|[ACGU]{4,}|[acgt]+", word) and word not in _WORDS_OF_BASES
    if not bases and not (word.isupper() and len(word) > 12):
        return word if len(word) <= _LONGEST_WORD else UNSPEAKABLE
    letters = " ".join(_AY if c == "A" else c for c in word[:_SPELLED].upper())
    return letters if len(word) <= _SPELLED else f"{letters} and so on"
