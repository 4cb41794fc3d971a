"""Vectors: a feature is a gesture sized by its value, and a term is gestures done together."""

from math import isclose, prod

from intellidance.plan.acts.fragments.duet import PIECES, Duet, Piece, Side, weight
from intellidance.plan.acts.fragments.tokens import tokens
from intellidance.plan.numbers import number, parsed, places_for, rounded, written
from intellidance.plan.pieces.lettering import quoted
from intellidance.plan.pieces.naming import part_name
from perceptron_core.examples import Vector
from perceptron_core.explanation import Part


def terms(duet: Duet, parts: list[Part]) -> list[Part]:
    show, (a, b) = duet.show, duet.items
    if not (isinstance(a, Vector) and isinstance(b, Vector)):
        return tokens(duet, parts)  # a bag of words: its features are tokens

    # A product of different features, with those features alone; else the heaviest features.
    products = [part for part in parts if 1 < len(set(part.in_a)) < PIECES]
    singles = {part.in_a[0]: part for part in parts if part.size == 1}
    agreeing = {index for index, part in singles.items() if part.weight > 0}
    focus = max(products or parts, key=lambda p: (-p.size, agreeing >= set(p.in_a), weight(p)))
    heaviest = sorted(singles, key=lambda index: -abs(singles[index].weight))
    together = focus.size > 1 and (duet.depth > 0 or not singles)
    features = list(dict.fromkeys((*focus.in_a, *heaviest)))
    features = features[: min(max(len(set(focus.in_a)), 2), PIECES - 1) if together else 3]
    seen = [singles.get(index) for index in features] + [focus] * together

    def side(vector: Vector, example: int) -> Side:
        values = [vector.entries().get(index, 0.0) for index in features]
        pieces = [
            Piece(show.story.feature(i), (show.vocabulary.feature(i, value),), number(value))
            for i, value in zip(features, values, strict=True)
        ]
        if together:
            step = show.vocabulary.term(focus.in_a, vector)
            factors = " × ".join(number(vector.entries()[index]) for index in focus.in_a)
            pieces.append(Piece(part_name(show.story, focus), (step,), factors))
        return Side(show.name(example), pieces)

    show.idea("fragments.features_idea")
    duet.split((side(a, duet.examples[0]), side(b, duet.examples[1])), 0.5)
    if duet.depth:
        show.say("fragments.features")
    at = show.say("fragments.agree", 2.5)
    for index, part in enumerate(seen[: len(features)]):
        if part:
            _weigh(duet, index, part, at + 0.6 * index)
    for whose in (0, 1) if together else ():
        duet.dim(whose, len(features), 1.5)
    if first := next(filter(None, seen[: len(features)]), None):
        _multiply(duet, first, (a, b), at)
    show.sound("shared", at)
    show.cut("fragments.gesturing", at + 3, None, features=len(features))

    if together:
        facts = {"piece": quoted(part_name(show.story, focus)), "weight": number(weight(focus))}
        show.idea("fragments.terms_idea")
        _weigh(duet, len(features), focus, 0.5)
        _multiply(duet, focus, (a, b), 0.5)
        show.say("fragments.together", **facts)
        show.cut("fragments.combining", 4, None, **facts)
    return list(filter(None, seen))


def _weigh(duet: Duet, index: int, part: Part, at: float) -> None:
    """Gold where the two agree in sign; a weight below 0 pulls the value down."""
    agree = part.weight > 0
    for side in (0, 1):
        if agree:
            duet.light(side, index, at)
        duet.tag(side, index, number(weight(part), True), "shared" if agree else "wrong", at + 0.3)


def _multiply(duet: Duet, part: Part, vectors: tuple[Vector, Vector], at: float) -> None:
    """A term's weight worked out: one dancer's values, the other's, and the kernel's factor."""
    show = duet.show
    values = [[vector.entries()[index] for index in part.in_a] for vector in vectors]
    working = " × ".join(f"({' × '.join(map(_finely, side))})" for side in values)
    product = prod(values[0]) * prod(values[1])
    if product and not isclose(factor := weight(part) / product, 1):
        working += " × " + show.script.text(
            "fragments.factor", factor=number(float(f"{factor:.9g}"))
        )
    result = number(weight(part))
    unrounded = all(parsed(_finely(value)) == value for side in values for value in side)
    exact = unrounded and parsed(result) == weight(part)
    duet.work(f"{part_name(show.story, part)}: {working} {'=' if exact else '≈'} {result}", at)


def _finely(value: float) -> str:
    """With a place more than usual, so that a product can be checked."""
    places = places_for([value])
    return written(rounded(value, places + (value != round(value, places))))
