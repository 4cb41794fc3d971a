"""One thing that two examples share: its name, its weight, and where it lies in each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from intellidance.explain.exhibits import Exhibit
from intellidance.motion.cues import Step
from intellidance.motion.vocabulary import Vocabulary
from perceptron_core.examples import Vector
from perceptron_core.explanation import Part
from perceptron_core.formula import Base
from perceptron_core.meaning import is_meaningful
from perceptron_core.trees import Tree

Places = tuple[int, ...]

_WHOLE = 3  # words of a branch that is danced whole
_DEEPEST = 3  # a node pair's label names nothing further below it than a dependent's word


@dataclass(frozen=True, kw_only=True, eq=False)
class SharedPiece:
    name: str
    weight: float  # its share of the kernel's value
    lit: tuple[Places, Places]  # in each example, the tokens, nodes or features that it covers
    danced: tuple[Places, Places]  # and those whose steps show it: for a node, the words below
    part: Part | None = None  # None for a whole column of two rows

    @property
    def raw(self) -> float:
        """Its weight before the kernel normalises or scales it."""
        return self.weight if not self.part or self.part.raw is None else self.part.raw

    @property
    def size(self) -> int:
        return self.part.size if self.part else 1

    @property
    def is_shape(self) -> bool:
        """Whether it is a way of building a branch, which can match over different words."""
        return bool(self.part and self.part.form == "nodes" and self.part.size > 1)

    @property
    def brief(self) -> str:
        """A shape goes by its root where there is little room."""
        return self.name.partition(" → ")[0] if self.is_shape else self.name

    @property
    def is_unary(self) -> bool:
        """Whether it is a shape with one child, and so says little more than that child does."""
        return bool(self.part and self.is_shape and len(self.part.label) == 2)

    def steps(self, side: int, exhibit: Exhibit, vocabulary: Vocabulary) -> tuple[Step, ...]:
        if isinstance(exhibit.item, Vector) and self.part:
            return (vocabulary.term(self.danced[side], exhibit.item),)
        places = self.danced[side]
        if self.is_shape and len(places) > _WHOLE:  # of a long branch, the words that are shared
            places = tuple(p for p in places if p in self.lit[side]) or places[:_WHOLE]
        return exhibit.steps(vocabulary, places)


def pieces_of(
    parts: Sequence[Part], a: Exhibit, b: Exhibit, bases: Sequence[Base]
) -> list[SharedPiece]:
    lit_a = _lit(a, parts, [part.in_a for part in parts], bases)
    lit_b = _lit(b, parts, [part.in_b for part in parts], bases)
    return [
        SharedPiece(
            name=_name(part, a),
            weight=part.weight,
            lit=lit,
            danced=(_danced(part, a, part.in_a), _danced(part, b, part.in_b)),
            part=part,
        )
        for part, lit in zip(parts, zip(lit_a, lit_b, strict=True), strict=True)
    ]


def meaning(piece: SharedPiece, a: Exhibit) -> float:
    """From 1 for a real word, down through bare shapes and little words, to punctuation."""
    if not a.tokens or a.names.characters:
        return 1.0
    words = (a.tokens[place] for place in piece.lit[0] if place in a.tokens)
    return max(
        (1.0 if is_meaningful(w) else 0.35 if w[-1].isalpha() else 0.05 for w in words), default=0.3
    )


def interest(piece: SharedPiece, a: Exhibit) -> float:
    """Real weight counts, and so does meaning: words before punctuation, a phrase before a word."""
    words = [a.tokens[place] for place in piece.lit[0] if place in a.tokens]
    real = piece.size if a.names.characters else len({w for w in words if w[-1].isalnum()})
    length = 1 + 1.2 * min(max(real - 1, 0), 3)
    novelty = 0.1 if piece.is_unary else piece.size > 0
    return abs(piece.weight) * meaning(piece, a) * length * novelty


def _name(part: Part, a: Exhibit) -> str:
    if part.form == "nodes":
        return part.label[-1] if part.size == 1 else f"{part.label[0]} → {' '.join(part.label[1:])}"
    if part.form == "tokens":
        return a.names.joined(part.label)
    if not part.size:
        return "constant"
    return " × ".join(a.names.joined([t]) for t in part.label) or a.names.term(part.in_a)


def _danced(part: Part, exhibit: Exhibit, places: Places) -> Places:
    return tuple(exhibit.words_below(places[0])) if part.form == "nodes" else places


def _lit(
    exhibit: Exhibit, parts: Sequence[Part], places: list[Places], bases: Sequence[Base]
) -> list[Places]:
    """A node pair lights what its label names and the pairs nested in it; a run, all its uses."""
    lit = [set(positions) for positions in places]
    for index, part in reversed(list(enumerate(parts))):
        is_word = part.size == 1 and part.form != "nodes" and not exhibit.names.characters
        if is_word or (part.size > 1 and bases[part.source].name == "ngram"):
            lit[index].update(*exhibit.runs_of(part.label))
        if part.form == "nodes" and isinstance(exhibit.item, Tree):
            lit[index] |= _named(exhibit.item, places[index][0], part.label)
            if part.parent is not None:
                lit[part.parent] |= lit[index]
    return [tuple(sorted(some)) for some in lit]


def _named(tree: Tree, top: int, labels: tuple[str, ...]) -> set[int]:
    """The nearest nodes from `top` downwards that bear these labels, and the ways to them."""
    wanted, found, level = Counter(labels), {top}, [top]
    for _ in range(_DEEPEST + 1):
        for node in level:
            if wanted[tree.labels[node]] > 0:
                wanted[tree.labels[node]] -= 1
                while node not in found:
                    found.add(node)
                    node = tree.parents[node]
        level = [child for node in level for child in tree.children[node]]
    return found
