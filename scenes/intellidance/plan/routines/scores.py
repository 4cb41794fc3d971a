"""Dancers go to their own scores, on either side of a line of light."""

from collections.abc import Sequence

from intellidance.explain.run import Run
from intellidance.plan.components.floor.scoreline import ScoreLine
from intellidance.plan.routines.marks import marked
from intellidance.plan.staging import formations
from intellidance.plan.staging.performer import Performer
from intellidance.plan.staging.stage import Stage

_DANCERS = 8


def line_up(
    stage: Stage, run: Run, examples: Sequence[int]
) -> tuple[ScoreLine, dict[int, Performer]]:
    """As many of them as have room there."""
    names = {1: stage.text("film.above"), -1: stage.text("film.below")}
    line = stage.show(ScoreLine(run, examples, names), "world")
    across = {e: x for e in examples if (x := line.across(e)) is not None}
    lanes = zip(across, formations.lanes(list(across.values())), strict=True)
    spots = dict([(example, spot) for example, spot in lanes if spot][:_DANCERS])
    dancers = marked(stage, run, spots)
    stage.camera.frame(line.reach, "high")
    stage.company.keep_only(*dancers)
    stage.company.form(dancers, spots.values(), ("leap", "chasse", "turns"), canon=2)
    for dancer in dancers:
        dancer.dance()
    return line, dict(zip(spots, dancers, strict=True))
