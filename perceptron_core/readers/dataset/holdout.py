"""Seeded draws that keep the classes' proportions."""

import random
from collections.abc import Sequence

from perceptron_core.examples import Label


def hold_out(labels: Sequence[Label], share: float, seed: int) -> set[int]:
    """The places of the test examples. A class of two or more is on both sides."""
    classes = _shuffled(labels, random.Random(seed))
    counts = [round(share * len(members)) for members in classes]
    return {
        at
        for members, count in zip(classes, counts, strict=True)
        for at in members[: min(max(count, any(counts)), len(members) - 1)]
    }


def subset(labels: Sequence[Label], size: int, seed: int) -> list[int]:
    """The places, in order, of `size` examples out of more, with both classes among them."""
    rare, common = sorted(_shuffled(labels, random.Random(f"subset {seed}")), key=len)
    count = max(round(size * len(rare) / len(labels)), 1)
    return sorted(rare[:count] + common[: size - count])


def _shuffled(labels: Sequence[Label], generator: random.Random) -> list[list[int]]:
    """The places of each class's members."""
    draws = [generator.random() for _ in labels]  # `shuffle` may change between versions of Python
    order = sorted(range(len(labels)), key=draws.__getitem__)
    return [[at for at in order if labels[at] == side] for side in (1, -1)]
