"""One audition: the candidates dance, the machine scores them and picks, and is told the truth."""

from intellidance.explain.auditions import Round
from intellidance.motion.cues import REACTION_SECONDS
from intellidance.narration.script import Facts
from intellidance.plan.audition import lineup
from intellidance.plan.audition.swaying import swayed
from intellidance.plan.components.labels import Slot
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.events import Told


def audition(stage: Stage, round: Round, opening: str, slowly: bool = False) -> None:
    """`opening` is said as they come on. `slowly` explains how an earlier mistake counts."""
    with stage.scene():
        if round.sway:
            qualities = swayed(stage, round, round.sway, opening, slowly)
        else:
            qualities = _scored(stage, round, opening)
        _judge(stage, round, qualities)


def _scored(stage: Stage, round: Round, opening: str) -> list[Slot]:
    turn, phrased = round.audition, round.phrased(round.ids)
    dancers = lineup.dancers_of(stage, round.contest, round.ids, round.step)
    with stage.beat("audition.lining_up", **lineup.announce(stage, round)):
        stage.headline("audition.which_idea")
        cards = lineup.cards_for(phrased, (lineup.by_letter(stage, round, e) for e in round.ids))
        if turn.averaged:
            scores = [lineup.tag(stage, "votes", f"{turn.standing(e).votes:,}") for e in round.ids]
        else:
            scores = [lineup.tag(stage, "score", x) for x in round.figures("score").values()]
        qualities = lineup.quality_tags(stage, round)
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


def _judge(stage: Stage, round: Round, qualities: list[Slot]) -> None:
    turn, machine = round.audition, stage.machine
    ids = {example: stage.dancer(round.contest.exhibit(example)) for example in round.ids}
    facts: Facts = {"pick": round.letters[turn.pick], "rival": round.letters[turn.rival]}
    chosen = ids[turn.pick]
    with stage.beat("audition.picking", pick=facts["pick"]):
        stage.headline("audition.pick_idea", pick=facts["pick"])
        stage.say(f"audition.{round.grounds}", pick=facts["pick"])
        stage.listen(0.6)
        machine.gesture("point", chosen, REACTION_SECONDS)
        stage.still(after="moment")
        lineup.single_out(stage, ids.values(), chosen)
        stage.wait_for(*ids.values())
        stage.wait("instant")
    with stage.beat("audition.telling", pick=facts["pick"]):
        stage.headline(f"audition.{round.outcome}_idea", **facts)
        stage.say(f"audition.{round.outcome}", **facts)
        for quality in qualities:
            quality.next()
        stage.event(Told, -1 if turn.is_mistake else 1, turn.is_mistake)
        winner = ids[round.winner]
        machine.gesture("delight" if winner is chosen else "wince", chosen, REACTION_SECONDS)
        lineup.single_out(stage, ids.values(), winner)
        stage.wait_for(*ids.values())
        stage.wait("moment")
