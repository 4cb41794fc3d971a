"""How a line of the script gets its oracle, and how a use of it is checked."""

import re
from collections.abc import Callable
from typing import NamedTuple

from intellidance.narration.script import narration
from tests.support.films import key_of
from tests.support.truth.examples import bare
from tests.support.truth.numbers import is_number, is_percentage, read, rounds_to

_SLOT = re.compile(r"\{(\w+)(?::([^{}|]*)\|([^{}]*))?\}")
_OUT_OF = re.compile(r"(?<![\d.])(\d[\d,]*)(?: \w+)? of (?:a possible )?(\d[\d,]*)\b(?!\.\d)")


class Such(NamedTuple):
    """For a fact with no single true value: a test of the place and of what is shown."""

    test: Callable


class Share(NamedTuple):
    part: float
    whole: float


class Oracle(NamedTuple):
    facts: dict
    when: Callable | None
    holds: Callable | None


ORACLES: dict[str, Oracle] = {}


def line(keys, usual=None, /, *, when=None, holds=None, **facts):
    """Give these keys their oracle. Each function takes a `Place`, which is called `at`.

    A fact's function returns its true value: a count or a text, which must be equal; a float,
    which must round to what is shown; a `Share`; or a list of which any will do. `usual` has more
    of them. `when` is the condition of a claim, and some run must fail it. `holds` is for what the
    facts say together, and may read `at.facts` and `at.text`.
    """
    for key in keys.split():
        assert key not in ORACLES, key
        ORACLES[key] = Oracle((usual or {}) | facts, when, holds)


def facts_of(key):
    """Those that any of its wordings shows."""
    names = {slot[1] for words in narration()[key].wordings for slot in _SLOT.finditer(words)}
    return names - {"positive", "negative"}


def agrees(shown, true):
    if isinstance(true, list):
        return any(agrees(shown, each) for each in true)
    if isinstance(true, Share):
        return is_percentage(shown, *true)
    if isinstance(true, float):
        return is_number(shown) and rounds_to(true, shown)
    return shown == true


def untruths(at, wording):
    key = key_of(wording)
    oracle = ORACLES.get(key, Oracle({}, None, None))
    at.facts, at.text = wording.facts, wording.text
    for name in sorted(facts_of(key)):
        shown, truth = wording.facts[name], oracle.facts.get(name)
        if truth is None:
            yield f"{{{name}}} has no oracle"
        elif isinstance(truth, Such):
            if not truth.test(at, shown):
                yield f"{{{name}}} is {shown!r}, which the trace does not bear out"
        elif not agrees(shown, true := truth(at)):
            yield f"{{{name}}} is {shown!r}, but the trace has {true!r}"
    if oracle.when and not oracle.when(at):
        yield "its condition is false"
    if oracle.holds and not oracle.holds(at):
        yield "what it says of its facts is untrue"
    if bare(wording.text) != bare(filled := _filled(at, wording)):
        yield f"its facts make {filled!r}"
    counts = {f"{fact:,}" for fact in wording.facts.values() if isinstance(fact, int)}
    for part, whole in _OUT_OF.findall(wording.text):
        if {part, whole} <= counts and read(part) > read(whole):
            yield f"{part} is more than {whole}"


def _filled(at, wording):
    number = wording.key.removeprefix(key := key_of(wording)).lstrip(".")
    known = {"positive": at.classes[1], "negative": at.classes[-1]} | wording.facts

    def fill(slot):
        fact = known[slot[1]]
        noun = "" if slot[2] is None else slot[2] if fact == 1 else slot[3]
        return (f"{fact:,}" if isinstance(fact, int) else fact) + noun

    return _SLOT.sub(fill, narration()[key].wordings[int(number or 1) - 1])
