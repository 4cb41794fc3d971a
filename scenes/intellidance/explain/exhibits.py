"""An example as the class reads it: as its owner wrote it, with each token's place."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from intellidance.explain.numbers import number, raised
from intellidance.motion.cues import Step
from intellidance.motion.vocabulary import Vocabulary
from perceptron_core.examples import Attribute, Item, Vector
from perceptron_core.tokens import END, START, Span
from perceptron_core.trace.events import Written
from perceptron_core.trees import Tree
from perceptron_core.wording import shortened

_SIGNS = {START: "‹", END: "›"}
_MISSING = "?"
_ALIKE = 6  # tokens


@dataclass(frozen=True)
class Names:
    """What one data set calls its tokens and features."""

    characters: bool = False
    features: tuple[str, ...] = ()
    columns: tuple[Attribute, ...] = ()

    def joined(self, tokens: Iterable[str]) -> str:
        shown = (_SIGNS.get(token, "␣" if token.isspace() else token) for token in tokens)
        return ("" if self.characters else " ").join(shown)

    def spoken(self, name: str) -> str:
        """In quotation marks; characters are set apart, so that a voice spells them."""
        return f"“{' '.join(name) if self.characters else shortened(name)}”"

    def feature(self, index: int) -> str:
        return self.features[index] if index < len(self.features) else f"x{index + 1}"

    def term(self, features: Sequence[int]) -> str:
        powers = Counter(map(self.feature, features))
        if len(features) > 1:  # or else "Sex = male × Age" would read as an equation
            powers = Counter(
                {f"({name})" if " = " in name else name: n for name, n in powers.items()}
            )
        return " × ".join(name + raised(n) * (n > 1) for name, n in powers.items()) or "1"


class Value(NamedTuple):
    """One cell of a row, in its own units."""

    name: str
    text: str
    features: tuple[int, ...]  # that it became
    is_category: bool = False


@dataclass(frozen=True, eq=False)
class Exhibit:
    """Places are those of the trace's parts: token offsets, nodes in preorder, or features."""

    item: Item
    names: Names = field(default_factory=Names)
    written: Written | None = None
    id: int = 0
    label: int = 0  # 0 where there are no classes

    @cached_property
    def tokens(self) -> dict[int, str]:
        """A sequence's tokens or a tree's words, by place."""
        if isinstance(self.item, Tree):
            return dict(zip(self.item.leaves, self.item.words, strict=True))
        return {} if isinstance(self.item, Vector) else dict(enumerate(self.item))

    @cached_property
    def text(self) -> str:
        """The whole example on one line."""
        if isinstance(self.item, Vector):
            return ", ".join(f"{value.name} {value.text}" for value in self.values) or "0"
        return self.written.text if self.written else self.names.joined(self.tokens.values())

    @property
    def is_tree(self) -> bool:
        return isinstance(self.item, Tree)

    @property
    def tree(self) -> Tree:
        assert isinstance(self.item, Tree)
        return self.item

    @property
    def summary(self) -> str:
        """As much as fits a sentence that describes the stage."""
        return f"“{shortened(self.text, 110)}”"

    @property
    def point(self) -> str:
        """A short row as coordinates."""
        return f"({', '.join(value.text for value in self.values)})"

    @property
    def quotation(self) -> str:
        """For a voice to read out; empty unless it is a short text, or a name."""
        is_name = self.text.isalpha() and self.text.istitle() and len(self.text) < 14
        short = len(self.text) <= 70 and (is_name if self.names.characters else self.tokens)
        return f"“{self.text}”" if short and not self.is_tree else ""

    @cached_property
    def spans(self) -> dict[int, Span]:
        """Where in `text` each token stands."""
        if self.written:
            return dict(zip(self.tokens, self.written.spans, strict=True))
        gap = 0 if self.names.characters else 1
        sizes = [len(self.names.joined([token])) for token in self.tokens.values()]
        starts = accumulate((size + gap for size in sizes), initial=0)
        return {p: (at, at + size) for p, at, size in zip(self.tokens, starts, sizes, strict=False)}

    @cached_property
    def values(self) -> list[Value]:
        """A row's cells; of a vector that came with no columns, the features that are not 0."""
        if not isinstance(self.item, Vector):
            return []
        if self.written and self.written.cells:
            cells = zip(self.names.columns, self.written.cells, strict=True)
            return [
                Value(c.name, t or _MISSING, c.features, c.kind == "category") for c, t in cells
            ]
        listed = self.item.entries().items()
        dense = self.item.indices is None
        return [Value(self.names.feature(i), number(x), (i,)) for i, x in listed if x or dense]

    @cached_property
    def filled_in(self) -> set[int]:
        """The features of a row's missing cells, whose values the card does not show."""
        return {i for value in self.values if value.text == _MISSING for i in value.features}

    @cached_property
    def entries(self) -> dict[int, float]:
        """A vector's features that are not 0, as the kernel sees them."""
        listed = self.item.entries() if isinstance(self.item, Vector) else {}
        return {index: value for index, value in listed.items() if value}

    @property
    def places(self) -> list[int]:
        """All that has a step of its own, in order."""
        return list(self.tokens or self.entries)

    def steps(self, vocabulary: Vocabulary, places: Iterable[int]) -> tuple[Step, ...]:
        if isinstance(self.item, Vector):
            return tuple(vocabulary.feature(i, self.entries.get(i, 0.0)) for i in places)
        return tuple(vocabulary.token(self.tokens[place]) for place in places)

    def name_of(self, places: Sequence[int]) -> str:
        """What stands at these places, as written."""
        if isinstance(self.item, Vector):
            found = (v for v in self.values if not set(v.features).isdisjoint(places))
            return ", ".join(f"{v.name} {v.text}" for v in found) or self.names.term(places)
        words = (self.text[slice(*self.spans[place])] or self.tokens[place] for place in places)
        return self.names.joined(words)

    def excerpt(self, most: int, around: Sequence[int] = ()) -> list[int]:
        """So many places to dance: a vector's largest features, else a run with these in it."""
        if isinstance(self.item, Vector):
            ranked = sorted(self.entries, key=lambda i: (i not in around, -abs(self.entries[i])))
            return sorted(ranked[:most])
        places = self.places
        inside = [n for n, place in enumerate(places) if place in around] or [0]
        first = inside[0] - max(most - (inside[-1] - inside[0] + 1), 0) // 2
        first = max(0, min(first, len(places) - most))
        return places[first : first + most]

    def unlike(self, others: Iterable["Exhibit"]) -> list[int]:
        """Where it first differs from others that start as it does, and could be taken for it."""
        places = (
            next((p for p, token in self.tokens.items() if other.tokens.get(p) != token), 0)
            for other in others
        )
        return [place for place in places if place >= _ALIKE and not self.is_tree]

    def runs(self, size: int) -> dict[tuple[int, ...], tuple[str, ...]]:
        """Each stretch of so many tokens, by its places."""
        places, own = tuple(self.tokens), tuple(self.tokens.values())
        return {places[n : n + size]: own[n : n + size] for n in range(len(own) - size + 1)}

    def runs_of(self, tokens: tuple[str, ...]) -> list[tuple[int, ...]]:
        """The places of each occurrence of these tokens with no gap."""
        return [places for places, own in self.runs(len(tokens)).items() if own == tokens]

    def span(self, places: Sequence[int]) -> list[int]:
        """From the first of these places to the last, with all between."""
        first, last = min(places), max(places)
        return [place for place in self.tokens if first <= place <= last]

    def below(self, node: int) -> range:
        """A tree's node and all under it, which follow it in preorder."""
        parents, size = self.tree.parents, len(self.tree.parents)
        return range(node, next((n for n in range(node + 1, size) if parents[n] < node), size))

    def words_below(self, node: int) -> list[int]:
        return [place for place in self.below(node) if place in self.tokens]
