"""An audition's cards, the figures under them, its sums and its result."""

from intellidance.timeline.screen import CLASS_INKS
from intellidance.timeline.world import Thread
from tests.support.truth.examples import reads_as
from tests.support.truth.figures.cards import owners
from tests.support.truth.figures.reading import assert_to_scale, beside, length, reader
from tests.support.truth.numbers import is_number, read, rounds_to, total
from tests.support.truth.sights import rows

_LETTERED = "letter_card first_card picked_card passed_card round_pinned diamond_pinned"
_LINED_UP = "lining_up favouring grading watching picking telling"
_SWAYED = "recalling weighing picking telling"


def _keys(names):
    return " ".join(f"audition.{name}" for name in names.split())


def candidate(at, card):
    """Whom its heading names by a letter, if anybody."""
    wordings = at.wordings(*_keys(_LETTERED).split())
    names = [each.facts["name"] for each in wordings if reads_as(card.heading.text, each.text)]
    return at.round.ids[names[-1]] if names else None


def is_current(at, sight):
    """The last audition's cards take a moment to leave."""
    return sight.time > 0.3


@reader(_keys(f"{_LINED_UP} {_SWAYED} phrasing differing pinning_round pinning_diamond wearing"))
def rivals(at, sight):
    """Each card is of the candidate whom its heading names, who stands under it."""
    for card in sight.cards if is_current(at, sight) else ():
        example = candidate(at, card)
        if example is None:
            example = getattr(at.round.precedent, "round" if card.badge.label > 0 else "diamond")
        assert example in owners(at, card), f"{card.heading.text!r} is over another's words"
        if sight is at.end and sight.cards[1:]:
            (x,) = (x for x, who in at.standing(sight) if who == example)
            assert card.box.left < x < card.box.right, f"{card.heading.text!r} is over another"
        yield card.heading


@reader(_keys(_LINED_UP))
def tags(at, sight):
    kinds = ("quality", "prior", "score", "votes")
    names = {name: kind for kind in kinds for name in at.words(f"audition.{kind}_tag")}
    for card in sight.cards if is_current(at, sight) else ():
        for tag in (each for each in sight.texts if card.box.left < each.x < card.box.right):
            name, _, value = tag.text.rpartition(" ")
            if names.get(name) == "quality" and value == "?":
                yield tag
            elif name in names and is_number(value):
                example = candidate(at, card)
                true = getattr(at.round.event.standing(example), names[name])
                assert rounds_to(true, value), f"{tag.text} for {true}"
                if names[name] == "quality":
                    assert (tag.node.ink == "right") == at.run.is_best(example), tag.text
                yield tag


@reader(_keys(_SWAYED))
def sums(at, sight):
    """A row for the pick and one for its rival, which fill from the left."""
    table = [row for row in rows(sight.texts) if row[0].text in at.round.ids]
    for name, *cells in table if is_current(at, sight) else ():
        example, texts = at.round.ids[name.text], [each.text for each in cells]
        own, weight = at.round.event.standing(example), at.round.precedent.weight
        for cell, shape, sign in zip(cells, ("round", "diamond"), (1, -1), strict=False):
            assert rounds_to(sign * weight * at.round.likeness(shape, example), cell.text), texts
            assert cell.node.ink == CLASS_INKS[sign]
        if equals := next((n for n, text in enumerate(texts) if text[0] == "="), 0):
            assert total(texts[:equals]) == read(texts[equals][2:]), f"{texts} do not add up"
            assert rounds_to(own.score, texts[equals][2:]), f"{texts} for {own.score}"
            assert not own.prior_term or rounds_to(own.prior_term, texts[equals - 1]), texts
            assert all(x == "?" or rounds_to(own.quality, x) for x in texts[equals + 1 :]), texts
        yield from cells


@reader(_keys("weighing writing"))
def threads(at, sight):
    """Each has the colour of the mark that it starts from."""
    for thread in sight.nodes(Thread):
        (start,) = (each for each in sight.picture.figures if each.id == thread.ends[0])
        assert thread.ink == CLASS_INKS[at.run.labels[at.film.wearers[start.costume]]]
    return ()


@reader(_keys("counting"))
def totals(at, sight):
    run, figures = at.run, [each for each in sight.texts if each.is_number]
    true = {"groups": run.train, "passes": run.epochs}
    true |= {"mistakes": len(run.mistakes), "marks": run.marks().total()}
    for name, count in true.items() if is_current(at, sight) and figures else ():
        (under,) = (each for each in sight.texts if each.text in at.words(f"audition.{name}_count"))
        (figure,) = (each for each in figures if abs(each.x - under.x) < 5)
        assert read(figure.text) == count, f"{figure.text} {under.text}"
        yield figure


@reader(_keys("charting"))
def result(at, sight):
    means = {"first": "first", at.run.learner: "chosen", "best": "best"}
    lengths, values = [], []
    for row in rows(sight.texts):
        for key, which in means.items():
            if row[0].text in at.words(f"audition.{key}_row"):
                assert rounds_to(at.run.mean(which), row[1].text), f"{row[1].text} for {which}"
                lengths += [length(beside(sight, row))] if sight.bars else []
                values += [at.run.mean(which)] if sight.bars else []
                yield row[1]
    assert_to_scale(lengths, values)
