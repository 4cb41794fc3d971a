"""Scores, tallies and workings: each term is the trace's, and what is written adds up."""

import re
from math import exp, prod

from intellidance.timeline.events import Dismissed, Term, Total
from intellidance.timeline.screen import CLASS_INKS, Stroke
from intellidance.timeline.world import Thread
from tests.support.truth.examples import reads_as
from tests.support.truth.figures.cards import owners
from tests.support.truth.figures.reading import reader
from tests.support.truth.numbers import (
    NUMBER,
    UNSIGNED,
    calculate,
    is_number,
    read,
    rounds_to,
    total,
)
from tests.support.truth.sights import nearest, rows


@reader()
def score(at, sight):
    totals = at.events(Total)
    if not (totals and totals[0].at + 0.45 < sight.time < at.events(Dismissed)[0].at + 0.2):
        return
    turn, terms, shown = at.turn, at.events(Term), totals[0].text
    assert rounds_to(turn.score, shown), f"{shown} for a score of {turn.score}"
    assert (read(shown) > 0, read(shown) < 0) == (turn.score > 0, turn.score < 0), shown
    assert total(term.text for term in terms) == read(shown), f"{[t.text for t in terms]} = {shown}"
    assert f"= {shown}" in [each.text for each in sight.texts]
    left = [each for each in sight.texts if each.is_number]
    for term in terms:
        own = [each for each in left if each.text == term.text]
        assert own, f"the term {term.text} is not on screen"
        if term.example is not None:
            own = [each for each in own if _stands_by(at, sight, each, term.example)]
            assert own, f"the term {term.text} does not stand by its example"
            yield from _pull(at, sight, own[0], term.example)
        left.remove(own[0])
        yield own[0]
    if turn.pulling > len(at.staged):
        others = len(turn.marks) - len(at.staged)
        assert terms[-1].example is None and f"{others:,}" in terms[-1].caption


def _stands_by(at, sight, text, example):
    if not sight.cards:
        return at.example(example).is_at(_point_beside(sight, text).text)
    above = (card for card in sight.cards if card.box.left < text.x < card.box.right)
    return any(example in owners(at, card) for card in above)


def _point_beside(sight, text):
    points = (each for each in sight.texts if each.text.startswith("(") and not each.node.pin)
    return min(points, key=lambda each: abs(each.y - text.y))


def _pull(at, sight, text, example):
    weight, value = at.turn.weight(example), at.turn.pair(example).value
    assert rounds_to(weight * value, text.text), f"{text.text} for {weight} × {value}"
    assert text.node.ink == CLASS_INKS[1 if weight * value > 0 else -1]
    ids = {each.figure.id for each in sight.dancers if each.example == example}
    if example != at.turn.example:
        assert all(t.ink == text.node.ink for t in sight.nodes(Thread) if ids & set(t.ends))
    if not sight.cards:
        yield _point_beside(sight, text)
        return
    card = next(card for card in sight.cards if card.box.left < text.x < card.box.right)
    under = [each for each in sight.texts if card.box.left < each.x < card.box.right]
    under = [each for each in under if -40 < each.y - text.y < 100]
    weights = {each.text: each.facts["weight"] for each in at.wordings("film.weight")}
    for factor in (each for each in under if each.text.startswith("× ")):
        times = next((weights[each.text] for each in under if each.text in weights), None)
        assert times, f"no whole weight stands over {factor.text}"
        assert rounds_to(abs(weight), times) and rounds_to(value, factor.text[2:]), factor.text
        product = calculate(f"{times} {factor.text}") * (1 if weight > 0 else -1)
        assert rounds_to(product, text.text), f"{times} {factor.text} is not {text.text}"
        yield factor


@reader()
def newcomers_point(at, sight):
    for tag in (each for each in sight.pinned if each.node.pin.figure and each.text[0] == "("):
        assert at.example(at.turn.example).is_at(tag.text), tag.text
        ids = [
            each.id
            for each in sight.picture.figures
            if at.film.wearers.get(each.costume) == at.turn.example
        ]
        assert tag.node.pin.figure in ids
        yield tag


def _scales(pair):
    """A tally may be of shares of the value, of the base kernel's own weights, or of columns."""
    yield pair.value, lambda name: [part.weight for part in pair.parts(name)]
    yield pair.raw, lambda name: [part.raw or part.weight for part in pair.parts(name)]
    if pair.a.is_row:
        field = "factor" if pair.kernel == "rbf" else "product"
        whole = pair.value if pair.kernel == "rbf" else pair.dot
        yield whole, lambda name: [getattr(c, field) for c in [pair.column(name)] if c]


