"""The implicit features that the model weighs most, and how much of the model they are."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from functools import cache
from math import fsum
from typing import Literal, NamedTuple

from intellidance.explain.exhibits import Exhibit, Names
from intellidance.explain.numbers import number, places_for, rounded, share, written
from intellidance.explain.run import Run
from intellidance.motion.cues import Step
from intellidance.motion.vocabulary import Vocabulary
from perceptron_core.examples import Vector, identity
from perceptron_core.trace.events import Feature, Heaviest
from perceptron_core.trees import Tree

LISTED = 5  # features of each class
SLIGHT = 0.25  # of the heaviest weight: a lighter feature explains little
_DANCED = 4  # steps of a long feature
_CLEARLY = 1.25  # times as many is clearly more


class Weighed(NamedTuple):
    feature: Feature
    name: str
    spoken: str
    weight: str
    strength: float  # against the heaviest of all
    reading: str  # which line puts it into words; see `_reading`
    factors: tuple[str, ...]  # the names for that line
    holders: dict[int, str]  # of each class's training examples, how many have it, or what share
    is_dense: bool  # nearly every example has some of it, so that counts say nothing
    is_flimsy: bool  # rare, or hardly commoner in the class that it pulls towards
    has_gaps: bool  # its tokens need not be neighbours

    def places_in(self, exhibit: Exhibit) -> list[int]:
        """Empty unless it occurs there. A number occurs where it is high."""
        term, label, start = self.feature.term, self.feature.label, self.feature.place
        if term:
            has = (exhibit.entries.get(i, 0) > 0 and i not in exhibit.filled_in for i in term)
            return list(term) if all(has) else []
        tokens = self._candidates(exhibit)
        runs = [run for run in exhibit.runs_of(label) if tokens.keys() >= set(run)] if label else []
        if runs or not self.has_gaps:
            return [place for run in runs if start in (None, run[0]) for place in run]
        rest = iter(tokens.items())
        found = [next((at for at, own in rest if own == token), -1) for token in label]
        return [] if -1 in found else found

    def _candidates(self, exhibit: Exhibit) -> dict[int, str]:
        """Its tokens by place; of a tree's words, only those under this feature's tags."""
        if not self.feature.tree:
            return exhibit.tokens
        own, tree = Tree.parse(self.feature.tree), exhibit.tree
        tagged = {(own.labels[own.parents[leaf]], own.labels[leaf]) for leaf in own.leaves}
        words = exhibit.tokens.items()
        return {at: word for at, word in words if (tree.labels[tree.parents[at]], word) in tagged}

    def steps(self, vocabulary: Vocabulary) -> tuple[Step, ...]:
        if term := self.feature.term:
            indices = tuple(sorted(set(term)))
            full = Vector((1e9,) * len(indices), indices)  # at its largest
            return (vocabulary.term(term, full),)
        return tuple(map(vocabulary.token, self.feature.label[:_DANCED]))


class Learned(NamedTuple):
    found: Heaviest
    sides: dict[int, list[Weighed]]
    square: float | None  # the weight vector's squared length, without what is known by heart
    by_heart: bool  # whether anything was taken from it for that

    @property
    def listed(self) -> list[Weighed]:
        return self.sides[1] + self.sides[-1]

    @property
    def share(self) -> str:
        """Of that squared length, what the listed features carry."""
        return share(round(1e6 * min(self._carried(0), 1)), 10**6) if self.square else ""

    @property
    def extent(self) -> str:
        """How much of the model the lists are, by which the script branches."""
        if not self.square:
            return "glimpse_unmeasured"
        if self._carried(self.found.constant or 0) > 0.97:
            return "whole"
        return "most" if self._carried(0) > 0.5 else "glimpse"

    def _carried(self, constant: float) -> float:
        return fsum([constant**2, *(x.feature.weight**2 for x in self.listed)]) / (self.square or 1)

    def letters(self, side: int) -> list[str]:
        """The two letters in which all of a class's runs are spelt, if there are only two."""
        labels = [each.feature.label for each in self.sides[side]]
        letters = sorted({letter for label in labels for letter in label})
        is_striking = len(labels) == LISTED and min(map(len, labels)) > 2 and len(letters) == 2
        return letters if is_striking else []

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
        return sorted(weighty, key=lambda each: (each.is_flimsy, _abstractness(each.feature)))[:2]

    @property
    def constant_side(self) -> int:
        """The class that the constant leans to, where it is heavy too; else 0."""
        top = max(abs(each.weight) for each in self.found.positive + self.found.negative)
        constant = self.found.constant or 0
        return 0 if abs(constant) < 0.5 * top else 1 if constant > 0 else -1


