"""Kernels that are power series in x·z. Their implicit features are products of plain ones."""

import math
from abc import abstractmethod
from collections import Counter
from decimal import Decimal
from itertools import combinations_with_replacement, islice, product

import numpy as np

from perceptron_core.examples import Item, Tokens
from perceptron_core.explanation import MOST_COLUMNS, Column
from perceptron_core.kernels.items import Floats, places, tokens_of
from perceptron_core.kernels.kernel import Kernel
from perceptron_core.kernels.parts import (
    MOST_PARTS,
    Candidate,
    Key,
    Piece,
    Place,
    keep_with_prefixes,
)
from perceptron_core.kernels.shared.columns import keep_columns
from perceptron_core.kernels.shared.wide import ONE
from perceptron_core.kernels.vector.space import Aligned, aligned

Term = tuple[int, ...]  # the features multiplied: ascending, with repeats


class SeriesKernel(Kernel):
    """k(x, z) = envelope(x) envelope(z) times the sum over d of coefficient(d) (x·z)^d."""

    @abstractmethod
    def coefficients(self) -> dict[int, Decimal]:
        """The coefficient of each degree that an explanation shows."""

    def envelope(self, x: Floats) -> Decimal:
        return ONE

    def parts(self, a: Item, b: Item, limit: int) -> list[Piece]:
        pair, coefficients = aligned(a, b), self.coefficients()
        x, z = pair.x, pair.z
        shared = _largest(np.log(np.abs(x)) + np.log(np.abs(z)), MOST_PARTS)
        products = {at: Decimal(x[at]) * Decimal(z[at]) for at in shared}
        envelope = self.envelope(x) * self.envelope(z)
        candidates: dict[Key, Candidate] = {
            term: Candidate(degree, envelope * coefficients[degree] * weight, term[:-1] or None)
            for degree, terms in enumerate(_heavy_terms(products, max(coefficients)))
            if degree in coefficients
            for term, weight in terms.items()
        }

        def place(term: Term) -> Place:
            if pair.space.numeric:
                features = tuple(pair.features[list(term)].tolist())
                return "term", (), features, features
            words = _words(pair, term)
            in_a, in_b = (places(s, map(tokens_of(s, self.name).index, words)) for s in (a, b))
            return "tokens" if len(term) == 1 else "term", words, in_a, in_b

        return keep_with_prefixes(candidates, limit, place)

    def table(self, a: Item, b: Item) -> list[Column]:
        pair, coefficients = aligned(a, b), self.coefficients()
        sides = [(side, self.envelope(side)) for side in (pair.x, pair.z)]
        columns = []
        for term in _table_terms(pair, sorted(coefficients.keys() - {0})[:2]):
            repeats = math.prod(map(math.factorial, Counter(term).values()))
            root = (coefficients[len(term)] * (math.factorial(len(term)) // repeats)).sqrt()
            in_a, in_b = (
                float(math.prod((Decimal(side[at]) for at in term), start=root * envelope))
                for side, envelope in sides
            )
            named = tuple(pair.features[list(term)].tolist()) if pair.space.numeric else ()
            columns.append(Column(() if named else _words(pair, term), in_a, in_b, named))
        return keep_columns(columns)


def _table_terms(pair: Aligned, degrees: list[int]) -> list[Term]:
    """Products of the largest shared features and of each side's own: enough to fill a table."""
    x, z = pair.x, pair.z
    log_x, log_z = np.log(np.abs(x)), np.log(np.abs(z))
    count = 3 if len(degrees) > 1 else MOST_COLUMNS  # three features make nine terms
    shared = _largest(log_x + log_z, count)
    terms: list[Term] = []
    for own in np.where(z, -np.inf, log_x), np.where(x, -np.inf, log_z):
        features = _largest(own, count)
        for group, degree in product((shared, features, shared + features), degrees):
            terms += islice(combinations_with_replacement(sorted(group), degree), MOST_COLUMNS)
    return list(dict.fromkeys(terms))


def _largest(logs: Floats, count: int) -> list[int]:
    present = np.flatnonzero(np.isfinite(logs))
    return [int(at) for at in present[np.argsort(-logs[present], kind="stable")[:count]]]


def _words(pair: Aligned, term: Term) -> Tokens:
    return tuple(str(pair.space.words.keys[pair.features[at]]) for at in term)


def _heavy_terms(products: dict[int, Decimal], degree: int) -> list[dict[Term, Decimal]]:
    """For each d up to `degree`, heavy terms of (the sum of the products)^d, by beam search."""
    levels: list[dict[Term, Decimal]] = [{(): ONE}]
    for size in range(1, degree + 1):
        factors = list(products.items())[: MOST_PARTS if size == 1 else 8]
        grown = {
            tuple(sorted((*term, at))): weight * product * size / (term.count(at) + 1)
            for term, weight in list(levels[-1].items())[: 12 if size < MOST_PARTS else 1]
            for at, product in factors
        }
        levels.append(dict(sorted(grown.items(), key=lambda entry: -abs(entry[1]))[:MOST_PARTS]))
    return levels
