"""What was learned: the small implicit features that weigh most for each class."""

import math
from collections.abc import Iterator, Sequence
from heapq import nlargest
from typing import Any

import numpy as np
from msgspec.structs import replace

from perceptron_core.facts.outcome import Outcome
from perceptron_core.formula import Formula
from perceptron_core.kernels.shared.listing import Listing
from perceptron_core.kernels.shared.wide import Number, wide_range
from perceptron_core.trace.events import (
    CANCELLED,
    HEAVIEST,
    MOST_SELF_VALUE,
    SINGLES,
    Heaviest,
)


def heaviest(run: Outcome) -> list[Heaviest]:
    """For each base kernel whose features are coordinates of the weight vector."""
    marked = [run.items[example] for example in run.linear_weights]
    if not marked:
        return []
    found = []
    with wide_range(), np.errstate(all="ignore"):
        bases = run.kernel.bases, _unmultiplied(run.start.formula), _self_values(run)
        for source, (base, alone, (own, squares)) in enumerate(zip(*bases, strict=True)):
            if not (alone and all(map(_is_in_range, [*squares, *own]))):
                continue
            if listing := base.listing(marked):
                weights = zip(run.linear_weights.values(), squares, strict=True)
                scaled = [weight * math.sqrt(square) for weight, square in weights]
                found.append(_weighed(run, source, listing, scaled))
    return found


def _self_values(run: Outcome) -> Iterator[tuple[Sequence[Number], Sequence[Number]]]:
    """For each base: the marked examples' raw self-values, and the factors that scale those.

    The base's features of an example are scaled by the square root of its factor.
    """
    marked = list(run.linear_weights)
    if coordinates := run.gram.coordinates:
        for block in coordinates.blocks:
            yield block.own[marked].tolist(), (block.scales[marked] ** 2).tolist()
        return
    factors, selves = [], []
    for item in map(run.items.__getitem__, marked):
        factors.append(run.kernel.weigh(item, item)[1])
        selves.append([base.weigh(item, item)[0] for base in run.kernel.bases])
    yield from zip(zip(*selves, strict=True), zip(*factors, strict=True), strict=True)


def _unmultiplied(formula: Formula) -> Iterator[bool]:
    """For each base, whether no other kernel multiplies it. A product's features are pairs."""
    if not formula.operands:
        yield True
    for operand in formula.operands:
        alone = formula.name != "product" or len(formula.operands) == 1
        yield from (alone and inner for inner in _unmultiplied(operand))


def _is_in_range(number: Number) -> bool:
    return not number or 1 / MOST_SELF_VALUE <= number <= MOST_SELF_VALUE


def _weighed(run: Outcome, source: int, listing: Listing, factors: list[float]) -> Heaviest:
    sums = listing.weights(factors)
    weights = {key: total for key, (total, size) in sums.items() if abs(total) > CANCELLED * size}
    singles = {key for key in weights if listing.form == "term" and listing.named(key).size == 1}

    def side(sign: int) -> list[Any]:
        pulls = {key: sign * weight for key, weight in weights.items() if sign * weight > 0}
        top = nlargest(HEAVIEST, pulls, pulls.__getitem__)
        plain = nlargest(SINGLES, filter(singles.__contains__, pulls), pulls.__getitem__)
        return list(dict.fromkeys(top + plain))

    positive, negative = side(1), side(-1)
    keys = positive + negative
    held = np.array([listing.holders(keys, item) for item in run.items[: run.train]], bool)
    is_positive = np.array(run.labels[: run.train]) > 0
    positives, negatives = (held[rows].sum(axis=0).tolist() for rows in (is_positive, ~is_positive))
    shown = held[run.shown(range(run.train))].sum(axis=0)
    features = {
        key: replace(
            listing.named(key),
            weight=weights[key],
            positives=positives[at],
            negatives=negatives[at],
            withheld=bool(run.excluded) and not shown[at],
        )
        for at, key in enumerate(keys)
    }
    constants = [listing.constant(item) for item in listing.items]
    terms = [f * value for f, value in zip(factors, constants, strict=True) if value is not None]
    square = _squared_length(run)
    return Heaviest(
        source=source,
        form=listing.form,
        sizes=(listing.sizes[0], listing.sizes[-1]),
        searched=len(sums),
        positive=tuple(features[key] for key in positive),
        negative=tuple(features[key] for key in negative),
        share=math.fsum(weights[key] ** 2 for key in keys) / square if square else None,
        constant=math.fsum(terms) if terms else None,
        averaged=run.start.learner == "voted",
    )


def _squared_length(run: Outcome) -> float | None:
    """w·w is the weighted sum of the supports' own scores, so it needs no kernel value."""
    terms = [w * (run.linear_score(x) - run.bias) for x, w in run.linear_weights.items()]
    square = math.fsum(terms)
    return square if square > CANCELLED * math.fsum(map(abs, terms)) else None
