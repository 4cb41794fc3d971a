"""A score as the class sees it: a term for each marked dancer on stage, and one for the rest."""

from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from intellidance.plan.numbers import add_up, written
from intellidance.plan.show import Show
from perceptron_core.trace.events import Margin, Predict


class Summand(NamedTuple):
    example: int | None
    value: Decimal
    text: str
    caption: str = ""  # what it is, where no dancer stands under it
    kernel: str = ""  # the kernel value itself, where the text shows it
    tied: bool = True  # by a thread; rounding pulls on nobody


class Scoring(NamedTuple):
    summands: list[Summand]
    total: Decimal


def in_training(show: Show, step: Predict, row: list[int]) -> Scoring:
    counts = {e: show.story.marks(e, step.step) for e in row}
    return _scoring(show, step.example, step.score, counts, show.story.marked(step.step), None)


def in_testing(show: Show, example: int, row: list[int]) -> Scoring:
    trace = show.story.trace
    bias = next((margin.bias for margin in trace.all(Margin)), None)
    weights = {e: trace.weights[e] for e in row}
    return _scoring(show, example, trace.scores[example].score, weights, len(trace.weights), bias)


def _scoring(
    show: Show,
    example: int,
    score: float,
    weights: Mapping[int, float],
    marked: int,
    bias: float | None,
) -> Scoring:
    """Counts of marks are shown as multiples of the kernel value; other weights are folded in."""
    story, others = show.story, marked - len(weights)
    counted = bias is None and all(weight == round(weight) for weight in weights.values())
    values = [story.trace.value(e, example) * (1 if counted else w) for e, w in weights.items()]
    multiples = [story.label(e) * (round(w) if counted else 1) for e, w in weights.items()]
    extra = [] if bias is None else [bias]
    shown = add_up([*values, *extra], multiples + [1] * len(extra), score, complete=not others)
    summands = []
    for e, value, multiple in zip(weights, shown.values, multiples, strict=False):
        sign = "+" if multiple * (value or 1) > 0 else "−"
        text = sign + (f"{abs(multiple)}×" if abs(multiple) > 1 else "") + written(abs(value))
        caption = show.script.text("film.itself") if e == example else ""
        summands.append(
            Summand(e, multiple * value, text, caption, written(value) if counted else "")
        )
    if extra:
        value = shown.values[-1]
        summands.append(Summand(None, value, written(value, True), show.script.text("film.bias")))
    if others or shown.rest:
        caption = show.script.text("film.others" if others else "film.rounding", others=others)
        summands.append(
            Summand(None, shown.rest, written(shown.rest, True), caption, tied=others > 0)
        )
    return Scoring(summands, shown.total)
