"""A seeded split that keeps the classes' proportions."""

import random
from collections.abc import Sequence

from perceptron_core.examples import Label


def hold_out(labels: Sequence[Label], share: float, seed: int) -> set[int]:
    """The places of the test examples. Each class keeps at least one to train on."""
    generator = random.Random(seed)
    draws = [generator.random() for _ in labels]  # `shuffle` may change between versions of Python
    held: set[int] = set()
    for side in (1, -1):
        members = sorted(
            (at for at, label in enumerate(labels) if label == side), key=draws.__getitem__
        )
        held.update(members[: min(round(share * len(members)), len(members) - 1)])
    return held
