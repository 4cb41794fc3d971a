"""Under the linear kernel the weight vector can be written out: the signed sum of the marked."""

from intellidance.plan.numbers import add_up, written
from intellidance.plan.pieces.bench import MACHINE, PILLS, VIEW, Bench, staggered
from intellidance.plan.pieces.lettering import fitted
from intellidance.plan.props import CLASS_INKS, Stroke, Text
from intellidance.plan.show import Show
from perceptron_core.examples import Vector
from perceptron_core.trace.events import Primal

_BARS, _AXIS, _TALLEST = 6, 270, 60


def primal(show: Show) -> None:
    story, bench = show.story, Bench(show)
    weights = story.trace.all(Primal)[0].weights.entries()
    features = sorted(weights, key=lambda index: -abs(weights[index]))[:_BARS]
    if not features:
        return
    show.strike("chart", "line", "sides", "formula")
    show.frame(VIEW)
    show.idea("learning.primal_idea")
    show.wear_marks()
    bench.fill()
    show.keep_only([show.machine, *(show.dancers[example] for example in bench.row)])
    show.gesture(show.machine, "present", show.go(show.machine, MACHINE), 1.5)

    # Each marked dancer's signed features; the rest over the machine; the weights at the end.
    columns = [_share(show, example, features) for example in bench.row]
    whole = [weights[index] for index in features]
    others = len(story.trace.weights) - len(bench.row)
    shown = add_up([c[0] for c in columns], [1] * len(columns), whole[0], complete=not others)
    places = [(bench.seat_x(e), CLASS_INKS[story.label(e)]) for e in bench.row]
    texts = [written(value, True) for value in shown.values]
    if others or shown.rest:
        columns.append([w - sum(column[i] for column in columns) for i, w in enumerate(whole)])
        places.append((1125, "muted"))
        texts.append(written(shown.rest, True))
        rest = show.script.text("film.others" if others else "film.rounding", others=others)
        show.put("chart", fitted(Text(rest, (1125, PILLS + 44), 28, ink="muted"), 260), 2)
    columns, places = [*columns, whole], [*places, (1480, "shared")]
    texts.append("= " + written(shown.total, True))
    top = max(abs(value) for column in columns for value in column) or 1
    pills = [
        Text(text, (x, PILLS), 30, bold=True, pill=True, ink=ink)
        for text, (x, ink) in zip(texts, places, strict=True)
    ]
    for order, (column, pill) in enumerate(zip(columns, staggered(pills), strict=True)):
        at = 1.5 + 0.4 * order
        show.put("chart", pill, at)
        for index, value in enumerate(column):
            x = pill.at[0] + 17 * (index - (len(column) - 1) / 2)
            ends = (x, _AXIS), (x, _AXIS - _TALLEST * value / top + 0.01)
            show.put("chart", Stroke(ends, 11, ink=pill.ink, opacity=0.5 if index else 1), at)
    show.put("chart", Text("w", (1590, _AXIS), 56, formula=True, ink="shared"), at)
    feature = story.feature(features[0])
    note = show.script.text("learning.primal_note", feature=feature)
    show.put("chart", fitted(Text(note, (1480, PILLS + 48), 28, ink="muted"), 420), at)
    show.say("learning.primal")
    show.cut("learning.summing", at + 3, None, feature=feature)


def _share(show: Show, example: int, features: list[int]) -> list[float]:
    item = show.story.items[example]
    assert isinstance(item, Vector)
    values, weight = item.entries(), show.story.label(example) * show.story.trace.weights[example]
    return [weight * values.get(index, 0.0) for index in features]
