"""From a lesson and its trace to the film's timeline."""

from collections.abc import Callable

from intellidance.lesson import Lesson
from intellidance.lesson.casting import chosen
from intellidance.plan.director import direct
from intellidance.timeline.beats import Line, Timeline
from perceptron_core.trace.record import Trace


def plan(
    lesson: Lesson, trace: Trace, seconds_of: Callable[[Line], float] | None = None
) -> Timeline:
    cast, pair = chosen(lesson, trace)
    captions = lesson.voice == "none"
    return direct(trace, lesson, seconds_of=seconds_of, captions=captions, cast=cast, pair=pair)
