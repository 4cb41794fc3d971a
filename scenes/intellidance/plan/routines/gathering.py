"""The company gathers behind the machine, while there is something to read above them."""

from collections.abc import Iterable, Sequence

from intellidance.motion.cues import Spot, Step
from intellidance.plan.staging import formations
from intellidance.plan.staging.company import around
from intellidance.plan.staging.performer import Performer
from intellidance.plan.staging.reach import bodies, hands
from intellidance.plan.staging.shots import Angle
from intellidance.plan.staging.stage import Stage


def in_a_vee(
    stage: Stage,
    dancers: Sequence[Performer],
    apart: float,
    angle: Angle = "low",
    steps: Iterable[Step] = (),
) -> list[Spot]:
    """The machine takes the point, and the others dance slowly. The shot has room for `steps`."""
    company = around(stage.machine, dancers)
    spots = formations.vee(len(company), apart)
    stage.camera.frame([*bodies(spots, steps), *hands(spots)], angle)
    stage.company.keep_only(*company)
    stage.company.form(company, spots)
    for dancer in dancers:
        dancer.adagio()
    return spots
