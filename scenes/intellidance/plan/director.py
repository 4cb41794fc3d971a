"""Fit a run to the time asked for, and stage it."""

from collections.abc import Callable, Sequence

from intellidance.explain.run import Run
from intellidance.motion.vocabulary import Vocabulary
from intellidance.narration.script import Script, estimate_seconds
from intellidance.plan.billing import Billed, fit, perform
from intellidance.plan.casting import Casting, cast_for
from intellidance.plan.options import Direction
from intellidance.plan.programme import Act, Wish, all_acts, named, wishes
from intellidance.plan.staging.slicing import timeline_of
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.beats import Line, Timeline
from perceptron_core.errors import InputError
from perceptron_core.trace.record import Trace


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

    def billed(act: Act) -> Billed:
        return Billed(act.name, act.look, lambda stage: act.play(stage, run, casting))

    def rehearsal() -> Stage:
        """With our own words, so that a changed line leaves the rest of the film as it was."""
        return Stage(Script(run.classes, {}, {}), vocabulary, estimate_seconds)

    acts, wished = list(map(billed, possible)), _asked(run, casting, cast) + wishes(possible, run)
    granted = fit(acts, wished, rehearsal, 60 * direction.minutes)
    stage = Stage(script, vocabulary, seconds_of or estimate_seconds)
    perform(stage, acts, granted, casting.title, direction)
    return timeline_of(stage, casting.title, run.classes, casting.pairs[0].ids, captions)


def _asked(run: Run, casting: Casting, cast: Sequence[int]) -> list[Wish]:
    """Room in any film for the turns that a lesson asks for, which casting lists first."""
    steps = [Wish(0, "learning", "step")] * len(run.trace.asked_steps)
    tests = [Wish(0, "testing", "test") for test in casting.tests if test.example in cast]
    return steps + tests
