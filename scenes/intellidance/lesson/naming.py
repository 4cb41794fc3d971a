"""Find the examples that a lecturer means by a rank, an identifier, a line, a text or a word."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property

from intellidance.lesson.options import Lesson
from perceptron_core.errors import InputError
from perceptron_core.readers.entries import Entry, words_of
from perceptron_core.readers.files.source import tidy
from perceptron_core.tokens import END, START
from perceptron_core.trace.record import Trace
from perceptron_core.trees import Tree
from perceptron_core.wording import quoted, suggestion

_LINE = re.compile(r"(?:(.+?)[: ])??(?:line )?(\d{1,9})")
_UNSPACED = "\u0e00"  # scripts from Thai onwards in Unicode may have no spaces between words


class Finder:
    """Finds examples, and returns names such as "example 12": a rank, which no option changes."""

    def __init__(self, lesson: Lesson, entries: Sequence[Entry]) -> None:
        self._lesson, self._entries = lesson, entries

    @classmethod
    def of_trace(cls, lesson: Lesson, trace: Trace) -> "Finder":
        """A trace holds no identifiers, which may be private, and no lines."""
        gap = "" if trace.start.tokens == "chars" else " "

        def text(example: int) -> str:
            item = trace.item(example)
            tokens = (
                item.words if isinstance(item, Tree) else item if isinstance(item, tuple) else ()
            )
            return gap.join(token for token in tokens if token not in (START, END))

        return cls(lesson, [Entry(each.name, text(each.id)) for each in trace.examples])

    def one(self, wanted: str) -> str:
        """The one example that is meant. None, or several that differ, is an error."""
        called = self._called(wanted)
        if len(called) > 1:
            raise InputError(f"several examples are called {quoted(wanted)}; name one by its line")
        if found := called or self._on_line(wanted) or self._with_text(wanted):
            return found[0].name
        found = [] if wanted.isdecimal() else self._containing(wanted)
        if len({entry.text for entry in found}) > 1:
            raise InputError(
                f"{len(found):,} examples have {quoted(wanted)} in them; give more of one"
            )
        if not found:
            raise InputError(f"no example is called {quoted(wanted)}; {self._hint(wanted)}")
        return found[0].name

    def every(self, wanted: str) -> list[str]:
        """All examples with this name, line or text, or with this word or phrase in them."""
        found = self._on_line(wanted) or self._called(wanted) + self._with_text(wanted)
        if not found and _LINE.fullmatch(wanted) and wanted.removeprefix("line ").isdecimal():
            raise InputError(f"a stored trace has no lines, so no {quoted(wanted)}; give its rank")
        if not _LINE.fullmatch(wanted) or not found:
            found += self._containing(wanted)
        if not found and self._is_unspaced:  # as for a motif in DNA
            found = self._where(lambda text: _folded(wanted) in text)
        copies = {entry.text for entry in found} - {""}  # a subset may hold one, and not the first
        found += (entry for entry in self._entries if entry.text in copies)
        return list(dict.fromkeys(entry.name for entry in found))

    def _called(self, wanted: str) -> list[Entry]:
        ranked = [entry for entry in self._entries if entry.name == wanted]
        return ranked or [entry for entry in self._entries if wanted in entry.identifiers]

    def _on_line(self, wanted: str) -> list[Entry]:
        line, lesson = _LINE.fullmatch(wanted), self._lesson
        if not (line and self._entries[0].place) or self._called(wanted):
            return []
        files = {path.name: path for path in (*lesson.test, *lesson.data)}
        files |= {"test": lesson.test[0]} if lesson.test else {}
        if not (file := files.get(line[1]) if line[1] else lesson.data[0]):
            return []
        if found := [entry for entry in self._entries if entry.place == (file, int(line[2]))]:
            return found[:1]
        raise InputError("no example that is used starts here", file, int(line[2]))

    def _with_text(self, wanted: str) -> list[Entry]:
        """Those with exactly this text; failing that, ignoring case and spaces."""
        text = " ".join(tidy(wanted).split())
        if exact := [entry for entry in self._entries if text and entry.text == text]:
            return exact
        forms = {_squeezed(text), _squeezed(words_of(text)) if text.startswith("(") else ""} - {""}
        return self._where(lambda text: "".join(text.split()) in forms)

    def _containing(self, wanted: str) -> list[Entry]:
        """Those with this phrase in whole words, spaced in any way. A last `*` is any ending."""
        phrase = _folded(tidy(wanted)).strip().removesuffix("…")
        is_open = phrase.endswith("*") or wanted.endswith("…")
        if not (pieces := re.findall(r"\w+|\S", phrase.removesuffix("*"))):
            return []
        before = r"(?<![^\W_])" * _needs_edge(pieces[0][0])
        after = r"(?![^\W_])" * (_needs_edge(pieces[-1][-1]) and not is_open)
        search = re.compile(before + r"\s*".join(map(re.escape, pieces)) + after).search
        return self._where(lambda text: pieces[0] in text and search(text))

    def _where(self, test: Callable[[str], object]) -> list[Entry]:
        return [entry for entry, text in zip(self._entries, self._texts, strict=True) if test(text)]

    def _hint(self, wanted: str) -> str:
        some = self._entries[:5000]
        known = [name for entry in some for name in entry.identifiers if name]
        return suggestion(wanted, known or [entry.name for entry in some])

    @cached_property
    def _texts(self) -> list[str]:
        return [_folded(entry.text) for entry in self._entries]

    @cached_property
    def _is_unspaced(self) -> bool:
        return 2 * sum(" " in text for text in self._texts) < len(self._texts)


def _folded(text: str) -> str:
    return text.casefold().replace("’", "'")


def _squeezed(text: str) -> str:
    return "".join(_folded(text).split())


def _needs_edge(character: str) -> bool:
    """Whether a phrase that starts or ends with this must do so at a word's edge."""
    return character.isalnum() and character < _UNSPACED
