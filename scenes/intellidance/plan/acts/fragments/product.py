"""Trees: C at a node pair, first fragment by fragment and then as one product."""

from itertools import combinations
from math import isclose, prod

from intellidance.plan.acts.fragments.duet import Duet, weight
from intellidance.plan.acts.fragments.ledger import close_ledger, ledger
from intellidance.plan.numbers import add_up, number, parsed, written
from intellidance.plan.pieces.lettering import quoted
from intellidance.plan.pieces.naming import part_name
from perceptron_core.explanation import Part


def back_up(duet: Duet, focus: Part, children: list[Part | None]) -> None:
    """Shown only where the trace's own numbers bear the product out."""
    show, decay = duet.show, duet.show.story.decay("tree")
    values = [weight(part) if part else 0.0 for part in children]
    if not decay or not isclose(prod(1 + decay * value for value in values), weight(focus)):
        return
    shared = {index: part for index, part in enumerate(children) if part}
    result = number(weight(focus))
    facts = {"piece": quoted(focus.label[0]), "value": result, "decay": f"{decay:g}"}
    show.idea("fragments.product_idea")
    duet.crown(0.5)
    if not show.first_time("product"):
        show.say("fragments.product_again", **facts)
    elif len(shared) in (1, 2):
        _each_fragment(duet, focus, shared, decay, facts)
        show.idea("fragments.short_cut_idea")
        show.say("fragments.short_cut")
    else:
        show.say("fragments.product", **facts)
        if decay < 1 and shared:
            show.say("fragments.decay", **facts)
    exact = isclose(prod(1 + decay * float(parsed(number(v))) for v in values), parsed(result))
    factors = " ".join(f"(1 + {decay:g} × {number(value)})" for value in values)
    duet.work(f"C({focus.label[0]}) = {factors} {'=' if exact else '≈'} {result}", 0.5)
    show.cut("fragments.multiplying", 4, None, **facts)


def _each_fragment(
    duet: Duet, focus: Part, shared: dict[int, Part], decay: float, facts: dict[str, str]
) -> None:
    """The node alone and with each choice of its shared children, who glow in their turn."""
    show, text = duet.show, duet.show.script.text
    choices = [some for size in range(len(shared) + 1) for some in combinations(shared, size)]
    weights = [prod(decay * weight(shared[index]) for index in some) for some in choices]
    shown = add_up(weights, [1] * len(weights), weight(focus), complete=True)
    names = [
        text("fragments.alone", piece=focus.label[0]),
        *(text("fragments.with", piece=part_name(show.story, part)) for part in shared.values()),
        text("fragments.with_both"),
    ]
    entries = list(zip(names, shown.values, strict=False))
    if shown.rest:
        entries.append((text("film.rounding"), shown.rest))
    at, pace = show.say("fragments.product", **facts) + 2, 1.1
    ledger(show, entries, shown.total, at, pace)
    for turn, some in enumerate([*choices, tuple(shared)]):
        duet.glow(some, at + pace * turn + 0.2)
    if decay < 1:
        show.say("fragments.decay", **facts)
    show.cut(
        "fragments.listing",
        at + pace * len(entries) + 1.5,
        None,
        **facts | {"value": written(shown.total)},
    )
    close_ledger(show)
