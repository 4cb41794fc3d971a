"""The stage in two halves, with the same dancers in unison on both."""

from collections.abc import Sequence

from intellidance.plan.components.arranging import Cell, Table
from intellidance.plan.components.labels import Label, Space
from intellidance.plan.contrast.sides import Sides
from intellidance.plan.routines.marks import wear
from intellidance.plan.staging.company import phrases
from intellidance.plan.staging.performer import Performer
from intellidance.plan.staging.stage import Stage

HALF = 830  # pixels


def halves(*rows: Sequence[Cell]) -> Table:
    """Each row has a cell for either half."""
    return Table([[Space(HALF), Space(HALF)], *rows], across="wide", top=True)


def name_sides(stage: Stage, sides: Sides) -> None:
    stage.show(
        halves([Label(f"{side.name}: {side.described}", "strong", width=HALF) for side in sides])
    )


def dance_both(
    stage: Stage, sides: Sides, examples: Sequence[int], before: int | None = None
) -> list[list[Performer]]:
    """For each side, these examples' dancers, wearing that side's marks."""
    both = [[stage.dancer(sides[1].run.exhibit(e), side.name) for e in examples] for side in sides]
    stage.camera.frame_row(2 * len(examples), "level", phrases(both[0]))
    stage.company.keep_only(*both[0], *both[1])
    for half, (side, dancers) in enumerate(zip(sides, both, strict=True)):
        shares = (
            0.05 + 0.47 * half + 0.43 * (n + 0.5) / len(examples) for n in range(len(examples))
        )
        stage.company.form(dancers, map(stage.camera.across, shares))
        for example, dancer in zip(examples, dancers, strict=True):
            wear(stage, dancer, example, side.run.marks(example, before))
    together = max(dancer.free for dancers in both for dancer in dancers)
    for dancer in (*both[0], *both[1]):
        dancer.free = together
        dancer.dance()
    return both
