"""The heaviest features: their weights, where they occur, and that none heavier is left out."""

import math
from collections.abc import Container, Sequence

import numpy as np

from perceptron_core.trace.events import (
    CANCELLED,
    HEAVIEST,
    MOST_SELF_VALUE,
    SINGLES,
    Feature,
    Heaviest,
    Score,
)
from perceptron_core.verify import algebra
from perceptron_core.verify.cursor import Cursor, require, require_fields
from perceptron_core.verify.definitions.base import Implicit
from perceptron_core.verify.numbers import TINY, TOLERANCE, require_close
from perceptron_core.verify.perceptrons import Learned
from perceptron_core.verify.premises import Premises


def check_heaviest(
    cursor: Cursor, given: Premises, learned: Learned, excluded: Container[int]
) -> None:
    if given.spec.unknown:
        while cursor.next_is(Heaviest):
            cursor.take(Heaviest)
        return
    weights, expression = learned.linear_weights(given), given.spec.expression
    if not weights:
        return
    marked = [given.items[example] for example in weights]
    own = list(np.array([given.own(example) for example in weights]).T)
    squares = algebra.self_factors(expression, own)
    for source, around in enumerate(expression.enclosures()):
        multiplied = any(each.operation == "product" and len(each.terms) > 1 for each in around)
        logs = np.append(own[source], squares[source])
        # Close to the limit, rounding decides whether there is an event, so either is accepted.
        spare = math.log(MOST_SELF_VALUE) - np.abs(logs[logs > -np.inf]).max(initial=0)
        if multiplied or spare < -1 or not given.spec.bases[source].is_listable(marked):
            continue
        if spare > 1 or cursor.next_is(Heaviest, source=source):
            said = cursor.take(Heaviest, source=source, averaged=given.start.learner == "voted")
            roots = zip(weights, np.exp(squares[source] / 2).tolist(), strict=True)
            _check_lists(said, given, {x: weights[x] * root for x, root in roots}, excluded)
            _check_share(said, weights, cursor.all(Score), learned.bias)


def _check_lists(
    said: Heaviest, given: Premises, factors: dict[int, float], excluded: Container[int]
) -> None:
    """`factors` turn each marked example's raw features into its term of the weight vector."""
    definition = given.spec.bases[said.source]
    require_fields(said, form=definition.form)
    sizes, allowed = range(said.sizes[0], said.sizes[1] + 1), definition.listed_sizes()
    require(sizes in (allowed[:1], allowed[:2], allowed), "those sizes are not searched")
    marked = [(given.items[example], factor) for example, factor in factors.items()]
    truths, names = definition.weigh(marked, sizes)
    require_fields(said, searched=len(truths))

    features = said.positive + said.negative
    keys = [Implicit(f.size, f.label, f.term, f.tree, f.place) for f in features]
    require(names.issuperset(keys), "it lists a feature that was not searched")
    keys = [key.identity for key in keys]
    require(len(set(keys)) == len(keys), "it lists a feature twice")
    for feature, key in zip(features, keys, strict=True):
        require_close("a weight", feature.weight, *truths.pop(key))
    left_out = list(truths.values())
    singles = [truth for key, truth in truths.items() if key.size == 1]
    for sign, listed in (1, said.positive), (-1, said.negative):
        stated = [sign * feature.weight for feature in listed]
        in_order = stated == sorted(stated, reverse=True) and min(stated, default=1) > 0
        plain = [feature for feature in listed if feature.size == 1 and said.form == "term"]
        fits = set(listed[HEAVIEST:]) <= set(plain[:SINGLES])
        require(in_order and fits, "a list is too long, or out of order")
        _require_lighter(left_out, sign, listed, HEAVIEST)
        if said.form == "term":
            _require_lighter(singles, sign, plain, SINGLES)

    counts = {1: [0] * len(keys), -1: [0] * len(keys)}
    for item, label in zip(given.items[: given.train], given.labels, strict=False):
        holds = definition.holding(item)
        counts[label] = [count + holds(key) for count, key in zip(counts[label], keys, strict=True)]
    for feature, positives, negatives in zip(features, counts[1], counts[-1], strict=True):
        require_fields(feature, positives=positives, negatives=negatives)
    shown = [item for x, item in enumerate(given.items[: given.train]) if x not in excluded]
    for feature, key in zip(features, keys, strict=True):
        is_hidden = excluded and not any(definition.holding(item)(key) for item in shown)
        require_fields(feature, withheld=bool(is_hidden))

    constants = [(definition.constant(item), factor) for item, factor in marked]
    if terms := [value * factor for value, factor in constants if value is not None]:
        require_close("constant", said.constant, math.fsum(terms), sum(map(abs, terms)))
    else:
        require_fields(said, constant=None)


def _require_lighter(
    left_out: Sequence[tuple[float, float]], sign: int, listed: Sequence[Feature], places: int
) -> None:
    bar = sign * listed[places - 1].weight if len(listed) >= places else 0
    lighter = (sign * weight <= bar + TOLERANCE * size + TINY for weight, size in left_out)
    require(all(lighter), "it leaves out a heavier feature")


def _check_share(
    said: Heaviest, weights: dict[int, float], scores: list[Score], bias: float
) -> None:
    """The weight vector's dot product with itself is its weighted sum of the supports' scores."""
    stated = {x: (scores[x].averaged or 0) if said.averaged else scores[x].score for x in weights}
    terms = [weight * (stated[example] - bias) for example, weight in weights.items()]
    square, size = math.fsum(terms), sum(map(abs, terms))
    if square <= CANCELLED * size / 2:
        require_fields(said, share=None)
    elif said.share is not None or square > 2 * CANCELLED * size:
        share = sum(feature.weight**2 for feature in said.positive + said.negative) / square
        require_close("share", said.share, share, share * max(1, 1e-4 * size / square))
