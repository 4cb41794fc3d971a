"""The threads of training become a web, and the web becomes the Gram matrix."""

from itertools import combinations_with_replacement
from math import sqrt

from msgspec.structs import replace

from intellidance.plan.pieces.lettering import fitted
from intellidance.plan.pieces.threads import thread
from intellidance.plan.props import WIDTH, Patch, Point, Stroke, Text
from intellidance.plan.show import DIM, Show
from intellidance.plan.view import View

VIEW = View(scale=228, floor=900, distance=9, wall=740)
_HEADS, _TOP, _ACROSS, _DOWN = 650, 212, 46, 33


def cost(show: Show) -> None:
    story, cast, end = show.story, show.casting.train, show.story.end
    show.begin("cost", VIEW)
    show.kicker()
    show.idea("cost.web_idea")
    show.wear_marks()
    show.leave(show.machine)

    # A line of dancers, and a thread for each pair that training compared.
    spacing = min(230, 1500 // (len(cast) - 1))
    xs = [WIDTH / 2 + spacing * (i - (len(cast) - 1) / 2) for i in range(len(cast))]
    for index, (example, x) in enumerate(zip(cast, xs, strict=True)):
        arrival = show.go(show.dancers[example], VIEW.spot(x, 0.1 * (index % 2)))
        show.turn(show.dancers[example], 0, light=1)
        show.put("numbers", Text(str(index + 1), (x, 948), 28, ink="muted"), min(arrival, 3))
    cells = list(combinations_with_replacement(range(len(cast)), 2))
    met = [(i, j) for i, j in cells if story.met(cast[i], cast[j])]
    threads = {}
    for order, (i, j) in enumerate(met):
        arc = thread((xs[i], _HEADS), (xs[j], _HEADS), 2, "shared", 50 + 0.3 * (xs[j] - xs[i]))
        x, y = _cell(len(cast), i, j)
        dot = (x, y), (x, y), (x + 0.1, y), (x + 0.1, y)
        at = 2.5 + 2.5 * order / len(met)
        threads[i, j] = show.put("web", replace(arc, target=dot, opacity=0.6), at)
        show.change(threads[i, j], "drawn", 1, at + 0.3, 0.6)
    show.say("cost.ask")
    show.say("cost.web" if met else "cost.no_web")
    show.cut("cost.weaving", 6, None, pairs=len(met))

    # Each thread curls up into its cell, the larger the more alike.
    show.idea("cost.gram_idea")
    values = {(i, j): story.trace.value(cast[i], cast[j]) for i, j in met}
    top = max(map(abs, values.values()), default=0) or 1
    for index in range(len(cast)):
        x, y = _cell(len(cast), index, index)
        for place in ((x + 10, y - 34), (_cell(len(cast), -1, 0)[0] - 8, y)):
            show.put("gram", Text(str(index + 1), place, 28, ink="muted"), 1.5)
    for i, j in cells:
        size = 7 + 22 * sqrt(max(values.get((i, j), 0), 0) / top)
        if (i, j) in threads:
            at = 0.2 + 0.08 * j
            show.change(threads[i, j], "morph", 1, at, 1.3)
            show.change(threads[i, j], "width", size, at + 1.1, 0.5)
            show.change(threads[i, j], "opacity", 1, at + 1.1, 0.5)
        x, y = _cell(len(cast), i, j)
        width, ink = (size, "shared") if (i, j) in threads else (6, "faint")
        show.put("gram", Stroke(((x, y), (x + 0.1, y)), width, ink=ink), 2.6)
    show.strike("web", at=3.2)
    possible = end.train * (end.train + 1) // 2
    facts = {"train": end.train, "pairs": end.pairs, "possible": possible}
    _note(show, (345, 370), "cost.legend", 2.5)
    _one_cell(show, values, 2.5)
    show.say("cost.gram")
    _note(show, (1570, 290), "cost.count", show.say("cost.run", **facts), **facts)
    show.cut("cost.tabling", 6, None, **facts)

    # How it grows.
    show.idea("cost.growth_idea")
    more = 10 * end.train
    facts = {"train": more, "possible": more * (more + 1) // 2}
    _note(show, (1570, 450), "cost.more", show.say("cost.limit") + 1, **facts)
    show.strike("cell", "legend")
    _hundredfold(show, 1.5)
    for index, who in enumerate(show.dancers[example] for example in cast):
        # A canon: each in turn, with their own first steps.
        show.gesture(who, "wait")
        show.turn(who, light=1, pool=0)
        show.gesture(who, "wait", show.dance(who, 0.3 * index) + 2.5)
    show.cut("cost.growing", 4, None, **facts)


def _one_cell(show: Show, values: dict[tuple[int, int], float], at: float) -> None:
    """Ring the dot of a pair that the class has seen, while the two dance."""
    cast = show.casting.train
    pairs = ((cast.index(a), cast.index(b)) for a, b in show.seen if a in cast and b in cast)
    # Neighbours have no room to dance at once.
    if not (cell := next(((i, j) for i, j in pairs if (i, j) in values and j > i + 1), None)):
        return
    x, y = _cell(len(cast), *cell)
    corners = (x - 21, y - 17), (x + 21, y - 17), (x + 21, y + 17), (x - 21, y + 17)
    show.put("cell", Stroke((*corners, corners[0]), 3), at)
    i, j = cell
    words = show.script.text("cost.cell", a=i + 1, b=j + 1, value=show.seen[cast[i], cast[j]])
    show.put("cell", fitted(Text(words, (345, 265), 32, bold=True, pill=True), 490), at)
    for index, example in enumerate(cast):
        who = show.dancers[example]
        show.turn(who, at, light=1 if index in cell else DIM, pool=index in cell)
        if index in cell:
            show.dance(who, at, who.onward())


def _hundredfold(show: Show, at: float) -> None:
    """This run's table as a corner of the one for ten times the examples."""
    x, y = 190, 225
    for side, opacity, delay in ((34, 1.0, -1), (340, 0.3, 0)):
        table = (x, y), (x + side, y + side), (x, y + side)
        show.put("more", Patch((table,), ink="shared", opacity=opacity), at + delay)
    label = Text(show.script.text("cost.this_run"), (x + 50, y + 5), 28, "left", ink="muted")
    show.put("more", fitted(label, 300), at - 1)


def _cell(size: int, column: int, row: int) -> Point:
    return WIDTH / 2 + _ACROSS * (column - (size - 1) / 2), _TOP + _DOWN * row


def _note(show: Show, place: Point, key: str, at: float, /, **facts: int) -> None:
    large = Text(show.script.text(key, **facts), place, 42, bold=True)
    words = show.script.text(f"{key}_note", **facts)
    for text in (large, Text(words, (place[0], place[1] + 50), 30, ink="muted")):
        show.put(key.removeprefix("cost."), fitted(text, 490), at)
