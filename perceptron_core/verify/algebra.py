"""Sums, products, scaling and normalising, applied to the base kernels' values."""

import math
from collections.abc import Sequence
from functools import reduce
from operator import add, mul
from typing import NamedTuple

import numpy as np

from perceptron_core.verify.definitions.base import SpaceSize
from perceptron_core.verify.numbers import Floats, Wide
from perceptron_core.verify.premises import Compared
from perceptron_core.verify.spec import Expression


class Values(NamedTuple):
    """k(a, b), and the self-values that normalising needs."""

    ab: Wide
    aa: Wide
    bb: Wide

    def at(self, place: int) -> "Values":
        return Values(self.ab[place], self.aa[place], self.bb[place])

    def normaliser(self) -> Wide:
        return (self.aa * self.bb).inverse(0.5)


def evaluate(expression: Expression, bases: Sequence[Values]) -> Values:
    if expression.operation == "base":
        return bases[expression.source]
    terms = [evaluate(term, bases) for term in expression.terms]
    if expression.operation == "normalized":
        ab, aa, bb = terms[0]
        return Values(ab * terms[0].normaliser(), aa * aa.inverse(), bb * bb.inverse())
    join, constant = add if expression.operation == "sum" else mul, Wide.of(expression.constant)
    return Values(*(constant * reduce(join, each) for each in zip(*terms, strict=True)))


def multipliers(expression: Expression, bases: Sequence[Values]) -> list[Wide]:
    """For each base kernel, what turns the weight of a part of it into a share of the whole."""
    if expression.operation == "base":
        return [Wide(0.0)]
    terms, found = [evaluate(term, bases) for term in expression.terms], []
    for index, term in enumerate(expression.terms):
        factor = terms[0].normaliser() if expression.operation == "normalized" else Wide(0.0)
        if expression.operation == "product":
            others = (other.ab for other in terms[:index] + terms[index + 1 :])
            factor = reduce(mul, others, Wide.of(expression.constant / len(terms)))
        found += [factor * inner for inner in multipliers(term, bases)]
    return found


def self_factors(expression: Expression, own: Sequence[Floats]) -> list[Floats]:
    """For each base, the log of the factor on its raw self-values. `own` has those values' logs."""
    factors = multipliers(expression, [Values(*[Wide(logs)] * 3) for logs in own])
    return [np.broadcast_to(factor.log, own[0].shape) for factor in factors]


def count(expression: Expression, bases: Sequence[SpaceSize]) -> SpaceSize:
    """The number of implicit features, from the base kernels' numbers."""
    if expression.operation == "base":
        return bases[expression.source]
    terms = [count(term, bases) for term in expression.terms]
    if len(terms) == 1:
        return terms[0]
    numbers = [term.number for term in terms if term.number is not None]
    total = sum(numbers) if expression.operation == "sum" else math.prod(numbers)
    exact = all(term.bound == "exactly" for term in terms)
    finite = len(numbers) == len(terms)
    return SpaceSize("possible", "exactly" if exact else "at least", total if finite else None)


class Gram:
    """The base kernels' values between any example and some chosen ones."""

    def __init__(self, given: Compared, chosen: Sequence[int]) -> None:
        self._given = given
        self._rows = [base.against([given.items[x] for x in chosen]) for base in given.spec.bases]
        self._theirs = [Wide(logs) for logs in np.array([given.own(x) for x in chosen]).T]

    def bases(self, example: int) -> list[Values]:
        item = self._given.items[example]
        sides = zip(self._rows, self._given.own(example), self._theirs, strict=True)
        return [Values(row(item), Wide(own), theirs) for row, own, theirs in sides]

    def row(self, example: int) -> Wide:
        return evaluate(self._given.spec.expression, self.bases(example)).ab