class Leaning(NamedTuple):
    """A heavy feature that one example has."""

    spoken: str
    how: Literal["has", "high", "low"]
    places: list[int]


def leanings(run: Run, exhibit: Exhibit, side: int) -> list[Leaning]:
    """Those of the listed words, runs and single columns that pull it most one way."""
    found, pulls = heaviest(run), []
    for each in (x for x in (found.listed if found else ()) if x.strength >= SLIGHT):
        term = each.feature.term
        if each.reading == "more" and run.is_standardised:
            size = exhibit.entries.get(term[0], 0)
            leaning = Leaning(each.spoken, "high" if size > 0 else "low", list(term))
        else:
            leaning = Leaning(each.spoken, "has", each.places_in(exhibit))
            is_plain = not each.reading and (each.feature.size == 1 or not each.has_gaps)
            size = is_plain and not term[1:] and bool(leaning.places)
        if (pull := side * size * each.feature.weight) > 0:
            pulls.append((pull, leaning))
    pulls.sort(key=lambda each: -each[0])
    return [leaning for pull, leaning in pulls if pull >= pulls[0][0] / 2]


@cache
def heaviest(run: Run) -> Learned | None:
    """The heaviest features of each class, of the base kernel that has the heaviest."""
    lists = [each for each in run.trace.heaviest if each.positive or each.negative]
    if not lists:
        return None
    found = max(lists, key=lambda each: max(abs(f.weight) for f in each.positive + each.negative))
    top = max(abs(feature.weight) for feature in found.positive + found.negative)
    kernel = run.trace.bases[found.source].name
    categories = {i for c in run.names.columns if c.kind == "category" for i in c.features}
    uses = Counter(each.label for each in found.positive + found.negative if each.size == 1)

    def is_shown(feature: Feature) -> bool:
        """A category's square is only that category over again."""
        repeated = {index for index in feature.term if feature.term.count(index) > 1}
        return not (feature.withheld or repeated & categories)

    def weighed(feature: Feature) -> Weighed:
        is_alone = uses[feature.label] == 1
        name = _feature_name(run.names, feature, kernel == "codon", is_alone)
        numbers_first = sorted(feature.term, key=categories.__contains__)
        holders = feature.positives + feature.negatives
        return Weighed(
            feature=feature,
            name=name,
            spoken=_spoken(run.names, feature, name, is_alone),
            weight=_weight(feature.weight, top),
            strength=abs(feature.weight) / top,
            reading=_reading(feature.term, categories, run.is_standardised),
            factors=tuple(map(run.names.feature, numbers_first)),
            holders={
                side: share(count, run.sizes[side]) if _is_uneven(run) else f"{count:,}"
                for side, count in ((1, feature.positives), (-1, feature.negatives))
            },
            is_dense=bool(feature.term) and holders > 0.8 * run.end.train,
            is_flimsy=not feature.term and not _is_typical(run, feature),
            has_gaps=kernel != "ngram" and feature.place is None,
        )

    def chosen(features: Sequence[Feature]) -> list[Weighed]:
        """The heaviest that are typical of their class, with room for the three plainest."""
        shown = sorted(map(weighed, filter(is_shown, features)), key=lambda each: each.is_flimsy)
        plainest = sorted(shown, key=lambda each: _abstractness(each.feature))[:3]
        kept = sorted(shown, key=lambda each: each not in plainest)[:LISTED]
        return sorted(kept, key=lambda each: -each.strength)

    sides = {1: chosen(found.positive), -1: chosen(found.negative)}
    listed = fsum(feature.weight**2 for feature in found.positive + found.negative)
    by_heart = 0.0 if found.averaged else _known_by_heart(run)
    square = listed / found.share - by_heart if found.share else None
    return Learned(found, sides, square, bool(square and by_heart)) if any(sides.values()) else None


