"""A row of a table in its own units; of a wide one, the columns that matter."""

from collections.abc import Collection, Iterator, Sequence

from intellidance import typeset
from intellidance.explain.exhibits import Exhibit, Value
from intellidance.plan.components.cards.face import EXAMPLE_SIZE, TALL, Face
from intellidance.plan.components.labels import lit_text
from intellidance.timeline.frame import SMALLEST
from intellidance.timeline.screen import Node, Text

_LINE, _SPACE, _GAP = 44, 10, 26
_LARGEST = 1.6
_MOST = 40  # columns that any card could hold


class RowFace(Face):
    """Its cells follow one another like words, each a name and then its value."""

    def __init__(self, exhibit: Exhibit, width: float, height: float, focus: Sequence[int]) -> None:
        rank = {place: n for n, place in reversed(list(enumerate(focus)))}
        values = exhibit.values
        ranked = sorted(values, key=lambda v: min(rank.get(f, len(focus)) for f in v.features))
        self._listed = height >= TALL and len(values) * _LINE <= height  # one to a line
        self._scale = min(height / _LINE / max(len(values), 1), _LARGEST) if self._listed else 1
        self._small, self._size = int(SMALLEST * self._scale), int(EXAMPLE_SIZE * self._scale)
        self.width, lines = width, max(int(height / _LINE), 1)
        for count in range(min(len(values), _MOST), -1, -1):
            kept = [value for value in values if value in ranked[:count]]
            self._cells = list(self._flow(kept, len(values) - count))
            if not self._cells or self._cells[-1][3] < lines:
                break
        self.height = _LINE * self._scale * (self._cells[-1][3] + 1 if self._cells else 1)

    def nodes(self) -> Iterator[Text]:
        return (text for _, *texts in self._texts() for text in texts if text.text)

    def lit(self, places: Collection[int], ink: str, strong: bool) -> Iterator[Node]:
        for value, _, text in self._texts():
            if not set(value.features).isdisjoint(places):
                yield from lit_text(text, (0, len(text.text)), ink, strong, 5)

    def _flow(self, values: list[Value], more: int) -> Iterator[tuple[Value, float, float, int]]:
        """Each cell as it is cut, with the x of its name and of its value, and its line."""
        x, line, space = 0.0, 0, _SPACE * (1 + 2 * self._listed)
        for value in [*values, *[Value(f"… + {more:,}", "", ())] * bool(more)]:
            text = typeset.fit(value.text, self._size, 0.6 * self.width)
            wide = typeset.width(text, self._size)
            name = typeset.fit_ends(value.name, self._small, self.width - wide - space)
            named = typeset.width(name, self._small) + space
            if x and (self._listed or x + named + wide > self.width):
                x, line = 0.0, line + 1
            if self._listed:  # names end, and values start, down the middle where they can
                x = min(max(self.width / 2 - named, 0), self.width - named - wide)
            yield value._replace(name=name, text=text), x, x + named, line
            x += named + wide + _GAP

    def _texts(self) -> Iterator[tuple[Value, Text, Text]]:
        for value, name_x, value_x, line in self._cells:
            left, y = self.box.left, round(self.box.top + _LINE * self._scale * (line + 0.5), 1)
            name = Text(value.name, (round(left + name_x, 1), y + 2), self._small, ink="muted")
            yield value, name, Text(value.text, (round(left + value_x, 1), y), self._size)
