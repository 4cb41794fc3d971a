"""One dancer spells out their example, step by step, under its card."""

from intellidance.plan.components.base import Component
from intellidance.plan.components.cards.card import Card
from intellidance.plan.staging.performer import Performer
from intellidance.plan.staging.reach import bodies, on_the_floor
from intellidance.plan.staging.stage import Stage

BRISK = 1.25  # the tempo of steps that are being read
_WATCHING = -0.85, -0.9  # where the machine stands to watch a solo


def spell_out(stage: Stage, dancer: Performer, card: Card, steps: int) -> None:
    """Each token, or each feature, is picked out on the card while it is danced."""
    places = card.exhibit.excerpt(steps)
    times = dancer.dance_once(card.exhibit.steps(stage.vocabulary, places), tempo=BRISK)
    for place, timed in zip(places, times, strict=False):
        stage.wait_until(timed.start)
        card.light([place], "muted", keep=False)
        if timed is times[len(times) // 2]:
            stage.wait_until(timed.peak)
            stage.still()
    stage.wait_for(dancer)
    card.light([], keep=False)


def solo(
    stage: Stage, dancer: Performer, beside: Component, side: int = 1, company: bool = False
) -> None:
    """One dancer, as large as the frame allows, on one side; and something to read on the other.

    The machine leaves, unless it is there for `company`.
    """
    stage.place(beside, "left" if side > 0 else "right")
    watching = [_WATCHING] * company
    steps = on_the_floor(dancer.phrase)
    stage.camera.frame([*bodies([(0, 0)], steps, close=True), *bodies(watching)], "low")
    stage.company.keep_only(dancer, *[stage.machine] * company)
    stage.company.form([dancer, stage.machine], [(0, 0), *watching], ("leap", "chasse"))
    dancer.change(1, 1, pool=1)
