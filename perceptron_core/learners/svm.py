"""The soft-margin support vector machine: scikit-learn's solver on our Gram matrix."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from perceptron_core.errors import InputError
from perceptron_core.examples import Label
from perceptron_core.kernels.items import Floats
from perceptron_core.learners.scores import Rows, Scores
from perceptron_core.trace.events import MARGIN_SLACK

MOST_EXAMPLES = 8000  # their Gram matrix takes 512 MB
_MOST_ITERATIONS = 5_000_000


@dataclass(frozen=True)
class Model:
    """score(x) = bias + the sum over the supports of weight * K(support, x)."""

    weights: dict[int, float]  # by training example, with the sign of its label
    bias: float

    def scores(self, rows: Rows, count: int) -> Floats:
        scores = Scores(count)
        scores.add(self.bias)
        for support, weight in self.weights.items():
            scores.add(weight * rows(support))
        return scores.all()


def check(labels: Sequence[Label]) -> None:
    """Refuse what the SVM cannot learn from, before any kernel value is computed."""
    if len(labels) > MOST_EXAMPLES:
        raise InputError(
            f"the SVM compares every pair, so it takes at most {MOST_EXAMPLES:,} training "
            f"examples, and there are {len(labels):,}: use the averaged perceptron"
        )
    if len(set(labels)) < 2:
        raise InputError("the SVM needs training examples of both classes")


def solve(gram: Floats, labels: Sequence[Label], cost: float) -> Model:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import SVC

    solver = SVC(kernel="precomputed", C=cost, tol=1e-6, cache_size=100, max_iter=_MOST_ITERATIONS)
    if gram.max() < float(np.finfo(np.float32).max):
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            solver.fit(gram, labels)
        weights = np.zeros(len(labels))
        weights[solver.support_] = solver.dual_coef_[0]
        model = Model(
            {int(x): weights.item(x) for x in np.flatnonzero(weights)}, solver.intercept_.item()
        )
        if _is_optimal(np.multiply(labels, gram @ weights + model.bias), np.abs(weights), cost):
            return model
    raise InputError(
        "the SVM's solver cannot reach the optimum with kernel values of this size: "
        "scale the features (--scale standard), wrap the kernel in normalized(...), or lower --cost"
    )


def _is_optimal(margins: Floats, multipliers: Floats, cost: float) -> bool:
    """The solver keeps kernel values to seven digits, so it can stop short without knowing."""
    return bool(
        (margins[multipliers < cost] > 1 - MARGIN_SLACK / 2).all()
        and (margins[multipliers > 0] < 1 + MARGIN_SLACK / 2).all()
    )
