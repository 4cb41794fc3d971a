"""A pair's table, cell by cell: which earlier cells feed each one, and by how much."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from math import fsum, isclose, log10, prod
from typing import NamedTuple

from intellidance.explain.numbers import add_up, amount, places_for, plainly, raised, written
from intellidance.explain.pair import Pair
from perceptron_core.explanation import Cell
from perceptron_core.trace.events import CellTable

Place = tuple[int, int]  # in one example, and in the other

_ROWS, _COLUMNS = 6, {True: 6, False: 5}  # at most; columns of short entries, and of long ones
_TINY_COLUMNS = 4  # powers of ten need wide cells
_FEEDS, _NODE_PAIRS = 4, 7


class Feed(NamedTuple):
    """One line of a cell's working."""

    source: Place | None  # None for what starts here, or comes from out of sight
    pieces: str  # that it brings; empty for those from cells that are not listed
    working: str
    amount: str
    apart: Place | None = None  # the rows and the columns from its source


class Worked(NamedTuple):
    place: Place
    name: str
    value: str
    feeds: list[Feed]
    symbols: str = ""  # a node pair's product, by names and then by numbers
    numbers: str = ""
    word: str = ""  # under a node at the bottom of a tree

    @property
    def sources(self) -> list[Place]:
        return [feed.source for feed in self.feeds if feed.source]


