"""Every check of a film's truth. Each gives the faults of one beat."""

import re
import traceback
from functools import cache
from itertools import pairwise

from intellidance.narration.script import narration
from intellidance.timeline.events import (
    Asked,
    Compared,
    Guessed,
    Marked,
    Scoring,
    Shown,
    Term,
    Told,
)
from intellidance.timeline.frame import FPS, WIDTH
from intellidance.timeline.screen import CLASS_INKS
from tests.support.films import key_of
from tests.support.truth import auditions, figures, oracles  # noqa: F401  (they register)
from tests.support.truth.examples import bare, feature_name, reads_as
from tests.support.truth.figures.cards import owners
from tests.support.truth.figures.reading import READERS
from tests.support.truth.figures.tables import on_the_floor
from tests.support.truth.lines import ORACLES, facts_of, untruths
from tests.support.truth.places import AuditionPlace, places

_OUTCOME = {"guess", "truth", "total"}
_CUT_FIGURE = re.compile(r"(?=.*\d)[\d\s.,+−×÷√=()λ⁻⁰¹²³⁴⁵⁶⁷⁸⁹]*…")


def attempt(check, *arguments):
    """A failed assertion is a fault, and so is a line used where its facts have no meaning."""
    try:
        return list(check(*arguments)), []
    except Exception as error:
        name = traceback.extract_tb(error.__traceback__)[1].name
        return [], [f"{name}: {type(error).__name__}: {error}".partition("\nassert")[0]]


def lines(at):
    """Each fact of each line is the trace's, and each claim's condition holds."""
    for wording in at.beat.wordings:
        found, errors = attempt(untruths, at, wording)
        yield from (f"{wording.key} {wording.text!r}: {fault}" for fault in found + errors)


def presence(at):
    """What the script gave is heard or seen, and nothing is heard that it did not give."""
    *wordings, action = at.beat.wordings
    if action.text != at.beat.action:
        yield "the action is not its line"
    said = [(each.key, each.text) for each in wordings if narration()[key_of(each)].voice != "text"]
    if said != [(spoken.line.key, spoken.line.text) for spoken in at.beat.speech]:
        yield "other lines are spoken than were worded"
    later = [each for each in places(at.film)[at.index :] if each.beat.act == at.beat.act]
    for wording in wordings:
        key = key_of(wording)
        if (wording.key, wording.text) in said or not (key in ORACLES or facts_of(key)):
            continue  # a bare label may be made ready and then not be needed
        if not any(_is_there(each, wording) for each in later):
            yield f"{wording.key} {wording.text!r} is never seen whole"
    if at.beat.idea and not any(_is_written(place, at.beat.idea) for place in later[:1]):
        yield f"the headline {at.beat.idea!r} is not on screen"


def _is_there(at, wording):
    """On screen with all its figures, or as a fact of another line."""
    facts = (fact for each in at.beat.wordings for fact in each.facts.values())
    numbers = [
        each for each in wording.facts.values() if re.fullmatch(r"[+−]?[\d.,]+%?", str(each))
    ]
    return wording.text in facts or _is_written(at, wording.text, numbers)


def _is_written(at, text, numbers=()):
    for sight in at.sights:
        texts = [each.text for each in sight.everything]
        if bare(text) in bare("".join(texts)):
            return True
        for end in (n + 1 for n, each in enumerate(texts) if "…" in each):
            for cut in ("".join(texts[start:end]) for start in range(max(end - 6, 0), end)):
                lost = [n for n in numbers if str(n) in text and str(n) not in cut]
                if not lost and any(
                    reads_as(part, text) for part in (cut, cut.rpartition(" · ")[2])
                ):
                    return True
    return False


@cache
def _read(at):
    """The texts that a reader has checked in this beat, and the faults that they found."""
    checked, found = set(), []
    for actions, check in READERS:
        for sight in at.sights if at.action in actions or not actions else ():
            texts, errors = attempt(check, at, sight)
            checked.update(each.identity for each in texts)
            found += errors
    return checked, found


def figures_(at):
    """Figures are the trace's and add up, and none is on screen that nothing checks."""
    yield from _read(at)[1]
    for seen in (each for sight in at.sights for each in sight.everything):
        if _CUT_FIGURE.fullmatch(seen.text) and not any(
            seen.text[:-1] in x for x in _names(at.film)
        ):
            yield f"{seen.text!r} is cut short"
    act = [each for each in places(at.film) if each.beat.act == at.beat.act]
    if any(_read(each)[1] for each in act):
        return  # the reader that failed has left its figures unchecked
    checked = set().union(*(_read(each)[0] for each in act))
    worded = [each.text for beat in at.act for each in beat.wordings] + [at.film.timeline.title]
    for seen in {each.identity: each for sight in at.sights for each in sight.everything}.values():
        if not re.search(r"\d", seen.text) or seen.identity in checked:
            continue
        if seen.is_number:
            known = seen.text in worded or seen.text in _tokens(at.film)
        else:
            parts = (bare(part).strip("…→↑") for part in seen.text.split(" · "))
            known = all(any(part in bare(text) for text in worded) for part in parts)
            known = known or set(_figures(seen.text)) <= _names(at.film)
        if not known and seen.box.top < 972:  # below that are the captions
            yield f"nothing checks {seen.text!r}"


def _figures(text):
    return re.findall(r"[\w.]*\d[\w.]*", re.sub("[…⁰¹²³⁴⁵⁶⁷⁸⁹]", " ", text.casefold()))


@cache
def _tokens(film):
    at = places(film)[0]
    return {label for example in film.wearers.values() for label in at.example(example).labels}


