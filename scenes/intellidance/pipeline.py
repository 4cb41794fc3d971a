"""From a lesson to a folder of finished files: the one place where the stages meet."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from intellidance.export.page import PAGE, write_page
from intellidance.export.storyboard import SHEET, STILLS, write_storyboard
from intellidance.lesson import Lesson, gather
from intellidance.lesson.casting import chosen
from intellidance.plan.director import direct
from intellidance.plan.timeline import Line, Timeline
from intellidance.production import FILES, FILM, produce
from intellidance.progress import roughly
from intellidance.render.jobs.workers import local_workers
from intellidance.render.options import ExportName
from intellidance.result import Result
from intellidance.storage.folder import Folder
from intellidance.study import study
from intellidance.terminal import say
from perceptron_core.trace.record import Trace

TRACE = "trace.jsonl"
_KIT: dict[ExportName, tuple[str, ...]] = {
    "slides": ("slides.pptx",),
    "worksheet": ("worksheet.pdf", "answers.pdf"),
    "spreadsheet": ("perceptron.xlsx",),
}

Source = Lesson | Path | str


def render(source: Source, out: Path | str = "out", **options: Any) -> Result:
    """Make the film of a lesson, a data file, a sample or a trace; options are a lesson's.

    The folder changes only when everything is done. In Jupyter the result plays the film.
    """
    started, lesson, folder = time.monotonic(), as_lesson(source, **options), Folder(Path(out))
    folder.check([*FILES, PAGE, *(name for export in lesson.export for name in _KIT[export])])
    with folder.drafting(say) as drafts:
        trace = study(lesson, drafts / TRACE)
        folder.changes(drafts)  # another's trace.jsonl is refused before the slow work

        def planner(seconds_of: Callable[[Line], float]) -> Timeline:
            timeline = plan(lesson, trace, seconds_of)
            _write_handouts(lesson, timeline, trace, drafts)  # they may fail, so before drawing
            return timeline

        timeline = produce(lesson, planner, drafts)
        write_page(timeline, trace, lesson.theme, drafts / FILM, lesson.voice == "none")
        if "slides" in lesson.export:
            from intellidance.export.slides import write_slides

            write_slides(timeline, drafts / FILM, lesson.theme, drafts / _KIT["slides"][0])
        files = folder.publish(drafts)
    return finished(Result(folder.path / FILM, tuple(files), timeline), started)


def storyboard(source: Source, out: Path | str = "out", **options: Any) -> Result:
    """Draw one still a beat, with the script. It estimates speech, so it needs no voice."""
    started, lesson, folder = time.monotonic(), as_lesson(source, **options), Folder(Path(out))
    folder.check([SHEET])
    with folder.drafting(say) as drafts, local_workers(lesson.jobs) as workers:
        workers.warm_up()
        timeline = plan(lesson, study(lesson, drafts / TRACE))
        (drafts / TRACE).unlink()  # the folder's own trace belongs to its film
        write_storyboard(timeline, lesson.theme, drafts, workers.executor)
        files = folder.publish(drafts, replacing=f"{STILLS}/*")
    return finished(Result(folder.path / SHEET, tuple(files), timeline), started)


def as_lesson(source: Source, **options: Any) -> Lesson:
    if isinstance(source, Lesson):
        return gather(*source.data, **source.settings() | options)
    return gather(source, **options)


def plan(
    lesson: Lesson, trace: Trace, seconds_of: Callable[[Line], float] | None = None
) -> Timeline:
    cast, pair = chosen(lesson, trace)
    captions = lesson.voice == "none"
    return direct(trace, lesson, seconds_of=seconds_of, captions=captions, cast=cast, pair=pair)


def finished(result: Result, started: float) -> Result:
    say(f"Wrote {result.path} in {roughly(time.monotonic() - started)}.")
    return result


def _write_handouts(lesson: Lesson, timeline: Timeline, trace: Trace, drafts: Path) -> None:
    """Each exporter's library is loaded only if it is asked for."""
    if "worksheet" in lesson.export:
        from intellidance.export.worksheet import write_worksheet

        write_worksheet(timeline, trace, drafts)
    if "spreadsheet" in lesson.export:
        from intellidance.export.spreadsheet import write_spreadsheet

        write_spreadsheet(timeline, trace, drafts / _KIT["spreadsheet"][0])
