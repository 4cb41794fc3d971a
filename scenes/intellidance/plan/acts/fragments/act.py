"""The heart of the film: where one kernel value came from."""

from collections.abc import Callable

from intellidance.plan import boxes
from intellidance.plan.acts.fragments.duet import CLOSE, WIDE, Duet
from intellidance.plan.acts.fragments.nodes import nodes
from intellidance.plan.acts.fragments.table import table
from intellidance.plan.acts.fragments.terms import terms
from intellidance.plan.acts.fragments.tokens import tokens
from intellidance.plan.acts.fragments.total import total
from intellidance.plan.numbers import number
from intellidance.plan.pieces.threads import thread
from intellidance.plan.props import WIDTH, Text
from intellidance.plan.show import Show
from perceptron_core.explanation import Part

# Each form stages some of a duet's parts, and returns those that the class has now seen.
FORMS: dict[str, Callable[[Duet, list[Part]], list[Part]]] = {
    "nodes": nodes,
    "tokens": tokens,
    "term": terms,
}


def fragments(show: Show) -> None:
    show.begin("fragments", CLOSE)
    show.kicker()
    show.wear_marks()
    programme = show.programme
    pairs = sorted(show.casting.pairs, key=lambda pair: (pair != show.pair, pair not in show.seen))
    for index, (a, b) in enumerate(pairs[: programme["duet"]]):
        duet = Duet(show, a, b, programme["fragments.levels"] + programme["fragments.working"])
        value = show.seen.get((a, b)) or number(duet.explanation.value)
        _recall(duet, value, again=index > 0)
        summed = _take_apart(duet, value)
        if summed:
            _glow_together(duet)
        if index == 0 and programme["fragments.table"] and duet.explanation.table:
            table(duet, summed)
        show.strike("value", "table")
        for who in duet.dancers:
            show.turn(who, pool=0, gold=0)


def _recall(duet: Duet, value: str, again: bool) -> None:
    """The two dance whole, joined by the thread that the class has seen."""
    show, (a, b) = duet.show, duet.examples
    show.frame(CLOSE)
    show.keep_only(duet.dancers)
    show.idea("fragments.recall_idea", value=value)
    at = min(duet.enter(), 2.5)
    left, right = [CLOSE.above(who.spot, 1.3) for who in duet.dancers if who.spot]
    show.change(
        show.put("thread", thread(left, right, 7, "shared", 130), at - 1), "drawn", 1, at - 0.7, 1
    )
    pill = Text(f"K = {value}", (WIDTH / 2, 287), 44, bold=True, pill=True, ink="shared")
    placed = show.put("value", pill, at - 0.3)
    if again:
        show.say("fragments.another", value=value)
    elif duet.depth:
        show.say("fragments.ask")
        show.say("fragments.recall", value=value)
    else:
        show.say("fragments.brief", value=value)
    show.cut("fragments.meeting", at + 1.5, None, a=show.name(a), b=show.name(b), value=value)

    # The value waits in the corner until the pieces have been added up.
    show.strike("thread")
    show.change(placed, "dx", boxes.RIGHT - boxes.box(pill).right, 0, 0.8)
    show.change(placed, "dy", 100 - pill.at[1], 0, 0.8)


def _take_apart(duet: Duet, value: str) -> str:
    show = duet.show
    parts = [part for part in duet.explanation.parts if part.size]
    seen: list[Part] = []
    if parts:
        show.frame(WIDE, 1.2)
        heaviest = max(parts, key=lambda part: abs(part.weight))
        seen = FORMS[heaviest.form](duet, [p for p in parts if p.source == heaviest.source])
    if duet.explanation.parts:
        return total(duet, seen, value)
    show.say("fragments.closed" if duet.explanation.value else "fragments.nothing")
    show.cut("fragments.staying_whole", 4)
    return ""


def _glow_together(duet: Duet) -> None:
    """Through the dance that now ends, each glows in the steps that the other has too."""
    show = duet.show
    for who, other in (duet.dancers, duet.dancers[::-1]):
        show.gesture(who, "wait")
        for index, since, until in who.last_steps() if who.phrase else ():
            if who.phrase[index] in other.phrase and not set(who.phrase) <= set(other.phrase):
                show.turn(who, since - show.now, 0.25, gold=1)
                show.turn(who, until - show.now - 0.1, 0.25, gold=0)