@cache
def _names(film):
    """The words with figures in them that belong to the data."""
    at, trace = places(film)[0], film.traces[-1]
    examples = [at.example(example) for example in getattr(trace, "staged", (0, 1))]
    texts = [
        *at.classes.values(),
        *(label for each in examples for label in (each.text, *each.labels)),
    ]
    texts += [feature_name(trace, index) for each in examples for index in each.entries]
    return set(_figures(" ".join(texts)))


def marks(at):
    """Dancers wear the marks that they have at that point in the run, in their class's shape."""
    if not hasattr(at.trace, "marks"):
        return
    times = [event.at for event in at.events(Asked)] + [at.end.time]
    for sight in map(at.sight, times):
        for dancer in sight.dancers:
            figure, side = dancer.figure, -int(_across(sight, dancer) > WIDTH / 2)
            due = at.marks(sight.time, at.sides[side])[dancer.example]
            count, pinned = sight.now(figure.count), sight.now(figure.pinned)
            if len(at.sides) == 1:  # a dancer's double keeps the marks that it pulled with
                count = max(sight.now(d.figure.count) for d in sight.dancers if d[0] == dancer[0])
            if count != due or (pinned > 0) != (due > 0):
                yield f"a dancer has {count:g} marks for {due}"
            if figure.label != at.run.labels[dancer.example]:
                yield "a dancer has the other class's shape"
    for mark in (event for event in at.events(Marked) if event.pinned):
        true = at.trace.marks.get(at.turn.step)
        if not true or (mark.example, mark.label, mark.count) != (
            true.example,
            true.label,
            true.count,
        ):
            yield f"{mark} is not the trace's"
    if (
        at.events(Told)
        and at.turn.step
        and at.turn.is_mistake != any(e.pinned for e in at.events(Marked))
    ):
        yield "a mistake, and only a mistake, has a mark pinned on"


def _across(sight, dancer):
    x, z = dancer.spot
    return sight.picture.camera.at(sight.time).project((x, 0, z))[0]


def suspense(at):
    """A guess and its truth are the trace's, and nothing tells either before the question."""
    for guessed, told in zip(at.events(Guessed), at.events(Told), strict=True):
        turn, (asked,) = at.turn, at.events(Asked)
        if (guessed.label, told.label, told.mistake) != (turn.guess, turn.truth, turn.is_mistake):
            yield f"{guessed} and {told} are not the trace's"
        if not asked.at <= guessed.at <= told.at:
            yield "the question, the guess and the truth are out of order"
        first = next(each for each in places(at.film)[at.index :: -1] if each.events(Scoring))
        for place in places(at.film)[first.index : at.index + 1]:
            since = first.events(Scoring)[0].at + 0.3 if place is first else 0
            yield from _hints(at, place, since, asked.at if place is at else place.end.time)


def _hints(at, place, since, until):
    telling = [
        wording
        for wording in place.beat.wordings
        if facts_of(key_of(wording)) & _OUTCOME or key_of(wording) in ("film.guess", "film.truth")
    ]
    texts = {bare(each.text) for each in telling}
    for spoken in place.beat.speech:
        if spoken.start < until - 0.011 and bare(spoken.line.text) in texts:
            yield f"{spoken.line.text!r} is said before the question"
    if bare(place.beat.idea) in texts:
        yield f"the beat goes by {place.beat.idea!r}"
    for sight in map(
        place.sight, [t.time for t in place.sights if since < t.time < until] + [until]
    ):
        for seen in (each for each in sight.everything if bare(each.text) in texts):
            yield f"{seen.text!r} is seen before the question"
        if any(bar.ink in CLASS_INKS.values() for bar in sight.bars):
            yield "the needle moves before the question"
        if sight.cards and all(card.badge for card in sight.cards):
            yield "the newcomer's card shows its class before the question"


def examples(at):
    """Whoever is scored or compared has been shown, and whoever is shown can be read."""
    for event in at.events(Scoring | Term | Compared):
        about = (event.a, event.b) if isinstance(event, Compared) else (event.example,)
        for example in set(about) - {None, *at.shown}:
            yield f"example {example} is in {event}, and has not been shown"
    for event in at.events(Shown):
        sight = at.sight(min(event.at + 0.6, (at.beat.picture.frames - 1) / FPS))
        if not any(_is_readable(at, each, event.example) for each in (sight, at.end)):
            yield f"example {event.example} cannot be read"
    if not hasattr(at.trace, "marks"):
        return
    for event in at.events(Asked):
        sight = at.sight(event.at)
        for example in (at.turn.example, *at.staged):
            if not _is_readable(at, sight, example):
                yield f"example {example} cannot be read when the question is asked"
        if at.turn.example not in [each.example for each in sight.dancers]:
            yield "the newcomer is not on stage"


def _is_readable(at, sight, id):
    example = at.example(id)
    if any(id in owners(at, card) for card in sight.cards):
        return True
    if not example.is_row and at.action == "table.laying_out":
        return bool(on_the_floor(sight)[0])  # `figures.tables.grid` reads its edges
    texts = [each.text for each in sight.everything]
    is_point = example.is_row and any(t[0] == "(" and example.is_at(t) for t in texts)
    return (
        is_point
        or not example.labels + tuple(example.entries)
        or any(map(example.is_summed_up_by, [*texts, *map("".join, pairwise(texts))]))
    )


CHECKS = {
    each.__name__.rstrip("_"): each
    for each in (lines, presence, figures_, marks, suspense, examples)
}


def faults(film, check):
    checks = CHECKS | auditions.CHECKS if isinstance(places(film)[0], AuditionPlace) else CHECKS
    found = ((at, fault) for at in places(film) for fault in checks[check](at))
    return list(dict.fromkeys(f"{at}: {fault}" for at, fault in found))


def all_faults(film):
    return [fault for check in CHECKS for fault in faults(film, check)]
