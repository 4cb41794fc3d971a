"""What a user asks of the learner."""

import math
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from perceptron_core.errors import InputError

Learner: TypeAlias = Literal["perceptron", "voted", "averaged", "svm"]
Order: TypeAlias = Literal["shuffle", "file"]
Ties: TypeAlias = Literal["negative", "mistake"]


def is_auto(kernel: object) -> bool:
    return not kernel or str(kernel).strip().lower() == "auto"


@dataclass(frozen=True, kw_only=True)
class Learning:
    kernel: str | None = "auto"
    """How to compare two examples, such as `normalized(ngram(length=2))`; or `auto`, to choose by
    cross-validation on the training examples."""
    learner: Learner = "perceptron"
    """The learning algorithm."""
    epochs: int = 10
    """The most passes over the training examples. A pass with no mistake is the last."""
    order: Order = "shuffle"
    """Shuffle the examples before each pass, or keep the order of the files."""
    seed: int = 0
    """The seed for shuffling and for holding out test examples."""
    ties: Ties = "negative"
    """A score of 0 is a guess of the negative class, or always a mistake as in scikit-learn."""
    cost: float = 10.0
    """The SVM's C: what an example inside the margin costs."""

    def __post_init__(self) -> None:
        for name, choices in (("learner", Learner), ("order", Order), ("ties", Ties)):
            if (given := getattr(self, name)) not in get_args(choices):
                raise InputError(f"{name} is one of {', '.join(get_args(choices))}, not {given!r}")
        if self.epochs < 1:
            raise InputError(f"epochs must be at least 1, not {self.epochs}")
        if not 0 <= self.seed < 2**32:
            raise InputError(f"seed must be from 0 to {2**32 - 1}, not {self.seed}")
        if not 0 < self.cost < math.inf:
            raise InputError(f"cost must be a number above 0, not {self.cost}")
