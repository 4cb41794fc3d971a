"""How rival candidates differ: in brackets on their cards, in their pauses, and in words."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, groupby, pairwise, permutations, product
from typing import Literal, NamedTuple, TypeAlias

from intellidance.explain.exhibits import Exhibit
from perceptron_core.differences import (
    Constituent,
    constituents,
    differing_constituents,
    differing_places,
)
from perceptron_core.tokens import Span
from perceptron_core.trace.events import Written

Kind: TypeAlias = Literal["attachment", "label", "phrase", "tokens", "extra", "columns", "none"]

_DANCED, _BRACKETS, _GESTURES = 7, 6, 4  # at most: tokens, phrases, and a row's features
_BREAK = "//"
_CONTEXT = 4  # words, at least, of a branch that stands for its tree


@dataclass(frozen=True, eq=False)
class Bracketed(Exhibit):
    """A tree written as its words, with some brackets and breaks, which have places below 0."""

    stretches: dict[int, Span] = field(default_factory=dict)

    @cached_property
    def spans(self) -> dict[int, Span]:
        return self.stretches


class Phrased(NamedTuple):
    """A candidate beside its rivals."""

    exhibit: Exhibit  # a tree has the phrases in dispute in brackets
    focus: list[int]  # where it differs from them
    lit: list[int]  # the same; or a tree's brackets and breaks
    breaths: list[list[int]]  # the places to dance, with a rest between each run and the next
    labels: Sequence[str] = ()  # of its brackets
    has_breaks: bool = False


class _Dispute(NamedTuple):
    """How one tree differs from its rivals."""

    brackets: list[Constituent]  # its phrases that a rival lacks
    parts: list[Constituent]  # its largest phrases within those that only a rival has
    breaks: set[int]  # the words before which those parts divide the rival's phrase


class Difference(NamedTuple):
    """The one difference between two candidates that the film points out."""

    kind: Kind
    lit: tuple[list[int], list[int]]
    phrase: str = ""
    sides: tuple[str, str] = ("", "")  # what each has, or makes of the phrase
    owner: int = 0  # the side that has the phrase, where only one has
    branches: tuple[int, int] = (0, 0)  # of each tree, the node to draw it from


def phrased(
    rivals: Sequence[Exhibit], about: Collection[str] = (), extras: Collection[Exhibit] = ()
) -> list[Phrased]:
    """Each candidate, marked up with how it differs from the others.

    A tree gets brackets round its phrases that a rival lacks. If a rival has all of its phrases and
    more, it gets a break wherever it divides one of those. If some phrases in dispute have the
    labels `about`, only they count. How the `extras` differ is shown on their own cards alone,
    except for words that they lack.
    """
    others = [[other for other in rivals if other not in (own, *extras)] for own in rivals]
    if not rivals[0].is_tree:
        return [_plainly(own, rest, extras) for own, rest in zip(rivals, others, strict=True)]
    disputes = [_dispute(own, rest, about) for own, rest in zip(rivals, others, strict=True)]
    rests = [_edges(each.brackets or each.parts) | each.breaks for each in disputes]
    anywhere = set.union(*rests)
    pivot = min(anywhere - set.intersection(*rests) or anywhere, default=0)
    found = []
    for own, (brackets, parts, breaks), pauses in zip(rivals, disputes, rests, strict=True):
        words = own.places
        first = max(min(pivot - _DANCED // 2, len(words) - _DANCED), 0)
        last = min(first + _DANCED, len(words))
        ends = sorted({first, last, *(at for at in pauses if first < at < last)})
        disputed_words = [w for c in brackets or parts for w in words[c.start : c.stop]]
        focus = words[pivot : pivot + 1] + disputed_words
        breaths = [words[start:stop] for start, stop in pairwise(ends)]
        text = _bracketed(own, brackets, breaks)
        lit, labels = [at for at in text.spans if at < 0], [each.label for each in brackets]
        found.append(Phrased(text, focus, lit, breaths, labels, bool(breaks)))
    return found


def disputed(a: Exhibit, b: Exhibit) -> set[str]:
    """The labels of the phrases that only one of two trees has."""
    sides = differing_constituents(a.tree, b.tree) if a.is_tree else ()
    return {each.label for side in sides for each in side}


def are_parses(rivals: Sequence[Exhibit]) -> bool:
    """Whether they are different trees over the same words."""
    trees = [each.tree for each in rivals if each.is_tree]
    return len({tree.words for tree in trees}) == 1 < len(set(trees))


def _plainly(own: Exhibit, others: Sequence[Exhibit], extras: Iterable[Exhibit]) -> Phrased:
    shorter = (extra for extra in extras if not differing_places(extra.item, own.item)[0])
    others = [*others, *shorter]
    focus = sorted({at for other in others for at in differing_places(own.item, other.item)[0]})
    danced = own.excerpt(_GESTURES, focus) if own.values else own.excerpt(_DANCED, focus[:1])
    return Phrased(own, focus, focus, [danced])


def _dispute(own: Exhibit, others: Sequence[Exhibit], about: Collection[str]) -> _Dispute:
    both = [differing_constituents(own.tree, other.tree) for other in others]
    if any(each.label in about for sides in both for side in sides for each in side):
        both = [
            ([c for c in ours if c.label in about], [c for c in theirs if c.label in about])
            for ours, theirs in both
        ]
    lacking = (span for ours, theirs in both if not ours for span in _first_few(theirs))
    inside = {span: _within(own, span) for span in lacking}
    breaks = {
        at
        for span, parts in inside.items()
        for at in _edges(part for part in parts if part.stop - part.start > 1)
        if span.start < at < span.stop
    }
    brackets = _first_few({each for ours, _ in both for each in ours})
    return _Dispute(brackets, _first_few(set(chain(*inside.values()))), breaks)


def _first_few(phrases: Iterable[Constituent]) -> list[Constituent]:
    return sorted(phrases, key=lambda each: each.node)[:_BRACKETS]


def _edges(phrases: Iterable[Constituent]) -> set[int]:
    return {at for each in phrases for at in (each.start, each.stop)}


def _within(own: Exhibit, span: Constituent) -> list[Constituent]:
    """The largest phrases among these words; single words only where there is no other."""
    found, reached = [], span.start
    for each in constituents(own.tree):
        if reached <= each.start and each.stop <= span.stop:
            found.append(each)
            reached = each.stop
    return [each for each in found if each.stop - each.start > 1] or found


def _bracketed(own: Exhibit, brackets: Sequence[Constituent], breaks: Collection[int]) -> Bracketed:
    text, spans = "", dict[int, Span]()

    def write(words: str, place: int | None = None) -> None:
        nonlocal text
        spans[-1 - len(spans) if place is None else place] = len(text), len(text := text + words)

    for at, place in enumerate(own.places):
        if at in breaks:
            text += "\N{NO-BREAK SPACE}"
            write(_BREAK)
        is_word = any(map(str.isalnum, own.tokens[place]))  # a stop never starts a line
        text += (" " if is_word else "\N{NO-BREAK SPACE}") * bool(at)
        for label in (each.label for each in brackets if each.start == at):
            write(f"[{label}")
            text += "\N{NO-BREAK SPACE}"
        write(own.name_of([place]), place)
        if closed := sum(each.stop == at + 1 for each in brackets):
            text += "\N{NO-BREAK SPACE}"
            write("]" * closed)
    return Bracketed(own.item, own.names, Written(own.id, text), own.id, own.label, spans)


def difference(a: Exhibit, b: Exhibit) -> Difference:
    if are_parses([a, b]) and (found := _attachment(a, b) or _phrase(a, b)):
        return found._replace(branches=_branches(a, b, found.lit))
    lit = differing_places(a.item, b.item)
    if (a.values or b.values) and lit[0]:
        most = max(lit[0], key=lambda at: abs(a.entries.get(at, 0) - b.entries.get(at, 0)))
        columns = (value.name for value in (*a.values, *b.values) if most in value.features)
        return Difference("columns", ([most], [most]), next(columns, a.names.feature(most)))
    runs = [_first_run(own, places) for own, places in zip((a, b), lit, strict=True)]
    ours, theirs = (own.name_of(run) for own, run in zip((a, b), runs, strict=True))
    if ours and theirs:
        return Difference("tokens", lit, sides=(ours, theirs))
    return Difference("extra" if ours or theirs else "none", lit, ours or theirs, owner=not ours)


def _first_run(own: Exhibit, differing: Sequence[int]) -> list[int]:
    runs = groupby(own.tokens, set(differing).__contains__)
    return next((list(run) for differs, run in runs if differs), [])


def _attachment(a: Exhibit, b: Exhibit) -> Difference | None:
    """The longest phrase of both trees that is joined to different words before it."""
    ours, theirs = _joins(a), _joins(b)
    moved = [key for key in ours if key in theirs and ours[key][1].start != theirs[key][1].start]
    if not moved:
        return None
    key = max(moved, key=lambda each: each[2] - each[1])
    _, start, stop = key
    lit_a, lit_b = (
        [part.node, whole.node, *own.words_below(part.node)]
        for own, (part, whole) in ((a, ours[key]), (b, theirs[key]))
    )
    host_a, host_b = (_words(a, joins[key][1].start, start) for joins in (ours, theirs))
    return Difference("attachment", (lit_a, lit_b), _words(a, start, stop), (host_a, host_b))


def _joins(own: Exhibit) -> dict[tuple[str, int, int], tuple[Constituent, Constituent]]:
    """Each phrase that is not the first of its parent's, with that parent."""
    nodes = {each.node: each for each in constituents(own.tree)}
    both = ((each, nodes.get(own.tree.parents[node])) for node, each in nodes.items())
    return {part[:3]: (part, whole) for part, whole in both if whole and whole.start < part.start}


