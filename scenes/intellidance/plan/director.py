"""Fit a run to the time asked for, and stage it."""

from bisect import bisect_right
from collections.abc import Callable
from functools import cache
from importlib import import_module

from intellidance.motion.vocabulary import Vocabulary
from intellidance.plan.casting import CURTAIN_CALL, Pair, cast_for
from intellidance.plan.options import ACTS, Direction
from intellidance.plan.programme import programme_of, wishes
from intellidance.plan.reel import reel
from intellidance.plan.script import Script, check, estimate_seconds
from intellidance.plan.show import Show
from intellidance.plan.story import Story
from intellidance.plan.timeline import Line, Timeline
from perceptron_core.errors import InputError
from perceptron_core.trace.record import Trace

_MOST_STEPS, _MOST_DUETS = 72, 10
_TRIES = 6  # smaller items tried after the first that does not fit


def direct(
    trace: Trace,
    direction: Direction,
    *,
    seconds_of: Callable[[Line], float] | None = None,
    captions: bool = False,
    cast: tuple[int, ...] = (),
    pair: Pair | None = None,
) -> Timeline:
    """The film of a verified trace. Without `seconds_of`, the length of speech is estimated."""
    if direction.acts == ("testing",) and not trace.end.test:
        raise InputError("the act `testing` needs test examples: give --test or a --holdout")
    check(direction.lines, direction.recordings)
    story = Story(trace, direction)
    casting = cast_for(story, cast, pair)
    staged = [story.items[e] for e in (*casting.train, *casting.test)]
    vocabulary = Vocabulary(staged, direction.movements)
    always = {"positive": story.classes[1], "negative": story.classes[-1]}
    script = Script(always, direction.lines, direction.recordings)
    title = direction.title or script.text("film.title")

    def stage(items: tuple[str, ...], script: Script, seconds_of: Callable[[Line], float]) -> Show:
        programme = programme_of((*items, *direction.acts))
        show = Show(story, casting, vocabulary, programme, script, seconds_of, title)
        for act in ACTS:
            if programme[act]:
                getattr(import_module(f"intellidance.plan.acts.{act}"), act)(show)
        return show

    # Rehearsals use our own words, so that a changed line leaves the rest of the film as it was.
    @cache
    def rehearse(items: tuple[str, ...]) -> float:
        return stage(items, Script(always, {}, {}), estimate_seconds).now

    steps, duets = min(len(casting.steps), _MOST_STEPS), min(len(casting.pairs), _MOST_DUETS)
    items = _fit(wishes(steps, len(casting.test), duets), rehearse, 60 * direction.minutes)
    show = stage(items, script, seconds_of or estimate_seconds)
    tested = max(show.programme["test"], CURTAIN_CALL) if show.programme["testing"] else 0
    shown = [*casting.train, *casting.test[:tested], *casting.pairs[0]]
    return reel(show, captions, direction.acts or ACTS, shown)


def _fit(
    wished: list[str], rehearse: Callable[[tuple[str, ...]], float], seconds: float
) -> tuple[str, ...]:
    """The most wanted items that fit, and then any of the next few that still do."""
    room = 1.02 * seconds
    count = bisect_right(range(len(wished)), room, key=lambda n: rehearse(tuple(wished[: n + 1])))
    items = tuple(wished[:count])
    for item in wished[count + 1 : count + 1 + _TRIES]:
        if rehearse((*items, item)) <= room:
            items += (item,)
    return items
