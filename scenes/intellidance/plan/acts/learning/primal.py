"""Under the linear kernel the weight vector can be written out: the signed sum of the marked."""

from intellidance.plan.numbers import add_up, written
from intellidance.plan.pieces.bench import LIGHT, MACHINE, Bench
from intellidance.plan.pieces.lettering import fitted
from intellidance.plan.pieces.threads import caption, pill, staggered
from intellidance.plan.props import CLASS_INKS, Stroke, Text
from intellidance.plan.show import Show
from intellidance.plan.timeline import Notes, Term
from perceptron_core.examples import Vector
from perceptron_core.trace.events import Primal

_BARS, _AXIS, _TALLEST = 6, 255, 70


def primal(show: Show) -> None:
    story, bench = show.story, Bench(show)
    weights = story.trace.all(Primal)[0].weights.entries()
    features = sorted(weights, key=lambda index: -abs(weights[index]))[:_BARS]
    if not features:
        return
    show.strike("chart", "line", "sides", "formula")
    show.idea("learning.primal_idea")
    show.wear_marks()
    bench.fill()
    show.gesture(show.machine, "present", 0, 1.5)

    # Each marked dancer's signed features; the rest over the machine; the weights at the end.
    columns = [_share(show, example, features) for example in bench.row]
    whole = [weights[index] for index in features]
    others = len(story.trace.weights) - len(bench.row)
    shown = add_up([c[0] for c in columns], [1] * len(columns), whole[0], complete=not others)
    pills = [
        pill(written(value, True), bench.seat_x(example), CLASS_INKS[story.label(example)])
        for example, value in zip(bench.row, shown.values, strict=True)
    ]
    if others or shown.rest:
        columns.append([w - sum(column[i] for column in columns) for i, w in enumerate(whole)])
        pills.append(pill(written(shown.rest, True), bench.x(MACHINE), "muted"))
        rest = show.script.text("film.others" if others else "film.rounding", others=others)
        show.put("chart", fitted(caption(rest, pills[-1]), 250), 2)
    columns.append(whole)
    pills.append(pill("= " + written(shown.total, True), bench.x(LIGHT) + 90, "shared"))
    top = max(abs(value) for column in columns for value in column) or 1
    for order, (column, label) in enumerate(zip(columns, staggered(pills), strict=True)):
        at = 1.5 + 0.4 * order
        show.put("chart", label, at)
        for index, value in enumerate(column):
            x = label.at[0] + 17 * (index - (len(column) - 1) / 2)
            ends = (x, _AXIS), (x, _AXIS - _TALLEST * value / top + 0.01)
            show.put("chart", Stroke(ends, 11, ink=label.ink, opacity=0.5 if index else 1), at)
    show.put("chart", Text("w", (label.at[0] + 110, _AXIS), 56, formula=True, ink="shared"), at)
    feature = story.feature(features[0])
    note = show.script.text("learning.primal_note", feature=feature)
    show.put("chart", fitted(caption(note, label), 420), at)
    show.say("learning.primal")
    terms = tuple(Term(None, label.text, at) for label in pills[:-1])
    show.notes = Notes(terms=terms, total=written(shown.total, True), total_at=at)
    show.cut("learning.summing", at + 3, None, feature=feature)
    show.notes = Notes()


def _share(show: Show, example: int, features: list[int]) -> list[float]:
    item = show.story.items[example]
    assert isinstance(item, Vector)
    values, weight = item.entries(), show.story.label(example) * show.story.trace.weights[example]
    return [weight * values.get(index, 0.0) for index in features]