def _phrase(a: Exhibit, b: Exhibit) -> Difference | None:
    """The same words under two labels; or else a phrase that only one of the two has."""
    only = differing_constituents(a.tree, b.tree)
    for ours in only[0]:
        for theirs in (each for each in only[1] if each[1:3] == ours[1:3]):
            words, labels = _words(a, ours.start, ours.stop), (ours.label, theirs.label)
            return Difference("label", ([ours.node], [theirs.node]), words, labels)
    for owner, other in permutations((0, 1)):
        for own in only[owner]:
            lit = {owner: [own.node], other: [c.node for c in _within((a, b)[other], own)]}
            words = _words(a, own.start, own.stop)
            return Difference("phrase", (lit[0], lit[1]), words, (own.label, own.label), owner)
    return None


def _branches(a: Exhibit, b: Exhibit, lit: Sequence[Sequence[int]]) -> tuple[int, int]:
    """In each tree, the smallest phrase that both have and that holds all that is lit."""
    sides = constituents(a.tree), constituents(b.tree)
    inner = [c for side, nodes in zip(sides, lit, strict=True) for c in side if c.node in nodes]
    start, stop = min(c.start for c in inner), max(c.stop for c in inner)
    around = [
        (ours.node, theirs.node)
        for ours, theirs in product(*sides)
        if ours[:3] == theirs[:3] and ours.start <= start and stop <= ours.stop
        if ours.stop - ours.start >= _CONTEXT
        if ours.node <= min(lit[0], default=ours.node)
        if theirs.node <= min(lit[1], default=theirs.node)
    ]
    return max(around, default=(0, 0))


def _words(own: Exhibit, start: int, stop: int) -> str:
    return own.name_of(own.places[start:stop])
