"""Implicit features written out: a few of a pair's, and those that the model weighs most."""

from collections.abc import Sequence
from decimal import Decimal
from operator import mul
from typing import NamedTuple

from intellidance.explain.exhibits import Exhibit, Names
from intellidance.explain.numbers import (
    add_up,
    number,
    operands,
    parsed,
    places_for,
    plainly,
    rounded,
    share,
    written,
)
from intellidance.explain.pair import Pair
from intellidance.explain.run import Run
from intellidance.motion.cues import Step
from intellidance.motion.vocabulary import Vocabulary
from perceptron_core.examples import Vector
from perceptron_core.explanation import Column
from perceptron_core.trace.events import Feature, Heaviest
from perceptron_core.trees import Tree

_LISTED = 6
_DANCED = 4  # steps of a long feature


class Listed(NamedTuple):
    name: str
    a: str
    b: str
    product: str
    is_shared: bool


class Listing(NamedTuple):
    """The long way to a kernel value: each feature's size in both, multiplied, and added up."""

    features: list[Listed]
    rest: str | None
    total: str


def listing(pair: Pair, total: str) -> Listing | None:
    """`total` is the base kernel's own value, as it has been shown."""
    columns = pair.explanation.table
    if not columns or pair.share.raw is None or pair.base.source:
        return None
    products = [pair.share.raw, *(column.a * column.b for column in columns)]
    places = max(-int(parsed(total).as_tuple().exponent), places_for(products))
    visible = (c for c in columns if not c.a * c.b or rounded(c.a * c.b, places))
    ranked = sorted(visible, key=lambda column: -abs(column.a * column.b))
    if not ranked:
        return None
    kept = [*ranked[: _LISTED - 2], *ranked[_LISTED - 2 :][-2:]]  # with some that are not shared
    kept.sort(key=columns.index)
    shown = add_up([c.a * c.b for c in kept], pair.share.raw, False, places)
    features = [
        Listed(_column_name(pair, c), *_factors(c, x), plainly(x), c.a * c.b > 0)
        for c, x in zip(kept, shown.values, strict=True)
    ]
    return Listing(features, plainly(shown.rest) if shown.rest else None, plainly(shown.total))


def _factors(column: Column, product: Decimal) -> tuple[str, str]:
    a, b = operands((column.a, column.b), mul, product) or map(plainly, (column.a, column.b))
    return a, b


def _column_name(pair: Pair, column: Column) -> str:
    names = pair.exhibits[0].names
    if not column.label:
        return names.term(column.term)
    if pair.base.name in ("tree", "dependency"):
        return f"{column.label[0]} → {' '.join(column.label[1:])}"
    return names.joined(column.label)


class Weighed(NamedTuple):
    feature: Feature
    name: str
    spoken: str
    weight: str
    strength: float  # against the heaviest of all
    is_number: bool  # a plain column, of which more pulls this way
    is_dense: bool  # nearly every example has some of it, so that counts say nothing

    def count(self, side: int) -> int:
        """The training examples of a class in which it occurs."""
        return self.feature.positives if side > 0 else self.feature.negatives

    def occurs_in(self, exhibit: Exhibit) -> bool:
        if self.feature.term:
            return all(exhibit.entries.get(index, 0) > 0 for index in self.feature.term)
        rest = iter(exhibit.tokens.values())
        return bool(self.feature.label) and all(token in rest for token in self.feature.label)

    def steps(self, vocabulary: Vocabulary) -> tuple[Step, ...]:
        if term := self.feature.term:
            indices = tuple(sorted(set(term)))
            full = Vector((1e9,) * len(indices), indices)  # at its largest
            return (vocabulary.term(term, full),)
        return tuple(map(vocabulary.token, self.feature.label[:_DANCED]))


