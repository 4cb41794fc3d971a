"""One audition: the candidates dance, the machine scores them and picks, and is told the truth."""

from intellidance.explain.auditions import Tryout
from intellidance.motion.cues import REACTION_SECONDS
from intellidance.narration.script import Facts
from intellidance.plan.audition import lineup
from intellidance.plan.audition.swaying import swayed
from intellidance.plan.components.labels import Slot
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.events import Told


def audition(stage: Stage, tryout: Tryout, opening: str, slowly: bool = False) -> None:
    """`opening` is said as they come on. `slowly` explains how an earlier mistake counts."""
    with stage.scene():
        if tryout.sway:
            qualities = swayed(stage, tryout, tryout.sway, opening, slowly)
        else:
            qualities = _scored(stage, tryout, opening)
        _judge(stage, tryout, qualities)


def _scored(stage: Stage, tryout: Tryout, opening: str) -> list[Slot]:
    turn, phrased = tryout.audition, tryout.phrased(tryout.ids)
    dancers = lineup.dancers_of(stage, tryout.run, tryout.ids, tryout.step)
    with stage.beat("audition.lining_up", **lineup.announce(stage, tryout)):
        stage.headline("audition.which_idea")
        cards = lineup.cards_for(phrased, (lineup.by_letter(stage, tryout, e) for e in tryout.ids))
        if turn.averaged:
            scores = [lineup.tag(stage, "votes", f"{turn.standing(e).votes:,}") for e in tryout.ids]
        else:
            scores = [lineup.tag(stage, "score", x) for x in tryout.figures("score").values()]
        qualities = lineup.quality_tags(stage, tryout)
        stage.place(lineup.under(cards, scores, qualities))
        lineup.show(cards, phrased)
        lineup.line_up(stage, dancers, cards, lineup.steps_of(stage, phrased))
        stage.say(opening)
        if stage.parts["dancing"]:
            stage.wait_until(lineup.perform(stage, dancers, phrased))
        for dancer in dancers:
            dancer.adagio()
        stage.wait_for(*dancers)
        stage.listen()
        for tag in (*scores, *qualities):
            tag.show()
        stage.wait("glance")
    return qualities


def _judge(stage: Stage, tryout: Tryout, qualities: list[Slot]) -> None:
    turn, machine = tryout.audition, stage.machine
    dancers = {example: stage.dancer(tryout.run.exhibit(example)) for example in tryout.ids}
    facts: Facts = {"pick": tryout.letters[turn.pick], "rival": tryout.letters[turn.rival]}
    chosen = dancers[turn.pick]
    with stage.beat("audition.picking", pick=facts["pick"]):
        stage.headline("audition.pick_idea", pick=facts["pick"])
        stage.say(f"audition.{tryout.grounds}", pick=facts["pick"])
        stage.listen(0.6)
        machine.gesture("point", chosen, REACTION_SECONDS)
        stage.still(after="moment")
        lineup.single_out(stage, dancers.values(), chosen)
        stage.wait_for(*dancers.values())
        stage.wait("instant")
    with stage.beat("audition.telling", pick=facts["pick"]):
        stage.headline(f"audition.{tryout.outcome}_idea", **facts)
        stage.say(f"audition.{tryout.outcome}", **facts)
        for quality in qualities:
            quality.next()
        stage.event(Told, -1 if turn.is_mistake else 1, turn.is_mistake)
        winner = dancers[tryout.winner]
        machine.gesture("delight" if winner is chosen else "wince", chosen, REACTION_SECONDS)
        lineup.single_out(stage, dancers.values(), winner)
        stage.wait_for(*dancers.values())
        stage.wait("moment")
