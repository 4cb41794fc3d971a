"""A file, and its text whatever it was saved with."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path

from perceptron_core.errors import InputError
from perceptron_core.readers.limits import MAX_BYTES, MAX_LINE, MAX_LINES
from perceptron_core.wording import quoted

_ADVICE = "save it as UTF-8, or name its --encoding, such as cp1251, shift_jis or gbk"
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]  # in order of preference
# What Windows-1252 makes of other alphabets, of Polish, of kana and of damaged UTF-8.
_GARBLED = re.compile(r"[À-ÿ][¡-ÿ]{3}|[A-Za-z][³¹][a-z]|(?:[\u201aƒ].){3}|Ã[¡-¿]|â€")


def tidy(text: str) -> str:
    """One spelling for line ends and accents, without the invisible marks that editors leave."""
    for untidy, plain in ("\r\n", "\n"), ("\r", "\n"), ("\ufeff", ""), ("\u200b", ""):
        text = text.replace(untidy, plain)
    return unicodedata.normalize("NFC", text)


class Source:
    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path, self.encoding = path, encoding
        self.notes: list[str] = []
        if path.is_dir():
            raise InputError("this is a folder; name the files in it", path)
        try:
            with path.open("rb") as file:
                too_large = path.stat().st_size > MAX_BYTES
                self.data = b"" if too_large else file.read(MAX_BYTES + 1)
        except OSError as error:
            raise InputError(f"cannot read it: {error.strerror}", path) from None
        if too_large or len(self.data) > MAX_BYTES:
            raise InputError(f"the file is over the limit of {MAX_BYTES // 10**6} MB", path)

    @cached_property
    def text(self) -> str:
        try:
            text = self.data.decode(self.encoding) if self.encoding else self._usual_text()
        except UnicodeError:
            raise InputError(f"this is not text in {self.encoding}", self.path) from None
        return tidy(text).removesuffix("\x1a")

    def _usual_text(self) -> str:
        from charset_normalizer import from_bytes

        # Data is no prose: with the usual threshold, markup and symbols pass for a wrong decoding.
        readings = from_bytes(self.data, cp_isolation=_ENCODINGS, threshold=100)
        best = min(readings, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
        if best is None or re.search(r"[\0-\x06]", text := str(best)):
            cause = f"this is not text in UTF-8, UTF-16 or Windows-1252; if it is text, {_ADVICE}"
            raise InputError(cause, self.path)
        if best.encoding == "cp1252":
            if garbled := _GARBLED.search(text):
                cause = f"it is not UTF-8, and Windows-1252 gives {quoted(garbled[0])}; {_ADVICE}"
                raise InputError(cause, self.path, text.count("\n", 0, garbled.start()) + 1)
            if word := re.search(r"\w{0,12}[^\0-\x7f]\w{0,12}", text):
                self.notes.append(
                    f"read as Windows-1252, as in {quoted(word[0])}; if wrong, give --encoding"
                )
        return text

    @cached_property
    def all_lines(self) -> list[str]:
        if self.text.count("\n") > MAX_LINES:
            raise InputError(f"the file is over the limit of {MAX_LINES:,} lines", self.path)
        lines = self.text.split("\n")
        if len(longest := max(lines, key=len)) > MAX_LINE:
            cause = f"this line is over the limit of {MAX_LINE:,} characters"
            raise InputError(cause, self.path, lines.index(longest) + 1)
        return lines

    def lines(self) -> Iterator[tuple[int, str]]:
        """The lines that are not blank, each with its number."""
        return ((number, line) for number, line in enumerate(self.all_lines, 1) if line.strip())

    @cached_property
    def sample(self) -> list[str]:
        """The first lines, without comments: enough to tell the format by."""
        filled = filter(str.strip, self.text.lstrip()[:MAX_LINE].split("\n"))
        lines = [line.strip(" ") for line in islice(filled, 300)]
        if not lines:
            raise InputError("the file is empty", self.path)
        return [line for line in lines if not line.startswith("#")] or lines

    def share(self, pattern: str) -> float:
        """The share of the sample's lines that start with a pattern."""
        return sum(bool(re.match(pattern, line)) for line in self.sample) / len(self.sample)
