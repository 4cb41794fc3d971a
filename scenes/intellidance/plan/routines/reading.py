"""One dancer spells out their example, step by step, under its card."""

from intellidance.plan.components.cards.card import Card
from intellidance.plan.staging.performer import Performer
from intellidance.plan.staging.stage import Stage

BRISK = 1.25  # the tempo of steps that are being read


def spell_out(stage: Stage, dancer: Performer, card: Card, steps: int) -> None:
    """Each token, or each feature, is picked out on the card while it is danced."""
    places = card.exhibit.excerpt(steps)
    times = dancer.dance_once(card.exhibit.steps(stage.vocabulary, places), tempo=BRISK)
    for place, timed in zip(places, times, strict=False):
        stage.wait_until(timed.start)
        card.light([place], "muted", keep=False)
    stage.wait_for(dancer)
    card.light([], keep=False)
