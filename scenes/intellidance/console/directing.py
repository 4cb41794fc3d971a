"""Tell the lecturer what became of their directions, and how to name what the film shows."""

from collections.abc import Iterator

from intellidance.console.account import headed
from intellidance.explain.auditions import run_of
from intellidance.lesson import Lesson
from intellidance.lesson.casting import chosen
from intellidance.narration.lines import replacing, retired, reworded
from intellidance.timeline.beats import Timeline
from intellidance.timeline.captions import plain
from perceptron_core.decorum import unfit_words
from perceptron_core.trace.record import Trace
from perceptron_core.trace.reranked import RerankTrace
from perceptron_core.wording import listed, quoted, shortened


def of_film(lesson: Lesson, timeline: Timeline, trace: Trace | RerankTrace) -> Iterator[str]:
    """Notes on unfit words in the film, and on directions that it could not follow."""
    yield from _of_unfit(timeline, trace)
    if isinstance(trace, RerankTrace):
        yield from _of_left_out(lesson, timeline)
    elif lesson.cast and "crowd" not in timeline.acts:  # where all the cast would dance
        cast, _ = chosen(lesson, trace)
        if absent := [trace.examples[x].name for x in cast if x not in timeline.cast]:
            advice = "add the act `crowd`, or give a turn with `steps`"
            yield headed("Note", f"of your cast, these acts do not show {listed(absent)}; {advice}")
    for number, own in enumerate(lesson.interludes, 1):
        if own.act not in timeline.acts:
            yield headed("Note", f"interlude {number} is left out: the film has no act `{own.act}`")


def of_preview(lesson: Lesson, timeline: Timeline, trace: Trace | RerankTrace) -> Iterator[str]:
    """All that a lecturer needs in order to direct, for the commands that come before the film."""
    if shown := examples_shown(timeline, trace):
        how = "these examples, named as cast, pair, steps and exclude take them"
        yield headed("Shown", "these candidates" if isinstance(trace, RerankTrace) else how)
        yield from (headed("", each) for each in shown.values())
    yield from of_film(lesson, timeline, trace)
    yield from of_unused_lines(lesson, timeline)


def of_unused_lines(lesson: Lesson, timeline: Timeline) -> Iterator[str]:
    """The lesson's wordings and recordings that are not heard. Retired ones were reported."""
    used = [each for beat in timeline.beats for each in beat.wordings] + [*timeline.wordings]
    for what, table, keys in (
        ("wording", lesson.lines, reworded(lesson.lines)),
        ("recording", lesson.recordings, list(lesson.recordings)),
    ):
        heard = {replacing(each.key, table) for each in used}.union(retired(keys))
        if unused := [key for key in keys if key not in heard]:
            yield headed("Note", f"this film does not use your {what} for {listed(unused)}")


def _of_left_out(lesson: Lesson, timeline: Timeline) -> Iterator[str]:
    """What was asked for, and has no place in an audition."""
    for act in dict.fromkeys(map(str.lower, lesson.acts)):
        if act not in timeline.acts:
            yield headed("Note", f"the act `{act}` is left out: this reranking run has none")
    for export in (name for name in ("worksheet", "spreadsheet") if name in lesson.export):
        yield headed("Note", f"the {export} is left out: it works through a classifier's steps")


def _of_unfit(timeline: Timeline, trace: Trace | RerankTrace) -> Iterator[str]:
    """Words unfit for a class. Casting avoids them, but a piece with a heavy weight is shown."""
    facts = (f for beat in timeline.beats for each in beat.wordings for f in each.facts.values())
    texts = [*map(str, facts), *(trace.written(example).text for example in timeline.cast)]
    if trace.kind != "vector" and (words := sorted(unfit_words(" ".join(texts)))):
        advice = "--exclude keeps a word off the stage"
        advice = "take such groups out of the data" if isinstance(trace, RerankTrace) else advice
        yield headed("Note", f"the film shows {listed(map(quoted, words))}; {advice}")


def examples_shown(timeline: Timeline, trace: Trace | RerankTrace) -> dict[int, str]:
    """For each example, the name that a lesson calls it by and the start of its text."""
    run = run_of(trace)
    texts = {example: shortened(plain(run.exhibit(example).text), 70) for example in timeline.cast}
    return {example: f"{trace.examples[example].name}: {text}" for example, text in texts.items()}
