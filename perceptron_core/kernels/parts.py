"""Choosing which parts an explanation shows.

The heaviest overall and the heaviest of the smallest sizes always have a place, by `quotas`, and
the verifier holds a trace to that. The other places go to parts that help to read those.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import chain, zip_longest
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from perceptron_core.explanation import quotas
from perceptron_core.kernels.items import Ints
from perceptron_core.kernels.shared.wide import Number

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
    meaningful: bool = True  # among equal weights, these come first

    @property
    def magnitude(self) -> Number:
        return -self.weight if self.weight < 0 else self.weight


def keep_with_prefixes(
    candidates: Mapping[Key, Candidate],
    limit: int,
    place: Callable[[Any], Place],
    wanted: Iterable[Key] = (),
) -> list[Piece]:
    """The required parts, then the `wanted` and heavy ones of each size, with their prefixes."""

    def with_prefixes(key: Key) -> list[Key]:
        keys = [key]
        while (parent := candidates[keys[-1]].parent) in candidates and parent is not None:
            keys.append(parent)
        return [key for key in keys if candidates[key].weight]

    ranked = _ranked(candidates)
    required = _required(ranked, candidates, limit)
    others = by_turns(ranked, lambda key: candidates[key].size)
    kept = _filled(required, map(with_prefixes, chain(wanted, required, others)), ranked, limit)
    order = [key for key in candidates if key in kept]
    order.sort(key=lambda key: (candidates[key].size, -candidates[key].magnitude))
    return _pieces(order, candidates, place)


def keep_with_children(
    candidates: Mapping[Key, Candidate], limit: int, place: Callable[[Any], Place]
) -> list[Piece]:
    """The required node pairs, then heavy ones of each height, with the pairs nested in them."""
    children = defaultdict(list)
    for key in sorted(candidates):
        children[candidates[key].parent].append(key)
    ranked = _ranked(candidates)
    required = _required(ranked, candidates, limit)
    others = by_turns(ranked, lambda key: -candidates[key].size)
    families = (family(key, children.__getitem__, limit) for key in chain(required, others))
    return _pieces(sorted(_filled(required, families, ranked, limit)), candidates, place)


def family(root: T, children: Callable[[T], Iterable[T]], limit: int) -> list[T]:
    """A root and its descendants. The search stops once there are more than `limit`."""
    members = [root]
    for member in members:
        if len(members) > limit:
            break
        members += children(member)
    return members


def shortlist(weights: NDArray[Any], sizes: Ints, limit: int) -> Ints:
    """The indices of the heaviest overall and of each small size, to cut a long list short."""
    if len(weights) <= 8 * limit:
        return np.arange(len(weights))
    ranked = np.argsort(-weights, kind="stable")
    smallest = np.unique(sizes)[: len(quotas(limit)[1])]
    return np.unique(
        [*ranked[:limit], *chain(*(ranked[sizes[ranked] == s][:limit] for s in smallest))]
    )


def by_turns(ranked: Iterable[T], size: Callable[[T], int]) -> list[T]:
    """The first of each size, then the second of each, and so on."""
    sizes = defaultdict(list)
    for entry in ranked:
        sizes[size(entry)].append(entry)
    turns = zip_longest(*(sizes[each] for each in sorted(sizes)))
    return [entry for entry in chain.from_iterable(turns) if entry is not None]


def _ranked(candidates: Mapping[Key, Candidate]) -> list[Key]:
    weighty = (key for key, candidate in candidates.items() if candidate.weight)
    return sorted(
        weighty, key=lambda key: (-candidates[key].magnitude, not candidates[key].meaningful)
    )


def _required(ranked: list[Key], candidates: Mapping[Key, Candidate], limit: int) -> list[Key]:
    overall, by_size = quotas(limit)
    sizes = sorted({candidates[key].size for key in ranked} - {0})
    required = ranked[:overall]
    for size, quota in zip(sizes, by_size, strict=False):
        required += [key for key in ranked if candidates[key].size == size][:quota]
    return required


def _filled(
    required: list[Key], groups: Iterable[list[Key]], ranked: list[Key], limit: int
) -> set[Key]:
    """The required; then each group that fits whole; then the heaviest, while there is room."""
    kept = set(required)
    for group in chain(groups, ([key] for key in ranked)):
        if len(kept) == min(limit, len(ranked)):
            break
        if len(grown := kept.union(group)) <= limit:
            kept = grown
    return kept


def _pieces(
    keys: list[Key], candidates: Mapping[Key, Candidate], place: Callable[[Any], Place]
) -> list[Piece]:
    numbers: dict[Key | None, int] = {key: number for number, key in enumerate(keys)}
    pieces = []
    for key in keys:
        size, weight, parent, _ = candidates[key]
        pieces.append(Piece(*place(key), size, weight, numbers.get(parent)))
    return pieces