@reader()
def tally(at, sight):
    """It hangs from a glowing line between two cards."""
    for (left, y), (right, _) in (s.points for s in sight.nodes(Stroke) if s.style == "glowing"):
        own = [
            t
            for t in sight.texts
            if left <= t.box.left and t.box.right <= right + 1 and t.y > y - 20
        ]
        listed = [row for row in rows(own) if len(row) == 2]
        so_far = next((each for each in own if abs(each.y - y) < 20), None)
        if not so_far:
            return
        amounts = [amount.text.removeprefix("× ") for _, amount in listed]
        multiplies = at.pair.kernel == "rbf" and at.pair.a.is_row
        if multiplies and (so_far.text == "1" or any("× " in a.text for _, a in listed)):
            assert rounds_to(prod(map(read, amounts)), so_far.text), f"{amounts} to {so_far.text}"
        else:
            assert total(amounts) == read(so_far.text), f"{amounts} do not make {so_far.text}"
        rest = at.words("film.rest", "film.rounding")
        named = [
            (n.text, a)
            for (n, _), a in zip(listed, amounts, strict=True)
            if not any(reads_as(n.text, each) for each in rest)
        ]
        wholes = [
            whole
            for whole, weights in _scales(at.pair)
            if all(any(rounds_to(weight, a) for weight in weights(name)) for name, a in named)
        ]
        assert wholes, f"the trace has other weights than {named}"
        if sight is at.end and at.action in _CLOSING:
            assert any(rounds_to(whole, so_far.text) for whole in wholes), so_far.text
        if listed and listed[-1][0].text in at.words("film.rounding") - at.words("film.rest"):
            unit = 10.0 ** read(amounts[-1]).as_tuple().exponent
            assert abs(read(amounts[-1])) <= len(amounts) * unit, f"{amounts[-1]} is no rounding"
        yield from (so_far, *(each for row in listed for each in row))


_CLOSING = "likeness.adding", "fragments.summing", "testing.inquiring", "compare.bowing"


@reader("fragments.recalling")
def recalled(at, sight):
    for value in (each for each in sight.texts if each.is_number):
        assert rounds_to(at.pair.value, value.text), value.text
        yield value


@reader()
def workings(at, sight):
    """Such as `17 ÷ √(20 × 21) = 0.83`."""
    for seen in sight.texts:
        *steps, result = seen.text.removeprefix("= ").split(" = ")
        if not (steps and is_number(result) and re.search(r"\d", steps[-1])):
            continue
        if (value := calculate(steps[-1])) is None:
            continue
        pair, operands = at.pair, re.findall(UNSIGNED, steps[-1])
        assert rounds_to(value, result), f"{seen.text}, but a calculator gives {value}"
        cells = [cell.value for cell in pair.table.cells] if pair.table else []
        if "  ×  " in seen.text:
            assert _is_rescaling(pair, steps[-1], result), seen.text
            yield seen
            continue
        if steps[-1].startswith("exp(") and " ÷ " in steps[-1]:
            assert _is_distance(pair, *operands, result), seen.text
            yield seen
            continue
        assert any(rounds_to(x, result) for x in (pair.share.value, pair.raw, *cells)), seen.text
        norm, selves = pair.share.norm or 1, (pair.share.self_a, pair.share.self_b)
        known = [0, 1, pair.raw, pair.dot, pair.squared_distance, norm, 1 / norm, *cells, *selves]
        known += [pair.base.multiple, *pair.parameters.values()]
        for operand in operands:
            numbers = (abs(x) for x in known if isinstance(x, int | float))
            assert any(rounds_to(x, operand) for x in numbers), f"{operand} in {seen.text}"
        yield seen


def _is_distance(pair, *shown):
    """Gamma, the difference in one column and its spread, and the factor that they give."""
    gamma = pair.parameters["gamma"]
    for column in (each for each in pair.trace.start.columns if each.kind == "number"):
        x, z = (row.entries.get(column.features[0], 0) for row in (pair.a, pair.b))
        true = gamma, column.scale * abs(x - z), column.scale, exp(-gamma * (x - z) ** 2)
        if all(map(rounds_to, true, shown)):
            return True
    return False


def _is_rescaling(pair, working, result):
    """Two cells of one column, each less its average and over its spread."""
    a, mean, scale, b, *again = re.findall(NUMBER, working.replace(" − ", " less "))
    for column in (each for each in pair.trace.start.columns if each.kind == "number"):
        x, z = (row.entries.get(column.features[0], 0) for row in (pair.a, pair.b))
        true = (
            column.mean + column.scale * x,
            column.mean,
            column.scale,
            column.mean + column.scale * z,
        )
        if all(map(rounds_to, (*true, x * z), (a, mean, scale, b, result))):
            return again == [mean, scale]
    return False


@reader("fragments.listing")
def fragments_of_a_node(at, sight):
    terms = sorted((each for each in sight.texts if each.is_number), key=lambda each: each.x)
    for result in (each for each in sight.texts if each.text.startswith("= ")):
        assert total(term.text for term in terms) == read(result.text[2:]), result.text
        assert result.text[2:] == at.beat.wordings[-1].facts["value"]
        alone, *singles = terms[:3]
        assert read(alone.text) == 1
        names = {each.text: each.facts["piece"] for each in at.wordings("fragments.with")}
        for term in singles:
            child = names[nearest(term, [each for each in sight.texts if each.text in names]).text]
            weights = (at.pair.decay * (p.raw or p.weight) for p in at.pair.parts(child))
            assert any(rounds_to(weight, term.text) for weight in weights), term.text
        yield from (result, *terms)


@reader("formula.writing_sum formula.writing_dot formula.writing_kernel")
def signed_weights(at, sight):
    wearing = {each.figure.id: each.example for each in sight.dancers}
    for term in (each for each in sight.pinned if each.node.pin.figure in wearing):
        if term.text == "x":  # the newcomer is no term of the sum
            assert wearing[term.node.pin.figure] not in at.trace.weights
            continue
        found = re.match(r"([+-]) ([\d.,]*) ?[xK]", term.text)
        assert found, f"{term.text!r} has no plain weight"
        example = wearing[term.node.pin.figure]
        assert (found[1] == "+") == (at.run.labels[example] > 0), term.text
        assert rounds_to(at.trace.weights[example], found[2] or "1.0"), term.text
        yield term
