"""How a kind of figure gets its reader."""

import numpy as np

READERS = []


def reader(actions=""):
    """Register a check of what is in sight, in the beats with these actions, or else in all.

    It takes a `Place` and a `Sight`, asserts what must be so, and yields each text that it has
    checked. A figure that nothing yields is a fault.
    """

    def register(check):
        READERS.append((set(actions.split()), check))
        return check

    return register


def length(bar):
    return float(np.hypot(*np.subtract(*bar.points)))


def beside(sight, row):
    """The bar in a row of texts."""
    return next(bar for bar in sight.bars if abs(bar.points[0][1] - row[0].y) < 20)


def assert_to_scale(lengths, values, slack=1.0):
    """Drawn sizes are the values times one positive number, which is returned."""
    size, value = max(
        zip(lengths, values, strict=True), key=lambda both: abs(both[1]), default=(0, 0)
    )
    scale = size / value if value else 0
    assert scale > 0 or not value, f"{value} is drawn as {size}"
    assert np.allclose(lengths, np.multiply(values, scale), 0.002, slack), f"{lengths} for {values}"
    return scale
