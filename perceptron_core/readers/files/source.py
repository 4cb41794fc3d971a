"""A file, and its text whatever it was saved with."""

import io
import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path

from perceptron_core.errors import InputError
from perceptron_core.readers.limits import MAX_BYTES, MAX_LINE, MAX_LINES, check_size
from perceptron_core.wording import quoted

_ADVICE = "save it as UTF-8, or name its --encoding, such as cp1250, cp1251 or shift_jis"
_ENCODINGS = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251", "cp1252",
    "cp1253", "cp1254", "cp1255", "cp1256", "cp932", "cp949", "gb18030", "big5hkscs",
)  # fmt: skip


def tidy(text: str) -> str:
    """One spelling for line ends and accents, without the invisible marks that editors leave."""
    for untidy, plain in ("\r\n", "\n"), ("\r", "\n"), ("\ufeff", ""), ("\u200b", ""):
        text = text.replace(untidy, plain)
    return unicodedata.normalize("NFC", text)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            check_size(path.stat().st_size, "the file", path)
            data = file.read(MAX_BYTES + 1) if not path.is_file() else file.read()
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", path) from None
    check_size(len(data), "the file", path)  # a pipe has no size beforehand
    return data


def encoding_of(data: bytes) -> str | None:
    """None if it is not text. Only words with non-ASCII bytes are judged, as most may be ASCII."""
    lines = (line for line in io.BytesIO(data) if not line.isascii())
    every = (word[0] for line in lines for word in re.finditer(rb"[^\0- ,;]+", line))
    words = dict.fromkeys(islice((word for word in every if not word.isascii()), 20_000))
    # UTF-16 and UTF-32, with their NULs, have no such words. Before a space, à looks Cyrillic.
    judged = data if b"\0" in data else b"\t".join(words)
    if not judged:
        return "utf-8"  # no need to wait for the library to load
    import chardet

    # A few Western words, such as Sète or España, could as well be Central European.
    encodings = (*_ENCODINGS, "cp1250") if len(words) >= 20 else _ENCODINGS
    return chardet.detect(judged, include_encodings=encodings, compat_names=False)["encoding"]


class Source:
    def __init__(self, path: Path, encoding: str | None = None, data: bytes | None = None) -> None:
        """`data` stands for the file's own bytes where it was unpacked."""
        self.path, self.encoding = path, encoding
        self.data = read_bytes(path) if data is None else data
        self.notes: list[str] = []

    @cached_property
    def text(self) -> str:
        encoding = self.encoding or encoding_of(self.data)
        if not encoding:
            raise InputError(f"this is not text in a known encoding; {_ADVICE}", self.path)
        try:
            text = self.data.decode(encoding)
        except UnicodeError as error:
            line = self.data.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise InputError(
                f"this is not text in {encoding}; {_ADVICE}", self.path, line
            ) from None
        if (at := text.find("\0")) >= 0:
            cause = "this is not text: it holds a NUL character"
            raise InputError(cause, self.path, text.count("\n", 0, at) + 1)
        guessed = not self.encoding and not encoding.startswith("utf")
        if guessed and (word := re.search(r"\w{0,12}[^\0-\x7f]\w{0,12}", text)):
            self.notes.append(
                f"read as {encoding}, as in {quoted(word[0])}; if wrong, give --encoding"
            )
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
