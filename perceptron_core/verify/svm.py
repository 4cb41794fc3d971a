"""Check that an SVM is optimal, by the Karush-Kuhn-Tucker conditions."""

import math

from perceptron_core.trace.events import MARGIN_SLACK, Margin, Support
from perceptron_core.verify.cursor import Cursor, Wrong, require, require_fields
from perceptron_core.verify.perceptrons import Learned
from perceptron_core.verify.premises import Premises
from perceptron_core.verify.tally import Tally


def check_multipliers(cursor: Cursor, given: Premises, tally: Tally) -> Learned:
    """Each lies between 0 and the cost, and the two classes' sums are equal."""
    weights: dict[int, float] = {}
    first, previous = cursor.line + 1, -1
    while not weights or cursor.next_is(Support):
        support = cursor.take(Support)
        require(previous < support.example < given.train, "it is not the next training example")
        require(support.weight > 0, "a multiplier must be above 0")
        weights[support.example], previous = support.weight, support.example
        tally.add(support.example, given.labels[support.example] * support.weight)
    margin = cursor.take(Margin, cost=given.start.cost)
    balance = math.fsum(given.labels[example] * weight for example, weight in weights.items())
    if abs(balance) > 1e-9 * sum(weights.values()):
        place = f"lines {first} to {cursor.line - 1}"
        raise Wrong(f"the two classes' multipliers on {place} differ by {abs(balance):.6g}", first)
    require(max(weights.values()) <= margin.cost, "a multiplier exceeds the cost")
    inside = sum(weight == margin.cost for weight in weights.values())
    require_fields(margin, on_margin=len(weights) - inside, inside=inside)
    tally.shift(margin.bias)
    return Learned(
        weights=weights, pairs=math.comb(given.train + 1, 2), cost=margin.cost, bias=margin.bias
    )


def check_margin(margin: float, multiplier: float, cost: float) -> None:
    """`margin` is a training example's score times its label."""
    if multiplier < cost:
        require(
            margin >= 1 - MARGIN_SLACK, "it is inside the margin, yet its multiplier could grow"
        )
    if multiplier > 0:
        require(margin <= 1 + MARGIN_SLACK, "it is beyond the margin, yet it is a support")
