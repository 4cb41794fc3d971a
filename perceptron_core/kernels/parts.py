"""Choosing which parts an explanation shows."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import chain, zip_longest
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from perceptron_core.kernels.shared.wide import Number

MOST_PARTS = 24

T = TypeVar("T")
Key: TypeAlias = tuple[Any, ...]
Form: TypeAlias = Literal["nodes", "tokens", "term"]
Place: TypeAlias = tuple[Form, tuple[str, ...], tuple[int, ...], tuple[int, ...]]


class Piece(NamedTuple):
    """A `Part` as its kernel gives it: not yet scaled, so its weight may exceed a float."""

    form: Form
    label: tuple[str, ...]
    in_a: tuple[int, ...]
    in_b: tuple[int, ...]
    size: int
    weight: Number
    parent: int | None = None


class Candidate(NamedTuple):
    size: int
    weight: Number
    parent: Key | None = None

    @property
    def heft(self) -> Number:
        return -self.weight if self.weight < 0 else self.weight


def keep_with_prefixes(
    candidates: Mapping[Key, Candidate],
    limit: int,
    place: Callable[[Any], Place],
    wanted: Iterable[Key] = (),
) -> list[Piece]:
    """Those wanted and the heaviest of each size, each with the parts that it extends."""
    kept: dict[Key, None] = {}
    for key in chain(wanted, _heaviest_by_turns(candidates, largest_first=False)):
        line = [key]
        while (parent := candidates[line[-1]].parent) in candidates and parent is not None:
            line.append(parent)
        if len(kept.keys() | line) <= limit:
            kept |= dict.fromkeys(line)
        if len(kept) == limit:
            break
    order = sorted(kept, key=lambda key: (candidates[key].size, -candidates[key].heft))
    return _pieces(order, candidates, place)


def keep_with_children(
    candidates: Mapping[Key, Candidate], limit: int, place: Callable[[Any], Place]
) -> list[Piece]:
    """The heaviest node pairs of each height, each with all the pairs nested in it."""
    children = defaultdict(list)
    for key in sorted(candidates):
        children[candidates[key].parent].append(key)

    def family(key: Key) -> list[Key]:
        members = [key]
        for member in members:
            if len(members) > limit:
                break
            members += children[member]
        return members

    order = _heaviest_by_turns(candidates, largest_first=True)
    heaviest = family(max(order, key=lambda key: candidates[key].weight)) if order else []
    # Of a match too large to show whole, show the top, and leave room for small whole ones.
    kept = set(heaviest if len(heaviest) <= limit else heaviest[: (limit + 1) // 2])
    for key in order:
        if len(kept) == limit:
            break
        if len(grown := kept.union(family(key))) <= limit:
            kept = grown
    return _pieces(sorted(kept), candidates, place)


def by_turns(ranked: Iterable[T], size: Callable[[T], int]) -> list[T]:
    """The first of each size, then the second of each, and so on."""
    sizes = defaultdict(list)
    for entry in ranked:
        sizes[size(entry)].append(entry)
    turns = zip_longest(*(sizes[each] for each in sorted(sizes)))
    return [entry for entry in chain.from_iterable(turns) if entry is not None]


def _heaviest_by_turns(candidates: Mapping[Key, Candidate], *, largest_first: bool) -> list[Key]:
    weighty = (key for key, candidate in candidates.items() if candidate.weight)
    ranked = sorted(weighty, key=lambda key: -candidates[key].heft)
    return by_turns(ranked, lambda key: candidates[key].size * (-1 if largest_first else 1))


def _pieces(
    keys: list[Key], candidates: Mapping[Key, Candidate], place: Callable[[Any], Place]
) -> list[Piece]:
    keys = [key for key in keys if candidates[key].weight]
    numbers: dict[Key | None, int] = {key: number for number, key in enumerate(keys)}
    return [
        Piece(*place(key), size, weight, numbers.get(parent))
        for key in keys
        for size, weight, parent in [candidates[key]]
    ]
