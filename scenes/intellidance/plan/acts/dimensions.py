"""Standing on two plain features the classes mix; at their kernel scores they may part."""

import numpy as np

from intellidance.motion.cues import Spot
from intellidance.plan import boxes
from intellidance.plan.excerpts import visible
from intellidance.plan.numbers import number
from intellidance.plan.pieces import lineup
from intellidance.plan.pieces.lettering import class_label, fitted, quoted
from intellidance.plan.pieces.lineup import Lineup
from intellidance.plan.pieces.plane import ACROSS, FAR, NEAR, Plane
from intellidance.plan.props import CLASS_INKS, WIDTH, Patch, Stroke, Text
from intellidance.plan.show import DIM, Show
from intellidance.plan.view import View
from perceptron_core.trace.events import Flat, Measure

VIEW = View(scale=215, floor=790, distance=14, eye=6.5, wall=410)


def dimensions(show: Show) -> None:
    story, cast, end = show.story, show.casting.train, show.story.end
    flat = story.trace.all(Flat)[0]
    plane = Plane(flat, cast)
    facts = {"wrong": flat.wrong, "train": end.train, "correct": end.train_correct}

    # They stand still on the floor's two axes, each on the shape of their true class.
    show.begin("dimensions", VIEW)
    show.kicker()
    show.idea("dimensions.flat_idea")
    show.leave(show.machine)
    axes = [_measure(show, measure) for measure in flat.measures]
    _axes(show, axes, plane)
    for example, spot in plane.spots.items():
        arrival = show.go(show.dancers[example], spot, then="clump")
        show.put("flat", _footprint(spot, story.label(example)), min(arrival, 3))
    for label in CLASS_INKS:
        text = Text(story.classes[label], (1470 + 180 * label, 100), 32, bold=True)
        class_label(show, "flat", label, text, 2, hollow=True)
    show.say("dimensions.ask")
    show.say("dimensions.flat")
    show.cut("dimensions.standing", 4, None, x=axes[0], y=axes[1])

    # The best line, and those whom it leaves on the wrong side.
    show.idea("dimensions.mixed_idea" if flat.wrong else "dimensions.separable_idea")
    for label, ink in CLASS_INKS.items():
        if side := plane.side(label):
            half = tuple(map(VIEW.above, side))
            show.put("flat", Patch((half,), ink=ink, opacity=0.16, layer="floor"), 0.8)
    if edge := [corner for corner in plane.side(1) if corner in plane.side(-1)]:
        line = Stroke(tuple(map(VIEW.above, edge)), 5, drawn=0, layer="floor")
        show.change(show.put("flat", line), "drawn", 1, 0.3, 1)
    if flat.wrong:
        for example in cast:
            stranded = plane.guess(example) != story.label(example)
            show.turn(show.dancers[example], 2, light=1 if stranded else DIM, pool=stranded)
    tally = Text(show.script.text("dimensions.tally", **facts), (WIDTH / 2, 235), 56, bold=True)
    show.put("flat", fitted(tally, 1600), 2)
    outcome = "separable" if not flat.wrong else "best" if flat.best else "found"
    show.say(f"dimensions.{outcome}", 0.5, **facts)
    show.cut("dimensions.dividing", 4, None, **facts)

    # They dance, and move to their scores.
    show.strike("flat")
    show.frame(lineup.VIEW)
    show.idea("dimensions.rich_idea")
    for example in cast:
        show.turn(show.dancers[example], pool=0)
    scores = Lineup(show, cast)
    at = scores.gather()
    scores.plot(1.5)
    scores.divide(2.5)
    scores.name_sides(2.5)
    show.say("dimensions.rich")
    wrong = end.train - end.train_correct
    outcome = "parted" if not wrong else "better" if wrong < flat.wrong else "no_better"
    show.say(f"dimensions.{outcome}", at, wrong=wrong, train=end.train)
    show.cut("dimensions.parting", at + 2, None, **facts)


def _measure(show: Show, measure: Measure) -> str:
    if isinstance(measure.key, int):
        return show.story.feature(measure.key)
    return show.script.text(f"dimensions.{measure.of}", key=quoted(visible(measure.key or "")))


def _axes(show: Show, axes: list[str], plane: Plane) -> None:
    far, corner, right = map(VIEW.above, ((-ACROSS, FAR - 2), (-ACROSS, NEAR), (ACROSS, NEAR)))
    show.put("flat", Stroke((far, corner, right), 3, ink="muted", layer="floor"), 1.5)
    across = Text(f"{axes[0]} →", (WIDTH / 2, corner[1] + 40), 32, ink="muted")
    back = Text(f"↑ {axes[1]}", (far[0], far[1] - 85), 32, ink="muted")
    for value, x in plane.ticks(0).items():
        if x:
            tick = Text(number(value), (VIEW.above((x, NEAR))[0], across.at[1]), 28, ink="muted")
            show.put("flat", tick, 1.5)
    for value, z in plane.ticks(1).items():
        x, y = VIEW.above((-ACROSS, z))
        tick = Text(number(value), (boxes.LEFT, y), 28, "left", ink="muted")
        show.put("flat", tick, 1.5)
        if (start := boxes.box(tick).right + 12) < x:
            show.put("flat", Stroke(((start, y), (x, y)), 2, ink="faint", layer="floor"), 1.5)
    show.put("flat", fitted(across, 760), 1.5)
    show.put("flat", fitted(back, 680), 1.5)


def _footprint(spot: Spot, label: int) -> Stroke:
    sides, radius = (24, 0.16) if label > 0 else (4, 0.21)
    angles = np.linspace(0, 2 * np.pi, sides + 1)
    ring = ((spot[0] + radius * np.cos(t), spot[1] + radius * np.sin(t)) for t in angles)
    return Stroke(tuple(map(VIEW.above, ring)), 5, ink=CLASS_INKS[label], layer="floor")
