"""Both halves learn at once, pass by pass, under running counts."""

from intellidance.plan.contrast.halves import Half
from intellidance.plan.pieces.lettering import fitted
from intellidance.plan.props import Text
from intellidance.plan.show import Show

_MOST_PASSES = 6  # shown; those in between are counted in the next
_FIGURES, _CAPTIONS, _STATE = 350, 415, 476


def training(show: Show, halves: list[Half], cast: list[int]) -> None:
    a, b = (half.story for half in halves)
    show.idea("contrast.learning_idea")
    show.kicker(show.script.text("contrast.sample", dancers=len(cast), train=a.end.train))
    show.say("contrast.watch", train=a.end.train)
    last = max(a.end.epochs, b.end.epochs, 1)
    spaced = {round(1 + i * (last - 1) / (_MOST_PASSES - 1)) for i in range(_MOST_PASSES)}
    epochs = sorted(spaced | {a.end.epochs, b.end.epochs} - {0})
    pace = max(1.1, min(2.0, 6 / len(epochs)))
    for index, epoch in enumerate(epochs):
        at = 0.5 + pace * index
        learning = [half for half in halves if epoch <= max(half.story.end.epochs, 1)]
        if sum(_after_pass(show, half, cast, epoch, at) for half in learning):
            show.sound("diamond" if index % 2 else "round", at + 0.3)

    at = 0.5 + pace * (len(epochs) - 1)
    if a.steps and b.steps and a.trace.marks == b.trace.marks:
        show.say("contrast.same_marks", at, mistakes=a.end.mistakes)
    else:
        for half in halves:
            end, side = half.story.end, half.side
            outcome = "supports" if side.is_svm else "settles" if end.converged else "stops"
            facts = {"side": side.name, "mistakes": end.mistakes, "marked": end.marked}
            show.say(f"contrast.{outcome}", at, **facts)
    show.cut("contrast.marking", at + 2, None, a=a.end.marked, b=b.end.marked)
    show.strike(*(group for group in show.scenery.groups() if group.startswith("count")))
    show.kicker()


def _after_pass(show: Show, half: Half, cast: list[int], epoch: int, at: float) -> int:
    """Bring the marks and the counts up to date. Returns how many dancers got a new mark."""
    story, end = half.story, half.story.end
    before, fresh = epoch * end.train + 1, 0
    for example, who in half.dancers.items():
        count = story.marks(example, before)
        if count != who.dials["count"].last:
            since = at + 0.2 + 0.12 * fresh
            fresh += example in cast
            show.turn(who, since, 0.15, pinned=2.2)
            show.turn(who, since + 0.2, 0.5, pinned=1.25)
            show.turn(who, since, 0, count=count)

    if half.side.is_svm:
        counts, state = {"supports": end.marked}, "at_once"
    else:
        mistakes = sum(step < before for step in story.trace.marks)
        counts = {"mistakes": mistakes, "marked": story.marked(before)}
        state = "pass" if epoch < end.epochs else "converged" if end.converged else "stopped"
    for index, (name, count) in enumerate(counts.items()):
        x = half.x + 340 * (index - (len(counts) - 1) / 2)
        figure = Text(f"{count:,}", (x, _FIGURES), 84, bold=True)
        _replace(show, f"count {half.x} {name}", fitted(figure, 320), at)
        if epoch == 1:
            caption = Text(show.script.text(f"contrast.{name}_count"), (x, _CAPTIONS), ink="muted")
            show.put("counted", fitted(caption, 320), at)
    ink = {"converged": "right", "stopped": "wrong"}.get(state, "text")
    words = Text(show.script.text(f"contrast.{state}", epoch=epoch), (half.x, _STATE), ink=ink)
    _replace(show, f"count {half.x}", fitted(words, 740), at)
    return fresh


def _replace(show: Show, group: str, text: Text, at: float) -> None:
    show.strike(group, at=at)
    show.put(group, text, at)