def _is_uneven(run: Run) -> bool:
    """Whether the classes differ so much in size that counts would mislead."""
    return 0 < _CLEARLY * min(run.sizes.values()) < max(run.sizes.values())


def _is_typical(run: Run, feature: Feature) -> bool:
    """By its rate, and by its count too where that is what the table shows."""
    side = 1 if feature.weight > 0 else -1
    own, other = (feature.positives, feature.negatives)[::side]
    least = 1 if _is_uneven(run) else max(other, 1)
    return own > least and own * run.sizes[-side] > _CLEARLY * other * run.sizes[side]


def _known_by_heart(run: Run) -> float:
    """The squared length of the weights that `identity()` gives to single examples."""
    own = (base for base in run.trace.bases if base.name == "identity" and base.separate)
    if not (multiple := sum(base.multiple for base in own)):
        return 0.0
    weights: dict[Hashable, float] = defaultdict(float)
    for example, weight in run.trace.weights.items():
        weights[identity(run.trace.item(example))] += run.label(example) * weight
    return multiple * fsum(weight**2 for weight in weights.values())


def _reading(term: Sequence[int], categories: set[int], is_centred: bool) -> str:
    """What makes a row's term large; empty where its own name says it best."""
    numbers = [index for index in term if index not in categories]
    if len(term) == 1:
        return "more" * len(numbers)
    if len(term) != 2 or (len(numbers) == 2 and not is_centred):
        return ""
    return ("both", "within", "extreme" if term[0] == term[1] else "alike")[len(numbers)]


def _weight(weight: float, top: float) -> str:
    """To the places of the heaviest, unless nothing would be left of it."""
    shown = rounded(weight, places_for([top]))
    return written(shown, True) if shown else number(weight, True)


def _abstractness(feature: Feature) -> tuple[bool, ...]:
    """A column says more than a product; a word more than a branch, a shape or punctuation."""
    is_punctuation = bool(feature.label) and not any(map(str.isalnum, "".join(feature.label)))
    is_compound = len(feature.term) > 1 or bool(feature.tree and feature.size > 1)
    return is_punctuation, is_compound, not (feature.label or feature.term)


def _feature_name(names: Names, feature: Feature, shifted: bool, is_alone: bool) -> str:
    """A `shifted` kernel also matches a token three places on.

    A tree's word keeps its tag unless it `is_alone`: another tag may pull it the other way.
    """
    if feature.tree:
        fragment = Tree.parse(feature.tree)
        ends = " ".join(fragment.words)
        return (
            ends
            if feature.size == 1 and feature.label and is_alone
            else f"{fragment.labels[0]} → {ends}"
        )
    if feature.term:
        return names.term(feature.term)
    if feature.place is None:
        return names.joined(feature.label)
    return (
        f"{names.joined(feature.label)} {'near' if shifted else 'at'} {max(feature.place, 0) + 1}"
    )


def _spoken(names: Names, feature: Feature, name: str, is_alone: bool) -> str:
    if feature.tree and feature.label and (is_alone or feature.size > 1):
        return names.spoken(" ".join(feature.label))
    return names.spoken(name) if feature.place is None else f"“{name}”"
