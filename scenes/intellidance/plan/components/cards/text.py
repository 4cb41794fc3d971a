"""A text or a strand as its owner wrote it; a long one, round the places that matter."""

from collections.abc import Collection, Iterator, Sequence

from intellidance import typeset
from intellidance.explain.exhibits import Exhibit
from intellidance.plan.components.cards.face import EXAMPLE_SIZE, TALL, Face
from intellidance.plan.components.labels import lit_text
from intellidance.timeline.screen import Node, Text
from intellidance.typeset.text import Span
from intellidance.typeset.writing import direction_mark, runs_leftwards

_LEADING = 1.36
_MOST = 320  # characters that any card could hold
_ANY = 99
_SIZES = ((72, 1), (48, 1), (42, 2), (38, 3), (EXAMPLE_SIZE, _ANY))  # each with its most lines
_LARGE = ((72, 1), (58, 3), (48, 5), (42, 6))
_SHORT = 14  # characters of a text that is set largest, and centred


class TextFace(Face):
    def __init__(self, exhibit: Exhibit, width: float, height: float, focus: Sequence[int]) -> None:
        self._exhibit, self.width, self._room = exhibit, width, height
        self._wanted = [exhibit.spans[place] for place in focus if place in exhibit.spans]
        self._centred = len(exhibit.text) <= _SHORT
        self._set(_LARGE * (height >= TALL) + _SIZES[not self._centred :])

    def match(self, other: "TextFace") -> None:
        """Take the size of a face that is set smaller."""
        if other.size < self.size:
            self._centred &= other._centred
            self._set([(other.size, _ANY)])

    def _set(self, sizes: Sequence[tuple[int, int]]) -> None:
        text, width, height = self._exhibit.text, self.width, self._room
        for size, lines in sizes:
            most = max(min(int(height / (_LEADING * size)), lines), 1)
            spans = typeset.wrap(text[:_MOST], size, width)
            if len(spans) <= most and len(text) <= _MOST:
                break
        else:
            spans = _window(text, self._wanted, size, width, most)
        mark = direction_mark(text)
        self.size, self._spans, self._lines = size, spans, list[tuple[str, str]]()
        for start, stop in spans:
            before = "…" * (start == spans[0][0] and bool(text[:start].strip()))
            after = "…" * (stop == spans[-1][1] and bool(text[stop:].strip()))
            self._lines.append((mark + before, text[start:stop] + after))
        self._leading = min(_LEADING * size, size + 16)
        self.height = self._leading * max(len(spans), 1)

    def nodes(self) -> Iterator[Text]:
        for index, (before, words) in enumerate(self._lines):
            spare = self.width - typeset.width(before + words, self.size)
            x = self.box.left + spare * (
                0.5 if self._centred else runs_leftwards(self._exhibit.text)
            )
            y = self.box.top + self._leading * (index + 0.5)
            yield Text(before + words, (round(x, 1), round(y, 1)), self.size)

    def lit(self, places: Collection[int], ink: str, strong: bool) -> Iterator[Node]:
        pad = 0 if self._exhibit.names.characters else 4
        stretches = self._stretches(places)
        for line, (before, _), (first, last) in zip(
            self.nodes(), self._lines, self._spans, strict=True
        ):
            for start, stop in stretches:
                if max(start, first) < min(stop, last):
                    shift = len(before) - first
                    span = max(start, first) + shift, min(stop, last) + shift
                    yield from lit_text(line, span, ink, strong, pad)

    def _stretches(self, places: Collection[int]) -> list[Span]:
        """Neighbouring tokens make one."""
        stretches: list[Span] = []
        for start, stop in sorted(filter(None, map(self._exhibit.spans.get, places))):
            if stretches and not self._exhibit.text[stretches[-1][1] : start].strip():
                start = stretches.pop()[0]
            stretches.append((start, stop))
        return stretches


def _window(text: str, wanted: list[Span], size: float, width: float, most: int) -> list[Span]:
    """The run of lines that holds the first wanted span, and as many of the others as it can."""
    offset = max(wanted[0][0] - _MOST // 2, 0) if wanted else 0
    room = width - 2 * typeset.width("…", size)
    lines = [(a + offset, b + offset) for a, b in typeset.wrap(text[offset:][:_MOST], size, room)]

    def held(first: int) -> tuple[bool, int]:
        start, stop = lines[first][0], lines[first : first + most][-1][1]
        inside = [start <= a and b <= stop for a, b in wanted]
        return any(inside[:1]), sum(inside)

    first = max(range(max(len(lines) - most + 1, 1)), key=held) if lines else 0
    return lines[first : first + most]
