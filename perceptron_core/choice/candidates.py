"""The kernels to try on some data, in order of how well they show in a film."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from perceptron_core.errors import InputError
from perceptron_core.examples import Dataset, Item, is_plane
from perceptron_core.kernels import RBF, Identity, Kernel, Linear, Polynomial, parse_kernel
from perceptron_core.kernels.normalized import Normalized

_FEW_LETTERS = 8  # different tokens, as in DNA
_LETTERS = 100  # with more different tokens, they are treated as words
_SPREAD_SAMPLE = 200  # examples from which `rbf`'s gamma is set
_IDENTITY_WEIGHT = 2

# Every candidate has pieces of several tokens, so that two dancers can share a phrase.
# Trees get only the tree kernel. The linear baseline shows what their words alone can do.
_FOR_TREES = "tree(decay=0.4)", "tree(decay=0.1)", "tree(decay=0.7)"
_FOR_WORDS = (
    "ngram(length=2)",
    "subsequence(length=3, decay=0.5)",
    "ngram(length=3)",
    "subsequence(length=3, decay=0.8)",
)
_FOR_LETTERS = (
    "ngram(length=3, min_length=2)",
    "ngram(length=4)",
    "subsequence(length=3, min_length=2, decay=0.7)",
    "subsequence(length=3, decay=0.9)",
    "locality()",
)
# Over a few letters every string has all the short pieces, which would make all values alike.
_FOR_FEW_LETTERS = (
    "ngram(length=5, min_length=4)",
    "ngram(length=4, min_length=3)",
    "subsequence(length=5, min_length=4, decay=0.5)",
    "subsequence(length=3, min_length=2, decay=0.9)",
    "locality()",
)


def candidates(dataset: Dataset, sample: Sequence[Item]) -> list[Kernel]:
    if dataset.kind == "vector":
        return (_for_a_plane if is_plane(dataset) else _for_a_table)(_spread(sample))
    specs = _FOR_TREES if dataset.kind == "tree" else _for_sequences(dataset, sample)
    return [Normalized(parse_kernel(spec)) for spec in specs]


def _for_sequences(dataset: Dataset, sample: Sequence[Item]) -> Sequence[str]:
    alphabet = len({token for item in sample if isinstance(item, tuple) for token in item})
    if alphabet <= _FEW_LETTERS:
        return _FOR_FEW_LETTERS
    are_words = dataset.tokens in ("words", "exact") or alphabet > _LETTERS
    return _FOR_WORDS if are_words else _FOR_LETTERS


def _for_a_plane(spread: float | None) -> list[Kernel]:
    """None has `identity()`, which would lift examples off the surface that is drawn."""
    curves = (Normalized(Polynomial(degree)) for degree in (2, 3))
    return [*_rbfs(spread, 4), *curves, *_rbfs(spread, 1, 16), Polynomial(1)]


def _for_a_table(spread: float | None) -> list[Kernel]:
    """Where classes overlap, the last hypothesis is unreliable unless `identity()` is added."""
    linear, square, cube = (Normalized(Polynomial(degree)) for degree in (1, 2, 3))
    softened = (
        kernel + _IDENTITY_WEIGHT * Identity() for kernel in (square, *_rbfs(spread, 1), linear)
    )
    return [square, cube, *_rbfs(spread, 4), *softened]


def _rbfs(spread: float | None, *gammas: float) -> list[Kernel]:
    """Each gamma is divided by the spread."""
    return [RBF(float(f"{each / spread:.2g}")) for each in gammas] if spread else []


@np.errstate(all="ignore")
def _spread(sample: Sequence[Item]) -> float | None:
    """The median squared distance between different vectors, unless its size is extreme."""
    with suppress(InputError):
        dots = Linear().gram(sample[:_SPREAD_SAMPLE])
        squares = np.add.outer(dots.diagonal(), dots.diagonal())
        distances = (squares - 2 * dots)[squares - 2 * dots > 1e-13 * squares]
        if len(distances) and 1e-100 < (median := float(np.median(distances))) < 1e100:
            return median
    return None
