"""The support vector machine: no steps, but the widest margin and those who hold it up."""

from intellidance.plan.numbers import number
from intellidance.plan.pieces import lineup
from intellidance.plan.pieces.lineup import Lineup
from intellidance.plan.props import CLASS_INKS, Stroke, Text
from intellidance.plan.show import DIM, Show
from perceptron_core.trace.events import Margin


def margin(show: Show) -> None:
    story, cast = show.story, show.casting.train
    found = story.trace.all(Margin)[0]
    facts = {"supports": story.end.marked, "on": found.on_margin, "inside": found.inside}

    # Everyone is placed at once.
    show.frame(lineup.VIEW)
    show.idea("learning.widest")
    show.leave(show.machine)
    line = Lineup(show, cast, least=1.4)
    line.gather()
    line.divide(2)
    line.name_sides(2.5)
    show.say("learning.at_once", train=story.end.train)
    at = show.say("learning.margin")
    for label, ink in CLASS_INKS.items():
        x = line.x(label)
        edge = Stroke(((x, lineup.AXIS + 30), (x, 955)), 3, drawn=0, ink=ink, layer="floor")
        show.change(show.put("line", edge, at), "drawn", 1, at + 0.3, 1)
        if abs(x - line.x(0)) > 30:
            show.put("line", Text(number(label, True), (x, lineup.AXIS), 32, ink=ink), at)
    show.cut("learning.spreading", 6)

    # Only those on or inside the margin are kept.
    show.idea("learning.supports_idea")
    show.wear_marks(at=1)
    show.sound("round", 1)
    for example in cast:
        who, weight = show.dancers[example], story.trace.weights.get(example, 0)
        if not weight:
            show.gesture(who, "wait")
            show.turn(who, light=DIM)
        elif weight < found.cost:
            show.turn(who, 1, pool=1)
    show.say("learning.supports", **facts)
    if found.inside:
        show.say("learning.inside", **facts)
    show.cut("learning.supporting", 4, None, **facts)
    for example in cast:
        show.turn(show.dancers[example], pool=0)
