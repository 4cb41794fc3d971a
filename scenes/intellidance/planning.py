"""From a lesson and its trace to the film's timeline."""

from collections.abc import Callable

from intellidance.lesson import Lesson
from intellidance.lesson.casting import chosen
from intellidance.plan.audition.film import direct_audition
from intellidance.plan.director import direct
from intellidance.timeline.beats import Line, Timeline
from perceptron_core.trace.record import Trace
from perceptron_core.trace.reranked import RerankTrace


def plan(
    lesson: Lesson, trace: Trace | RerankTrace, seconds_of: Callable[[Line], float] | None = None
) -> Timeline:
    captions = lesson.voice == "none"
    if isinstance(trace, RerankTrace):
        return direct_audition(trace, lesson, seconds_of=seconds_of, captions=captions)
    cast, pair = chosen(lesson, trace)
    return direct(trace, lesson, seconds_of=seconds_of, captions=captions, cast=cast, pair=pair)