class Learned(NamedTuple):
    found: Heaviest
    sides: dict[int, list[Weighed]]
    share: str | None  # of the model's squared length, that the trace's lists carry
    listed: int  # in those lists

    @property
    def extent(self) -> str:
        """How much of the model the lists are, by which the script branches."""
        if (part := self.found.share) is None:
            return "glimpse_unmeasured"
        listed = sum(each.weight**2 for each in self.found.positive + self.found.negative)
        with_constant = part * (1 + (self.found.constant or 0) ** 2 / listed)
        return "whole" if with_constant > 0.97 else "most" if part > 0.5 else "glimpse"

    def withholds(self, side: int) -> bool:
        """Whether a piece that only excluded examples have outweighs one that is shown."""
        lightest = min(abs(each.feature.weight) for each in self.sides[side])
        own = self.found.positive if side > 0 else self.found.negative
        return any(feature.withheld and abs(feature.weight) >= lightest for feature in own)

    def names_the_heaviest(self, side: int) -> bool:
        own = self.found.positive if side > 0 else self.found.negative
        named = [each.feature for each in self.named(side)]
        return named == [feature for feature in own if not feature.withheld][: len(named)]

    def named(self, side: int) -> list[Weighed]:
        """The two to speak and dance: the heaviest of the plainest kind, that are typical of it."""
        own = self.sides[side]
        weighty = [each for each in own if each.strength >= 0.3 * own[0].strength]

        def is_flimsy(each: Weighed) -> bool:
            return not each.feature.term and each.count(side) <= max(each.count(-side), 1)

        return sorted(weighty, key=lambda each: (is_flimsy(each), _abstractness(each.feature)))[:2]

    @property
    def constant_side(self) -> int:
        """The class that the constant leans to, where it is heavy too; else 0."""
        top = max(abs(each.weight) for each in self.found.positive + self.found.negative)
        constant = self.found.constant or 0
        return 0 if abs(constant) < 0.5 * top else 1 if constant > 0 else -1


def heaviest(run: Run, most: int) -> Learned | None:
    """The heaviest features of each class, of the base kernel that has the heaviest."""
    lists = [each for each in run.trace.heaviest if each.positive or each.negative]
    if not lists:
        return None
    found = max(lists, key=lambda each: max(abs(f.weight) for f in each.positive + each.negative))
    top = max(abs(feature.weight) for feature in found.positive + found.negative)

    shifted = run.trace.bases[found.source].name == "codon"  # it also matches three places on

    categories = {i for c in run.names.columns if c.kind == "category" for i in c.features}

    def is_shown(feature: Feature) -> bool:
        """A category's square is only that category over again."""
        repeated = {index for index in feature.term if feature.term.count(index) > 1}
        return not (feature.withheld or repeated & categories)

    def weighed(features: Sequence[Feature]) -> list[Weighed]:
        plainest = sorted(features, key=_abstractness)
        features = sorted(features, key=lambda f: f not in plainest[:2])[:most]
        features.sort(key=lambda f: -abs(f.weight))
        names = [_feature_name(run.names, feature, shifted) for feature in features]
        return [
            Weighed(
                feature=feature,
                name=name,
                spoken=_spoken(run.names, feature, name),
                weight=_weight(feature.weight, top),
                strength=abs(feature.weight) / top,
                is_number=len(feature.term) == 1 and " = " not in name,
                is_dense=bool(feature.term)
                and feature.positives + feature.negatives > 0.8 * run.end.train,
            )
            for feature, name in zip(features, names, strict=False)
        ]

    carried = None if found.share is None else share(round(1e6 * min(found.share, 1)), 10**6)
    own = (1, found.positive), (-1, found.negative)
    sides = {side: weighed(list(filter(is_shown, listed))) for side, listed in own}
    listed = len(found.positive + found.negative)
    return Learned(found, sides, carried, listed) if any(sides.values()) else None


def _weight(weight: float, top: float) -> str:
    """To the places of the heaviest, unless nothing would be left of it."""
    shown = rounded(weight, places_for([top]))
    return written(shown, True) if shown else number(weight, True)


def _abstractness(feature: Feature) -> tuple[bool, bool]:
    """A column says more than a product, a word more than a branch, and that than a shape."""
    return len(feature.term) > 1 or bool(feature.tree and feature.size > 1), not (
        feature.label or feature.term
    )


def _feature_name(names: Names, feature: Feature, shifted: bool) -> str:
    if feature.tree:
        fragment = Tree.parse(feature.tree)
        ends = " ".join(fragment.words)
        return ends if feature.size == 1 and feature.label else f"{fragment.labels[0]} → {ends}"
    if feature.term:
        return names.term(feature.term)
    place = (
        ""
        if feature.place is None
        else f" {'near' if shifted else 'at'} {max(feature.place, 0) + 1}"
    )
    return names.joined(feature.label) + place


def _spoken(names: Names, feature: Feature, name: str) -> str:
    if feature.tree and feature.label:
        return names.spoken(" ".join(feature.label))
    return names.spoken(name) if feature.place is None else f"“{name}”"
