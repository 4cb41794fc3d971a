"""A tree, drawn whole where it fits, and else folded to the parts that matter."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, reduce
from itertools import count, groupby
from math import inf
from typing import NamedTuple

from intellidance import typeset
from intellidance.explain.exhibits import Exhibit
from intellidance.plan.components.cards.face import EXAMPLE_SIZE, TALL, Face
from intellidance.plan.components.labels import lit_text
from intellidance.timeline.frame import SMALLEST, Box, Point
from intellidance.timeline.screen import Node, Panel, Stroke, Text
from perceptron_core.trees import Tree

_LEVEL, _WORD, _GAP = 47, 38, 15  # pixels: down, down to a word, and across
_BAND = 12  # the height in which outlines are compared
_WORDS, _ORDER = -99, 24  # one more band keeps the words in order, this far apart on either side
_MOST_NODES, _FEWEST_WORDS = 90, 6
_WIDEST_WORD = 230


class _Layout(NamedTuple):
    width: float
    levels: int  # of labels
    height: float
    spots: dict[int, tuple[float, int, int]]  # each node's x, its level, and lines of words below


class TreeFace(Face):
    def __init__(self, exhibit: Exhibit, layout: _Layout, width: float, height: float) -> None:
        self._exhibit, self._tree, self._layout = exhibit, exhibit.tree, layout
        self._tags: dict[int, Box] = {}
        room = min(width / layout.width, height / layout.height)
        self._zoom = round(min(room, 1.35 if height > TALL else 1.1), 2) if room > 1.02 else 1
        spare = (height / self._zoom - layout.height) / max(layout.levels - 1, 1)
        self._level = self._zoom * (_LEVEL + min(max(spare, 0), 24 if height > TALL else 6))
        self._word, self._stretch = self._zoom * _WORD, min(width / layout.width, 1.3 * self._zoom)
        lowest = max(n * self._level + line * self._word for _, n, line in layout.spots.values())
        # Words on several lines are easily read out of order, so the sentence is repeated.
        is_jumbled = any(line > 1 for *_, line in layout.spots.values())
        self._repeats = is_jumbled and typeset.width(exhibit.text, SMALLEST) <= width
        self.width, self.height = width, lowest + self._word + _WORD * self._repeats

    def point(self, node: int) -> Point | None:
        """None for a node that is folded away."""
        if node not in self._layout.spots:
            return None
        x, level, line = self._layout.spots[node]
        x = self.box.centre[0] + (x - self._layout.width / 2) * self._stretch
        return round(x, 1), round(self.box.top + level * self._level + (line + 0.5) * self._word, 1)

    def nodes(self) -> Iterator[Node]:
        for node in self._layout.spots:
            yield from self._edge(node, "muted", 1.5)
            yield self._text(node)
            yield from self._fold(node)
        if self._repeats:
            left = self.box.centre[0] - typeset.width(self._exhibit.text, SMALLEST) / 2
            at = round(left, 1), round(self.box.bottom - 0.35 * _WORD, 1)
            yield Text(self._exhibit.text, at, SMALLEST, ink="muted")

    def lit(self, places: Collection[int], ink: str, strong: bool) -> Iterator[Node]:
        for node in (place for place in places if place in self._layout.spots):
            if self._tree.parents[node] in places:
                yield from self._edge(node, ink, 3.5 if strong else 2)
            text = self._text(node)
            yield from lit_text(text, (0, len(text.text)), ink, strong, 5)

    def tagged(self, node: int, figure: str) -> list[Node]:
        if node not in self._layout.spots or node in self._tags:
            return []
        box, wide = (
            self._text(node).box,
            typeset.width(figure, size := int(SMALLEST * self._zoom), True),
        )
        taken = [*(self._text(each).box for each in self._layout.spots), *self._tags.values()]
        (x, y), inside = box.centre, self.box.grown(14, 14)
        for at in (
            (box.right + 12, y),
            (box.left - 12 - wide, y),
            (x + 6, y - size - 4),
            (x - 6 - wide, y - size - 4),
        ):
            tag = Text(figure, at, size, True, ink="shared")
            if Box.around([inside, tag.box]) == inside and not any(
                map(tag.box.grown(5, 0).meets, taken)
            ):
                self._tags[node] = tag.box
                return [Panel(tag.box.grown(4, 1), 8, border=0), tag]
        return []

    def _text(self, node: int) -> Text:
        (x, y), (label, size) = self.point(node) or (0, 0), _label(self._tree, node)
        size = int(size * self._zoom)
        ink = "muted" if self._tree.children[node] else "text"
        return Text(label, (round(x - typeset.width(label, size) / 2, 1), y), size, ink=ink)

    def _fold(self, node: int) -> Iterator[Stroke]:
        """A frame round the words of a folded branch, which are read before those beside it."""
        spots = self._layout.spots
        if self._tree.heights[node] > 1 and self._tree.children[node][0] not in spots:
            words = (self._text(w).box for w in self._exhibit.words_below(node) if w in spots)
            lines = [Box.around(list(line)) for _, line in groupby(words, lambda box: box.top)]
            lines = [line.grown(5, (self._word - line.height) / 2) for line in lines]
            down = [(line.right, y) for line in lines for y in (line.top, line.bottom)]
            up = [(line.left, y) for line in lines[::-1] for y in (line.bottom, line.top)]
            yield Stroke((*down, *up, down[0]), 1.5, ink="faint")

    def _edge(self, node: int, ink: str, width: float) -> Iterator[Stroke]:
        """A word stands straight under its label, with no edge."""
        above, here = self.point(self._tree.parents[node]), self.point(node)
        lowered = self._layout.spots[node][2] == 2 and self._tree.parents[node] == node - 1
        if above and here and (lowered or not self._layout.spots[node][2]):
            yield Stroke(
                ((above[0], above[1] + 16 * self._zoom), (here[0], here[1] - 17 * self._zoom)),
                width,
                ink=ink,
            )


def tree_face(
    exhibit: Exhibit, width: float, height: float, focus: Sequence[int], top: int = 0
) -> TreeFace | None:
    """The whole tree if it can be folded to fit, else the branch that holds the first focus.

    None if, in a small card, that branch would show too little of the sentence.
    """
    tree = exhibit.tree
    roots, node = [top], focus[0] if focus else 0
    while node > top and len(roots) < 5:
        roots.insert(1, node if tree.children[node] else tree.parents[node])
        node = tree.parents[roots[1]]
    levels = max((height - _WORD) // _LEVEL, 2)
    fewest = min(len(exhibit.words_below(top)) / 2, _FEWEST_WORDS) * (height < TALL)
    for root in (each for each in roots if len(exhibit.words_below(each)) >= fewest):
        while root not in focus and len(tree.children[root]) == 1 and tree.heights[root] > levels:
            root += 1  # a chain at the top says least
        if len(exhibit.below(root)) <= _MOST_NODES and (
            layout := _folded(exhibit, root, width, height, tuple(focus))
        ):
            return TreeFace(exhibit, layout, width, height)
    return None


@cache
def _folded(
    exhibit: Exhibit, root: int, width: float, height: float, focus: tuple[int, ...]
) -> _Layout | None:
    """Fold one branch after another, each time the one that loses least for the room it gains."""
    tree = exhibit.tree
    worth = {node: 1 + 60 / (1 + rank) for rank, node in reversed(list(enumerate(focus)))}

    def excess(layout: _Layout) -> float:
        return max(layout.width - width, 0) + 4 * max(layout.height - height, 0)

    def hidden(layout: _Layout) -> float:
        return sum(worth.get(node, 1) for node in exhibit.below(root) if node not in layout.spots)

    def fold(staggered: bool) -> _Layout | None:
        folded: frozenset[int] = frozenset()
        while over := excess(now := _lay_out(exhibit, root, folded, height, staggered)):
            branches = (n for n in now.spots if n != root and tree.heights[n] > 1)
            tried = {
                node: _lay_out(exhibit, root, folded | {node}, height, staggered)
                for node in branches
                if node not in folded
            }
            gains = {
                n: (over - excess(t)) / max(hidden(t) - hidden(now), 0.5) for n, t in tried.items()
            }
            if not gains:
                return None
            folded |= {max(gains, key=lambda node: (gains[node], now.spots[node][1]))}
        flatter = (_lay_out(exhibit, root, folded, height, staggered, n) for n in (1, 2))
        now = next((each for each in flatter if not excess(each)), now)
        return now if not focus or focus[0] in now.spots else None

    for staggered in (False, True) if height > TALL else ():
        if not excess(whole := _lay_out(exhibit, root, frozenset(), height, staggered)):
            return whole
    level = fold(False)
    if level and not level.spots.keys() >= set(focus) & set(exhibit.below(root)):
        return min(filter(None, (level, fold(True))), key=hidden)
    return level


def _lay_out(
    exhibit: Exhibit,
    root: int,
    folded: frozenset[int],
    height: float,
    staggered: bool,
    most_lines: int = 3,
) -> _Layout:
    """Branches side by side, as close as their outlines allow.

    A folded branch is its label over its words. `staggered` sets every second word a line lower.
    """
    tree, turn = exhibit.tree, count()

    def alone(node: int, x: float, level: int, line: int) -> _Branch:
        half, y = typeset.width(*_label(tree, node)) / 2, level * _LEVEL + line * _WORD
        bands = range(round((y - 14) / _BAND), round((y + 14) / _BAND) + 1)
        outline = dict.fromkeys(bands, (x - half, x + half))
        words = {_WORDS: (x - _ORDER, x + _ORDER)} if line or not tree.children[node] else {}
        return _Branch({node: (x, level, line)}, outline | words)

    def visit(node: int, level: int) -> _Branch:
        if node in folded or tree.heights[node] == 1:
            words = exhibit.words_below(node)
            lower = staggered and len(words) == 1 and next(turn) % 2
            lines = max(min(int((height - level * _LEVEL) / _WORD) - 1, most_lines), 1)
            each = -(-len(words) // lines)
            branch = alone(node, 0, level, 0)
            for line, first in enumerate(range(0, len(words), each), 1 + lower):
                row = reduce(
                    _beside, (alone(w, 0, level, line) for w in words[first : first + each])
                )
                branch = branch.joined(row, -row.middle)
            return branch
        if not (children := tree.children[node]):
            return alone(node, 0, level, 0)
        below = reduce(_beside, (visit(child, level + 1) for child in children))
        left, right = below.spots[children[0]][0], below.spots[children[-1]][0]
        edges = {round((level + 0.55) * _LEVEL / _BAND): (left, right)}
        return below.joined(alone(node, (left + right) / 2, level, 0)).joined(_Branch({}, edges))

    whole = visit(root, 0)
    spots = _Branch({}, {}).joined(whole, -whole.ends[0]).spots
    lowest = max(level * _LEVEL + (line + 1) * _WORD for _, level, line in spots.values())
    levels = 1 + max(level for _, level, _ in spots.values())
    return _Layout(whole.ends[1] - whole.ends[0], levels, lowest, spots)


class _Branch(NamedTuple):
    spots: dict[int, tuple[float, int, int]]
    outline: dict[int, tuple[float, float]]  # its left and right in each band of height

    @property
    def ends(self) -> tuple[float, float]:
        lefts, rights = zip(*self.outline.values(), strict=True)
        return min(lefts), max(rights)

    @property
    def middle(self) -> float:
        return sum(self.ends) / 2

    def joined(self, other: "_Branch", shift: float = 0) -> "_Branch":
        outline = dict(self.outline)
        for band, (left, right) in other.outline.items():
            least, most = outline.get(band, (inf, -inf))
            outline[band] = min(least, left + shift), max(most, right + shift)
        moved = {node: (x + shift, level, line) for node, (x, level, line) in other.spots.items()}
        return _Branch(self.spots | moved, outline)


def _beside(left: _Branch, right: _Branch) -> _Branch:
    bands = left.outline.keys() & right.outline.keys()
    return left.joined(right, _GAP + max(left.outline[b][1] - right.outline[b][0] for b in bands))


def _label(tree: Tree, node: int) -> tuple[str, float]:
    size = SMALLEST if tree.children[node] else EXAMPLE_SIZE
    return typeset.fit(tree.labels[node] or "·", size, _WIDEST_WORD), size
