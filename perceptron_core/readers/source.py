"""A file, and its text whatever it was saved with."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path

from perceptron_core.errors import InputError
from perceptron_core.readers.limits import MAX_BYTES, MAX_LINE, MAX_LINES

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]  # in order of preference


def tidy(text: str) -> str:
    """One spelling for line ends and accents, without the invisible marks that editors leave."""
    for untidy, plain in ("\r\n", "\n"), ("\r", "\n"), ("\ufeff", ""), ("\u200b", ""):
        text = text.replace(untidy, plain)
    return unicodedata.normalize("NFC", text)


class Source:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.encoding = ""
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
        from charset_normalizer import from_bytes

        # Data is no prose: with the usual threshold, markup and symbols pass for a wrong decoding.
        readings = from_bytes(self.data, cp_isolation=_ENCODINGS, threshold=100)
        best = min(readings, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
        if best is None or re.search(r"[\0-\x06]", text := str(best)):
            raise InputError("this is not text in UTF-8, UTF-16 or Windows-1252", self.path)
        self.encoding = best.encoding
        return tidy(text).removesuffix("\x1a")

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