class PairTable:
    """The cells that are shown, in the order of filling. With `rest` they make `total`."""

    def __init__(self, pair: Pair, found: CellTable) -> None:
        self.pair, self.found, self.kernel = pair, found, pair.base.name
        self.is_tree = self.kernel in ("tree", "dependency")
        self._all = {(cell.a, cell.b): cell for cell in found.cells}
        self.decay: float = pair.decay or 1
        self.longest: int = pair.base.parameters.get("length", 0)
        self.shortest: int = pair.base.parameters.get("min_length", 1)
        self.is_tiny = max((cell.value for cell in found.cells), default=1) < 1e-3
        self.is_roomy = self.is_tiny or self.decay != 1  # for figures with many places
        self.rows, self.columns = ([], []) if self.is_tree else self._window()
        chosen = self._node_pairs() if self.is_tree else set(product(self.rows, self.columns))
        self._shown = [cell for place, cell in self._all.items() if place in chosen]
        if self.is_tree:  # from the words upwards, and from left to right
            self._shown.sort(key=lambda cell: (pair.exhibits[0].tree.heights[cell.a], cell.a))
        self.is_whole = found.whole and len(self._shown) == len(self._all)
        raw = fsum(cell.value for cell in found.cells) + found.rest
        values = [cell.value for cell in self._shown]
        places = places_for(values)
        if 0 < places < 4 and not self.is_tree:  # the terms that feed a cell are smaller than it
            places = min(places + 2, 4)
        self._sum = add_up(values, raw, self.is_whole, places)
        self.rest = written(self._sum.rest) if self._sum.rest else None
        self.total = plainly(self._sum.total)
        self.in_sight = plainly(self._sum.total - self._sum.rest)
        self.facts: dict[str, str | int] = {
            "decay": f"{self.decay:g}",
            "longest": self.longest,
            "shortest": self.shortest,
        }
        self.size = prod(found.shape)
        saves = found.pieces and sum(each.log10 for each in found.pieces) > log10(self.size)
        self.pieces = [amount(p.count, p.log10) for p in found.pieces or () if saves]

    @cached_property
    def cells(self) -> list[Worked]:
        values = map(plainly, self._sum.values)
        work = self._node_pair if self.is_tree else self._token_pair
        return [work(cell, value) for cell, value in zip(self._shown, values, strict=True)]

    def lessons(self, most: int) -> list[Worked]:
        """The cells to work slowly: a word's, the first that is fed, and those fed by a few."""
        fed = [cell for cell in self.cells if cell.sources and cell.value != "0"]
        ranked = sorted(fed[1:], key=lambda cell: abs(len(cell.sources) - 2.4))
        words = [c for c in self.cells if not c.sources and any(map(str.isalnum, c.word or c.name))]
        chosen = [*(words or self.cells)[:1], *fed[:1], *ranked, *self.cells]
        return list({cell.place: cell for cell in chosen}.values())[:most]

    @property
    def rule(self) -> str:
        """Which recurrence fills the table, by which the script branches."""
        if self.kernel in ("subsequence", "ngram"):
            fading, later = "_decay" * (self.decay != 1), "_long" * (self.shortest > 1)
            return self.kernel + fading + later
        return "windows" if self.kernel in ("locality", "codon") else self.kernel

    def lesson_for(self, cell: Worked) -> str:
        if self.is_tree:
            return "product" if cell.symbols else "word"
        if self.kernel not in ("subsequence", "ngram"):
            return "worth"
        if not cell.sources:
            alone = len(cell.feeds) == 1 and cell.feeds[0].pieces == cell.name
            return "too_short" if cell.value == "0" else "alone" if alone else "worth"
        return "grown" if self.shortest > 1 else "fed_decay" if self.decay != 1 else "fed"

    def remarks(self, cell: Worked) -> list[str]:
        """What first needs explaining at this node pair."""
        products = [each for each in self.cells if each.symbols and self.kernel == "tree"]
        unmatched = [each for each in products if len(each.feeds) < each.symbols.count("C(")]
        firsts = {"fading": products if self.decay != 1 else [], "unmatched": unmatched}
        return [remark for remark, cells in firsts.items() if cells[:1] == [cell]]

    @property
    def is_cropped(self) -> bool:
        return not self.is_tree and (len(self.rows), len(self.columns)) != self.found.shape

    # Sequences

    def _window(self) -> tuple[list[int], list[int]]:
        """The fullest part of the trace's window, favouring fed cells and varied tokens."""
        a, b = (exhibit.places for exhibit in self.pair.exhibits)
        a0, a1, b0, b1 = self.found.window or (0, len(a), 0, len(b))
        columns = (
            _TINY_COLUMNS
            if self.is_tiny
            else _COLUMNS[self.pair.exhibits[0].names.characters and not self.is_roomy]
        )

        def runs(places: list[int], start: int, stop: int, side: int) -> list[list[int]]:
            firsts = range(start, max(stop - side, start) + 1)
            return [places[first : min(first + side, stop)] for first in firsts]

        def worth(window: tuple[list[int], list[int]]) -> float:
            cells = list(filter(None, map(self._all.get, product(window[0], window[1]))))
            tokens = {self.pair.exhibits[0].tokens[cell.a] for cell in cells}
            return len(tokens) * sum(cell.value * (1 + len(cell.lengths)) for cell in cells)

        rows = len(a) if len(a) == _ROWS + 1 and len(b) <= columns else _ROWS  # not all but one
        return max(product(runs(a, a0, a1, rows), runs(b, b0, b1, columns)), key=worth)

    def _token_pair(self, cell: Cell, value: str) -> Worked:
        token = self.pair.exhibits[0].name_of([cell.a])
        if self.kernel == "tagged":
            return Worked((cell.a, cell.b), token, value, list(self._tag_feeds(cell, token, value)))
        feeds: list[tuple[Place | None, str, str, float]] = []
        if not cell.lengths:
            feeds.append((None, token, "", cell.value))
        elif self.shortest == 1:
            feeds.append((None, token, self._power(2), cell.lengths[0]))
        grown = sorted(self._feeds(cell), key=lambda feed: -feed[3])[:_FEEDS]
        feeds += sorted(grown, key=lambda feed: feed[0])
        complete = isclose(fsum(feed[3] for feed in feeds), cell.value)
        shown = add_up([feed[3] for feed in feeds], cell.value, complete, self._sum.places)
        lines = [
            Feed(*feed[:3], plainly(x), feed[0] and self._apart(feed[0], cell))
            for feed, x in zip(feeds, shown.values, strict=True)
        ]
        lines += [Feed(None, "", "", plainly(shown.rest))] * bool(shown.rest)
        return Worked((cell.a, cell.b), token, value, lines, numbers=plainly(shown.total))

    def _feeds(self, cell: Cell) -> Iterator[tuple[Place, str, str, float]]:
        """Only pieces that are still short enough, and will then be long enough, are passed on."""
        for earlier, steps in self._earlier(cell):
            if weight := fsum(earlier.lengths[max(self.shortest - 2, 0) : self.longest - 1]):
                power = self._power(steps)
                working = f"{plainly(weight)} × {power}" if power else ""
                names = ", ".join(self._pieces(earlier, cell))
                yield (earlier.a, earlier.b), names, working, weight * self.decay**steps

    def _earlier(self, cell: Cell) -> Iterator[tuple[Cell, int]]:
        """The cells in sight that can feed this one, each with the rows and columns between."""
        for other in self._shown if cell.lengths else ():
            down, across = self._apart((other.a, other.b), cell)
            if min(down, across) > 0 and (self.kernel == "subsequence" or down + across == 2):
                yield other, down + across

    def _apart(self, earlier: Place, cell: Cell) -> Place:
        rows, columns = self.rows.index, self.columns.index
        return rows(cell.a) - rows(earlier[0]), columns(cell.b) - columns(earlier[1])

    def _pieces(self, earlier: Cell, cell: Cell) -> list[str]:
        def ending(at: Cell, room: int) -> Iterator[list[int]]:
            yield [at.a]
            for before, _ in self._earlier(at) if room > 1 else ():
                yield from ([*run, at.a] for run in ending(before, room - 1))

        runs = (run for run in ending(earlier, self.longest - 1) if len(run) + 1 >= self.shortest)
        names = [
            self.pair.exhibits[0].name_of([*run, cell.a])
            for run, _ in zip(runs, range(3), strict=False)
        ]
        return names[:2] + ["…"] * (len(names) not in (1, 2))

    def _tag_feeds(self, cell: Cell, token: str, value: str) -> Iterator[Feed]:
        down, across = self.rows.index(cell.a) + 1, self.columns.index(cell.b) + 1
        inside = down < len(self.rows) and across < len(self.columns)
        after = self._all.get((self.rows[down], self.columns[across])) if inside else None
        onward = 1 + self.decay * (after.value if after else 0)
        times = round(cell.value / onward)
        working = f"{times} × (1 + λ × {plainly(after.value if after else 0, 3)})"
        works = isclose(times * onward, cell.value)
        yield Feed((after.a, after.b) if after else None, token, working * works, value)

    def _power(self, exponent: int) -> str:
        return f"λ{raised(exponent)}" if self.decay != 1 else ""

    # Trees

    def _node_pairs(self) -> set[Place]:
        """The heaviest pair that can be built in few cells, with those; then other heavy ones."""

        def needs(place: Place) -> list[Place]:
            below = (child for child in self._all[place].children if child in self._all)
            return [place, *(each for child in below for each in needs(child))]

        chosen: set[Place] = set()
        a = self.pair.exhibits[0]
        for place in sorted(self._all, key=lambda place: -self._all[place].value):
            if chosen and not any(map(str.isalnum, a.name_of(a.words_below(place[0])))):
                continue  # punctuation teaches nothing
            if len(more := chosen.union(needs(place))) <= _NODE_PAIRS:
                chosen = more
        return chosen

    def _node_pair(self, cell: Cell, value: str) -> Worked:
        tree = self.pair.exhibits[0].tree
        children: Sequence[Place] = cell.children
        if self.kernel == "tree" and tree.heights[cell.a] > 1:  # those that share nothing, too
            children = list(
                zip(tree.children[cell.a], self.pair.exhibits[1].tree.children[cell.b], strict=True)
            )
        name, fed = tree.labels[cell.a], [self._all.get(child) for child in children]
        values = [child.value if child else 0.0 for child in fed]
        labels = [tree.labels[node] for node, _ in children]
        form, end, more = (
            ("(1 + {}{})", "", 0) if self.kernel == "tree" else ("(1 + {}(1 + {}))", " − 1", 1)
        )
        exact = prod(1 + self.decay * (more + each) for each in values) - more
        if not (children and isclose(exact, cell.value)):
            word = tree.labels[cell.a + 1] * (tree.heights[cell.a] == 1)
            return Worked((cell.a, cell.b), name, value, [], word=word)
        lam, times = ("λ ", f"{self.decay:g} × ") if self.decay != 1 else ("", "")
        return Worked(
            place=(cell.a, cell.b),
            name=name,
            value=value,
            feeds=[Feed((c.a, c.b), tree.labels[c.a], "", plainly(c.value)) for c in fed if c],
            symbols=" ".join(form.format(lam, f"C({label})") for label in labels) + end,
            numbers=" ".join(form.format(times, plainly(each, 5)) for each in values) + end,
        )
