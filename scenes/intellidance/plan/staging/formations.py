"""Where groups of dancers stand, in body heights."""

from collections.abc import Sequence
from math import copysign, sqrt

from intellidance.motion.cues import Spot

_LANES = 0.0, -3.0, -1.5
_APART = 1.12  # between two who dance side by side


def line(count: int, z: float = 0.0, apart: float = _APART, x: float = 0.0) -> list[Spot]:
    return [(round(x + apart * (n - (count - 1) / 2), 3), z) for n in range(count)]


def diagonal(count: int, apart: float = _APART) -> list[Spot]:
    """From upstage left to downstage right."""
    return [(x, round(0.62 * x, 3)) for x, _ in line(count, apart=apart)]


def vee(count: int, apart: float = _APART) -> list[Spot]:
    """With its point towards the audience."""
    return [(x, round(-0.8 * abs(x), 3)) for x, _ in line(count, apart=apart)]


def flanks(count: int, z: float) -> list[Spot]:
    """Two rows that leave the middle clear."""
    return [(round(x + copysign(0.9, x), 3), z) for x, _ in line(count, apart=1.0)]


def wedge(count: int) -> list[Spot]:
    """One at its point, and two zigzags behind, in which each is seen through a gap."""
    arms = ((1 + n // 2, 1 if n % 2 else -1) for n in range(count - 1))
    behind = [(round(side * (0.25 + 0.58 * n), 3), -1.9 * (n % 2)) for n, side in arms]
    return [(0, 0.7), *behind]


def ring(count: int) -> list[Spot]:
    """Round an oval, at even steps across it, so that nobody stands behind anybody."""
    spots = line(count, apart=0.72)
    half = max(spots[-1][0], 0.1) * 1.02
    return [
        (x, round((-1) ** n * 1.3 * sqrt(1 - (x / half) ** 2), 3)) for n, (x, _) in enumerate(spots)
    ]


def lanes(across: Sequence[float]) -> list[Spot | None]:
    """For each x, a spot at a depth where it is clear of the others; None if there is none."""
    spots: list[Spot | None] = []
    for x in across:
        taken = [spot for spot in spots if spot]
        free = (
            (round(x, 3), z)
            for z in _LANES
            if all(z != depth or abs(x - other) > 0.85 for other, depth in taken)
        )
        spots.append(next(free, None))
    return spots
