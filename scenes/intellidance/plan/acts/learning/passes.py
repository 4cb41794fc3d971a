"""A montage of every pass through the data, and how training ended."""

from collections import Counter

from intellidance.plan.pieces.bench import Bench
from intellidance.plan.pieces.lettering import fitted
from intellidance.plan.props import Stroke, Text
from intellidance.plan.show import Show

_BARS, _MIDDLE, _BASE, _TALLEST = 10, 1350, 395, 150


def passes(show: Show, last_step: int) -> None:
    story, end = show.story, show.story.end
    show.kicker(show.script.text("learning.all_passes", epochs=end.epochs))
    show.idea("learning.converged_idea" if end.converged else "learning.stopped_idea")
    bench = Bench(show)
    bench.fill()
    bench.dance()
    show.gesture(show.machine, "present", 0, 1.5)

    # A bar for each pass grows, and the marks catch up with it.
    mistakes = Counter((step - 1) // end.train + 1 for step in story.trace.marks)
    epochs = sorted({round(1 + i * (end.epochs - 1) / (_BARS - 1)) for i in range(_BARS)})
    caption = Text(
        show.script.text("learning.chart"), (_MIDDLE, _BASE - _TALLEST - 105), 32, ink="muted"
    )
    show.put("chart", fitted(caption, 440), 0.5)
    spacing = min(170, 940 // len(epochs))
    for index, epoch in enumerate(epochs):
        at = 1 + 3.5 * index / len(epochs)
        x, count = _MIDDLE + spacing * (index - (len(epochs) - 1) / 2), mistakes[epoch]
        top = _BASE - 15 - _TALLEST * count / max(mistakes.values(), default=1)
        ink = "wrong" if count else "right"
        bar = show.put("chart", Stroke(((x, _BASE - 14), (x, top)), 30, drawn=0, ink=ink), at)
        show.change(bar, "drawn", 1, at + 0.2, 0.4)
        show.put("chart", Text(f"{count:,}", (x, top - 40), 30, bold=True, ink=ink), at + 0.3)
        show.put("chart", Text(f"{epoch:,}", (x, _BASE + 28), 28, ink="muted"), at)
        show.wear_marks(max(last_step, epoch * end.train) + 1, at)

    facts = {"epochs": end.epochs, "mistakes": end.mistakes, "marked": end.marked}
    outcome = "flawless" if not end.mistakes else "converged" if end.converged else "stopped"
    show.say(f"learning.{outcome}", 0.5, train=end.train, **facts)
    if end.conflicts and not end.converged:
        show.say("learning.conflict", conflicts=end.conflicts)
    show.cut("learning.montage", 6, None, **facts)
