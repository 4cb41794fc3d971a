"""A kernel on some examples, in whichever form is quicker: coordinates, or rows of values."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from perceptron_core.examples import Item
from perceptron_core.kernels import Kernel
from perceptron_core.kernels.items import Floats
from perceptron_core.kernels.shared.coordinates import Coordinates
from perceptron_core.learners.models import DualVerdicts, PrimalVerdicts, Verdicts
from perceptron_core.learners.options import Learner
from perceptron_core.learners.perceptron import Weights
from perceptron_core.learners.primal import PrimalForm
from perceptron_core.learners.scores import DualForm, Rows, kernel_rows, rows_kept


class Gram:
    """The `items` are those that can be marked. They are also scored, unless `others` are given."""

    def __init__(
        self, kernel: Kernel, items: Sequence[Item], others: Sequence[Item] | None = None
    ) -> None:
        self._kernel, self._items, self._others = kernel, items, others
        self._scored = items if others is None else others

    @cached_property
    def coordinates(self) -> Coordinates | None:
        return self._kernel.coordinates([*self._items, *(self._others or ())])

    @cached_property
    def rows(self) -> Rows:
        return kernel_rows(self._kernel, self._items, self._scored)

    def weights(self, train: int) -> Weights:
        """The all-zeroes weight vector, to be trained on the first `train` items."""
        return PrimalForm(self.coordinates) if self.coordinates else DualForm(self.rows, train)

    def verdicts(self, learner: Learner) -> Verdicts:
        """A vote needs every hypothesis's score of every example, which only rows can give."""
        if learner == "voted" or not self.coordinates:
            return DualVerdicts(learner, self.rows, len(self._scored))
        first = 0 if self._others is None else len(self._items)
        return PrimalVerdicts(learner, self.coordinates, first + np.arange(len(self._scored)))

    def values(self, supports: Sequence[int], examples: Sequence[int], marked: int) -> Floats:
        """A row for each support. Training's cached rows serve, if all `marked` rows fitted."""
        if self.coordinates:
            return self.coordinates.values(np.array(supports, np.intp), np.array(examples, np.intp))
        if supports and marked <= rows_kept(len(self._items)):
            return np.array([self.rows(support)[list(examples)] for support in supports])
        sides = ([self._items[x] for x in side] for side in (examples, supports))
        return self._kernel.gram(*sides).T
