"""The pieces add back up to the value that the class has seen."""

from decimal import Decimal
from math import floor, log10

from msgspec.structs import replace

from intellidance.plan.acts.fragments.duet import CLOSE, Duet, weight
from intellidance.plan.acts.fragments.ledger import close_ledger, ledger
from intellidance.plan.numbers import (
    add_up,
    divisor,
    number,
    parsed,
    places_for,
    places_of,
    written,
)
from intellidance.plan.pieces.lettering import fitted, row
from intellidance.plan.pieces.naming import part_name
from intellidance.plan.props import WIDTH, Text
from perceptron_core.explanation import Part

_TERMS, _RESULT = 5, 340


def total(duet: Duet, seen: list[Part], value: str) -> str:
    """Returns the sum before normalising, as shown."""
    show, explanation = duet.show, duet.explanation
    rest = sorted((p for p in explanation.parts if p not in seen), key=lambda p: -abs(p.weight))
    parts = [*seen, *rest][:_TERMS]
    complete = len(parts) == len(explanation.parts) and not explanation.remainder
    norm = explanation.norm if explanation.norm != 1 else None
    whole = explanation.value if explanation.raw is None else explanation.raw
    weights = [weight(part) for part in parts]
    places = None if norm else places_of(value)
    if norm and not complete:  # no piece is to round away to nothing
        coarse = places_for([*weights, whole])
        places = max(coarse, min(1 - floor(log10(min(map(abs, weights)))), coarse + 3))
    shown = add_up(weights, [1] * len(parts), whole, complete, places)

    # The dancers become whole again, under the sum of what they share.
    show.idea("fragments.sum_idea")
    at = duet.gather()
    show.frame(CLOSE, 2.5)
    for who in duet.dancers:
        show.turn(who, at, pool=1)
        show.dance(who, at)
    entries = [(part_name(show.story, p), v) for p, v in zip(parts, shown.values, strict=True)]
    if shown.rest or not complete:
        entries.append((show.script.text("film.rounding" if complete else "film.rest"), shown.rest))
    at = ledger(show, entries, shown.total, 0.6, 0.4)
    facts = {"total": written(shown.total), "value": value}
    detailed = show.programme["fragments.total"] and show.first_time("total")
    show.say("fragments.sum" if detailed else "fragments.sum_brief", **facts)

    # Normalising, and the value comes home.
    pill = Text(f"K = {value}", (0, 0), 44, bold=True, pill=True, ink="shared")
    texts = [pill]
    if norm:
        if detailed:
            show.cut("fragments.adding", at + 1, None, **facts)
            show.idea("fragments.norm_idea")
            at = 0
        by = divisor(shown.total, norm, parsed(value))
        normalised = show.story.start.kernel.startswith("normalized(")
        division = f"{written(shown.total)} ÷ {written(by or Decimal(f'{norm:.3g}'))}"
        pill = replace(pill, text=value)
        texts = [Text(f"{division} {'=' if by else '≈'}", (0, 0), 44, bold=True), pill]
        if detailed:
            at = show.say("fragments.normalise" if normalised else "fragments.scale", **facts) + 1
        if normalised:
            _sizes(duet, at)
    *working, pill = row(texts, (WIDTH / 2, _RESULT))
    for text in working:
        show.put("ledger", text, at)
    at = show.say("fragments.home", at + 0.5, **facts)
    show.put("ledger", pill, at)
    show.sound("shared", at + 0.3)
    show.cut("fragments.arriving", at + 2, None, **facts)
    close_ledger(show)
    return facts["total"]


def _sizes(duet: Duet, at: float) -> None:
    """What each shares with itself, under their feet, and the size that comes of the two."""
    show = duet.show
    raws = [show.story.trace.explain(example, example).raw for example in duet.examples]
    sizes = [number(raw) for raw in raws if raw]
    if len(sizes) == 2:
        note = Text(f"√({sizes[0]} × {sizes[1]})", (WIDTH / 2, _RESULT + 66), 30, ink="muted")
        show.put("ledger", fitted(note, 560), at + 0.6)
        for who, size in zip(duet.dancers, sizes, strict=True):
            assert who.spot
            words = show.script.text("fragments.itself", size=size)
            show.put(
                "ledger", fitted(Text(words, (CLOSE.above(who.spot)[0], 948), 32), 600), at - 0.5
            )
