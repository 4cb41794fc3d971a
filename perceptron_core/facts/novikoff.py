"""Novikoff's bound on the mistakes of a plain perceptron in the plane."""

from collections.abc import Iterator

import numpy as np

from perceptron_core.kernels.items import Floats
from perceptron_core.trace.events import CANCELLED, Novikoff


def novikoff(signed: Floats) -> Iterator[Novikoff]:
    """The bound at the widest margin, if some direction has every y·x on its positive side."""
    angles = np.sort(np.arctan2(signed[:, 1], signed[:, 0]))
    gaps = np.diff(angles, append=angles[0] + 2 * np.pi)
    widest = int(gaps.argmax())
    # The directions within a right angle of every point. Among them the margin is concave.
    low, high = angles[widest] + 3 * np.pi / 2, angles[widest] + gaps[widest] + np.pi / 2

    def margin(angle: float) -> float:
        return float((signed @ (np.cos(angle), np.sin(angle))).min())

    for _ in range(90):  # a ternary search, to a float's precision
        third = (high - low) / 3
        if margin(low + third) < margin(high - third):
            low += third
        else:
            high -= third
    radius = float(np.hypot(*signed.T).max())
    if (best := margin(low)) > CANCELLED * radius:
        yield Novikoff(radius, best, (float(np.cos(low)), float(np.sin(low))), (radius / best) ** 2)
