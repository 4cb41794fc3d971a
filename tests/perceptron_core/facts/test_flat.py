"""The flat view."""

from itertools import product

import numpy as np
import pytest

from perceptron_core.trace.events import Flat


@pytest.mark.parametrize("seed", range(8))
def test_the_flat_line_is_the_best_on_a_grid(learned, seed):
    chance = np.random.default_rng(seed)
    grid, labels = chance.integers(0, 4, (12, 2)), chance.choice([1, -1], 12)
    normals = np.array(list(product(range(-7, 8), repeat=2)))
    sides = (normals @ grid.T)[:, None, :] > np.arange(-43, 43)[:, None]
    fewest = (sides != (labels > 0)).sum(axis=2).min()
    [flat] = learned(grid * [0.1, 700] + 0.3, labels, epochs=1).all(Flat)
    assert (flat.wrong, flat.best) == (fewest, True)


def test_the_flat_view_finds_the_columns_that_separate(learned, cloud):
    rows, _ = cloud(60, width=12)
    [flat] = learned(rows, np.sign(rows[:, 4] - rows[:, 9]), epochs=1).all(Flat)
    assert (flat.axes, flat.wrong) == (("feature 5", "feature 10"), 0)
