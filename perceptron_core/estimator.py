"""The kernel perceptron as a scikit-learn classifier."""

from collections.abc import Sequence
from typing import Any, Literal, Self

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from scipy.sparse import issparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length, check_is_fitted, validate_data

from perceptron_core.choice.choosing import fixed_kernel
from perceptron_core.errors import InputError
from perceptron_core.examples import Label, Vector, kind_of
from perceptron_core.kernels import Kernel
from perceptron_core.kernels.items import Floats, as_items
from perceptron_core.learners import models, perceptron
from perceptron_core.learners.gram import Gram
from perceptron_core.learners.options import Learning, Order, Ties
from perceptron_core.trace.events import Mark, Predict
from perceptron_core.trees import Tree


class KernelPerceptron(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """The learner of the films. `X` is an array, or a list of strings, token lists or trees.

    `kernel` is a kernel or its spec, by default the usual one for the kind of data. The others
    are those of `Learning`. Of more than two classes, each is learned against the rest.

    >>> model = KernelPerceptron("ngram(length=2)").fit(["abab", "cdcd"], ["ab", "cd"])
    >>> model.predict(["dcd"]).tolist()
    ['cd']
    """

    def __init__(
        self,
        kernel: Kernel | str | None = None,
        *,
        learner: Literal["perceptron", "voted", "averaged"] = "perceptron",
        epochs: int = Learning.epochs,
        order: Order = Learning.order,
        seed: int = Learning.seed,
        ties: Ties = Learning.ties,
    ) -> None:
        self.kernel, self.learner, self.epochs = kernel, learner, epochs
        self.order, self.seed, self.ties = order, seed, ties

    def fit(self, X: Any, y: Any) -> Self:
        learning = Learning(
            learner=self.learner,
            epochs=self.epochs,
            order=self.order,
            seed=int(self.seed),
            ties=self.ties,
        )
        if learning.learner == "svm":
            raise InputError("for an SVM, give the kernel to sklearn.svm.SVC")
        y = validate_data(self, y=y)
        check_classification_targets(y)
        examples = self._examples(X, reset=True)
        check_consistent_length(examples, y)
        self.classes_ = np.unique(y)
        if len(self.classes_) < 2:
            raise InputError("there is one class only, and learning needs two")
        self.kernel_ = fixed_kernel(self.kernel, kind_of(examples[0]))

        items = as_items(examples, self.kernel_.reading)
        gram = Gram(self.kernel_, items)
        positives = self.classes_[1:] if len(self.classes_) == 2 else self.classes_
        runs = [_train(y == positive, gram, learning) for positive in positives]
        weights = [models.weights(self.learner, *run) for run in runs]
        self.support_ = np.array(sorted(set().union(*weights)), int)
        self.dual_coef_ = np.array([[w.get(x, 0.0) for x in self.support_] for w in weights])
        ranks = {int(x): rank for rank, x in enumerate(self.support_)}
        self._supports = [items[x] for x in ranks]
        self._runs = [
            ([replace(mark, example=ranks[mark.example]) for mark in marks], steps)
            for marks, steps in runs
        ]
        return self

    def decision_function(self, X: Any) -> Floats:
        """Scores: above 0 for `classes_[1]`, or a column for each of more than two classes."""
        check_is_fitted(self)
        examples = self._examples(X, reset=False)
        gram = Gram(self.kernel_, self._supports, as_items(examples, self.kernel_.reading))
        scores = []
        for marks, steps in self._runs:
            verdicts = gram.verdicts(self.learner)
            for mark in marks:
                verdicts.add(mark)
            scores.append(verdicts.after(steps))
        return scores[0] if len(scores) == 1 else np.column_stack(scores)

    def predict(self, X: Any) -> NDArray[Any]:
        scores = self.decision_function(X)
        chosen = (scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)
        return np.asarray(self.classes_[chosen])

    def _examples(self, X: Any, *, reset: bool) -> Sequence[Any]:
        if isinstance(X, str):
            raise InputError("X should be a list of examples, not one string")
        if not issparse(X):
            rows = np.asarray(X) if hasattr(X, "__array__") else X
            if isinstance(rows, np.ndarray) and rows.shape[1:] == (1,):
                # A table's one column holds the examples themselves, not lists of one token.
                rows = rows[:, 0] if any(map(_is_structured, rows[:, 0])) else rows
            if rows is not None and any(map(_is_structured, rows)):
                return [list(row) if isinstance(row, np.ndarray) else row for row in rows]
        X = validate_data(self, X, reset=reset, accept_sparse="csr", dtype=np.float64)
        return as_items(X, "chars")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags


def _is_structured(example: Any) -> bool:
    """Whether this is something other than a row of numbers."""
    if isinstance(example, list | tuple | np.ndarray) and len(example):
        return isinstance(example[0], str)
    return isinstance(example, str | Tree | Vector)


def _train(
    is_positive: NDArray[np.bool_], gram: Gram, learning: Learning
) -> tuple[list[Mark], int]:
    """The marks that training leaves, and how many steps it took."""
    labels: list[Label] = [1 if positive else -1 for positive in is_positive]
    marks, steps = [], 0
    for event in perceptron.train(labels, gram.weights(len(labels)), learning):
        steps += isinstance(event, Predict)
        if isinstance(event, Mark):
            marks.append(event)
    return marks, steps
