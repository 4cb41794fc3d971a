"""Fit a run to the time asked for, and stage it."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache

from intellidance.explain.run import Run
from intellidance.motion.vocabulary import Vocabulary
from intellidance.narration.script import Script, estimate_seconds
from intellidance.plan import inserts
from intellidance.plan.casting import Casting, cast_for
from intellidance.plan.options import Direction
from intellidance.plan.programme import Act, Wish, all_acts, named, parts_of, wishes
from intellidance.plan.staging.slicing import timeline_of
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.beats import Line, Timeline
from perceptron_core.errors import InputError
from perceptron_core.trace.record import Trace

_TRIES = 8  # later wishes tried after the first that does not fit


def direct(
    trace: Trace,
    direction: Direction,
    *,
    seconds_of: Callable[[Line], float] | None = None,
    captions: bool = False,
    cast: Sequence[int] = (),
    pair: tuple[int, int] | None = None,
) -> Timeline:
    """The film of a verified trace. Without `seconds_of`, the length of speech is estimated."""
    run = Run(trace, direction.classes)
    script = Script(run.classes, direction.lines, direction.recordings)
    casting = cast_for(run, cast, pair, direction.title or script.title())
    vocabulary = Vocabulary(
        [trace.item(example) for example in casting.examples], direction.movements
    )
    possible = [act for act in all_acts() if not act.needs or act.needs.is_met(run, casting)]
    for act in named(direction.acts):
        if act.needs and act not in possible:
            raise InputError(f"the act `{act.name}` needs {act.needs.what}")

    asked = _asked(run, casting, cast)
    granted = _fit(possible, asked, run, casting, vocabulary, 60 * direction.minutes)
    stage = Stage(script, vocabulary, seconds_of or estimate_seconds)
    if direction.is_credited:
        inserts.opening(stage, casting.title, direction)
    for act in named(direction.acts) or [act for act in possible if parts_of(act.name, granted)]:
        inserts.interludes(stage, direction, act.name, "before")
        with stage.act(act.name, act.look, parts_of(act.name, granted)):
            act.play(stage, run, casting)
        inserts.interludes(stage, direction, act.name, "after")
    if direction.is_credited or direction.closing:
        inserts.closing(stage, casting.title, direction)
    return timeline_of(stage, casting.title, run.classes, casting.pairs[0].ids, captions)


def _asked(run: Run, casting: Casting, cast: Sequence[int]) -> list[Wish]:
    """Room in any film for the turns that a lesson asks for, which casting lists first."""
    steps = [Wish(0, "learning", "step")] * len(run.trace.asked_steps)
    tests = [Wish(0, "testing", "test") for test in casting.tests if test.example in cast]
    return steps + tests


def _fit(
    acts: Sequence[Act],
    asked: Sequence[Wish],
    run: Run,
    casting: Casting,
    vocabulary: Vocabulary,
    seconds: float,
) -> list[Wish]:
    """The most wanted wishes that fit, and then any of the next few that still do."""

    # Rehearsals use our own words, so that a changed line leaves the rest of the film as it was.
    @cache
    def rehearse(index: int, parts: tuple[str, ...]) -> float:
        stage, act = Stage(Script(run.classes, {}, {}), vocabulary, estimate_seconds), acts[index]
        with stage.act(act.name, act.look, Counter(parts)):
            act.play(stage, run, casting)
        return stage.clock.now

    def length(granted: Sequence[Wish]) -> float:
        parts = (tuple(sorted(parts_of(act.name, granted).elements())) for act in acts)
        return sum(rehearse(index, some) for index, some in enumerate(parts) if some)

    wished, room = sorted([*asked, *wishes(acts, run)]), 1.03 * seconds
    least = sum(not wish.rank for wish in wished)
    count = bisect_right(range(len(wished)), room, least, key=lambda n: length(wished[: n + 1]))
    granted = wished[:count]
    for wish in wished[count + 1 : count + 1 + _TRIES]:
        if (parts_of(wish.act, granted) or not wish.part) and length([*granted, wish]) <= room:
            granted.append(wish)
    return granted
