"""Seeded draws that keep the classes' proportions."""

import random
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Sequence
from itertools import chain

from perceptron_core.examples import Label
from perceptron_core.shuffling import shuffled


def hold_out(
    labels: Sequence[Label], keys: Sequence[Hashable], share: float, seed: int
) -> set[int]:
    """The places of the test examples. Examples with equal keys are on one side."""
    classes = _shuffled_classes(labels, random.Random(seed))
    sizes = Counter(labels)
    counts = {label: round(share * size) for label, size in sizes.items()}
    # A class of two or more is on both sides.
    room = {c: min(max(n, any(counts.values())), sizes[c] - 1) for c, n in counts.items()}
    firsts: dict[Hashable, int] = {}
    first_equal = [firsts.setdefault(key, at) for at, key in enumerate(keys)]
    drawn: dict[int, list[int]] = defaultdict(list)  # equal examples, in the order of the draw
    for at in chain(*classes):
        drawn[first_equal[at]].append(at)
    held: set[int] = set()
    taken: Counter[Label] = Counter()

    def take(group: list[int], most: dict[Label, int]) -> None:
        adds = [labels[at] for at in group]
        if all(taken[label] + adds.count(label) <= most[label] for label in most):
            held.update(group)
            taken.update(adds)

    for group in drawn.values():
        take(group, room)
    # A class whose every example has copies may have got no test. Allow it up to twice its share.
    stretched = {c: max(room[c], min(2 * room[c], (sizes[c] - 1) // 2)) for c in room}
    for group in sorted(drawn.values(), key=len) if len(taken) < len(sizes) else ():
        if group[0] not in held and any(not taken[labels[at]] for at in group):
            take(group, stretched)
    return held


def subset(labels: Sequence[Label], size: int, seed: int, kept: Collection[int] = ()) -> list[int]:
    """The places, in order, of a draw of `size` examples, with both classes among them.

    The `kept` are always in it. They replace the last drawn, or if need be add to its size.
    """
    rare, common = sorted(_shuffled_classes(labels, random.Random(f"subset {seed}")), key=len)
    count = max(round(size * len(rare) / len(labels)), 1)
    first = (sorted(side, key=lambda at: at not in kept) for side in (rare, common))
    return sorted({*next(first)[:count], *next(first)[: size - count], *kept})


def _shuffled_classes(labels: Sequence[Label], chance: random.Random) -> list[list[int]]:
    """The places of each class's members."""
    order = shuffled(range(len(labels)), chance)
    return [[at for at in order if labels[at] == side] for side in (1, -1)]
