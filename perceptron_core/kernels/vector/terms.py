"""Kernels that are power series in x·z. Their implicit features are products of plain ones."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from itertools import combinations_with_replacement, islice, product

import numpy as np

from perceptron_core.examples import Item, Tokens
from perceptron_core.explanation import DEGREES, FACTORS, MOST_COLUMNS, MOST_PARTS, Column
from perceptron_core.kernels.items import Floats, Ints, places, tokens_of
from perceptron_core.kernels.kernel import Kernel
from perceptron_core.kernels.parts import (
    Candidate,
    Key,
    Piece,
    Place,
    keep_with_prefixes,
)
from perceptron_core.kernels.shared.columns import keep_columns
from perceptron_core.kernels.shared.wide import ONE
from perceptron_core.kernels.vector.products import Products, orders
from perceptron_core.kernels.vector.space import Aligned, aligned
from perceptron_core.meaning import is_meaningful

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
            term: Candidate(
                degree,
                envelope * coefficients[degree] * weight,
                term[:-1] or None,
                pair.space.numeric or any(map(is_meaningful, _words(pair, term))),
            )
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
            root = (coefficients[len(term)] * orders(term)).sqrt()
            in_a, in_b = (
                float(math.prod((Decimal(side[at]) for at in term), start=root * envelope))
                for side, envelope in sides
            )
            named = tuple(pair.features[list(term)].tolist()) if pair.space.numeric else ()
            columns.append(Column(() if named else _words(pair, term), in_a, in_b, named))
        return keep_columns(columns)

    def listing(self, items: Sequence[Item]) -> Products | None:
        return Products.of(items, self.coefficients(), self.envelope)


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
    """For each d up to `degree`, heavy terms of (the sum of the products)^d.

    Up to `DEGREES` they are the heaviest that the first factors make. After that a beam search.
    """
    levels: list[dict[Term, Decimal]] = [{(): ONE}, {(at,): p for at, p in products.items()}]
    factors = list(products)[:FACTORS]
    logs = np.array([_log(products[at]) for at in factors])
    for size in range(2, degree + 1):
        if size <= DEGREES:
            terms, ways = _multisets(len(factors), size)
            heavy = np.argsort(-logs[terms].sum(axis=1) - np.log(ways), kind="stable")[:MOST_PARTS]
            grown = {
                tuple(sorted(term)): math.prod(
                    map(products.__getitem__, term), start=ONE * ways.item(at)
                )
                for at in heavy.tolist()
                for term in [[factors[rank] for rank in terms[at].tolist()]]
            }
        else:
            grown = {
                tuple(sorted((*term, at))): weight * products[at] * size / (term.count(at) + 1)
                for term, weight in list(levels[-1].items())[: 12 if size < MOST_PARTS else 1]
                for at in factors
            }
            grown |= {(at,) * size: products[at] ** size for at in factors[:1]}
        levels.append(dict(sorted(grown.items(), key=lambda entry: -abs(entry[1]))[:MOST_PARTS]))
    return levels


def _log(number: Decimal) -> float:
    """The logarithm of a number's size, though the number may lie beyond a float's range."""
    power = number.adjusted()
    return math.log(abs(number.scaleb(-power))) + power * math.log(10)


@cache
def _multisets(count: int, size: int) -> tuple[Ints, Ints]:
    """Every choice of `size` out of `count` factors, with repeats, and its number of orders."""
    terms = list(combinations_with_replacement(range(count), size))
    return np.array(terms, np.intp).reshape(-1, size), np.array([*map(orders, terms)], np.intp)
