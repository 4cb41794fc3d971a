"""From a lesson to a folder of finished files: learning, planning, production and exports."""

import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from intellidance.console.directing import examples_shown, of_film, of_preview
from intellidance.export.page import PAGE, write_page
from intellidance.export.storyboard import SHEET, STILLS, write_storyboard
from intellidance.lesson import Lesson, gather, unused
from intellidance.lesson.gathering import Source, combine, is_trace
from intellidance.lesson.samples import is_public
from intellidance.planning import plan
from intellidance.production import FILES, FILM, produce
from intellidance.progress import roughly
from intellidance.render.jobs.workers import local_workers
from intellidance.render.options import ExportName
from intellidance.result import Result
from intellidance.storage.folder import Folder
from intellidance.storage.store import Store
from intellidance.study import examine
from intellidance.terminal import say
from intellidance.timeline.beats import Line, Timeline
from perceptron_core.errors import InputError
from perceptron_core.trace.record import Trace
from perceptron_core.trace.reranked import RerankTrace

TRACE = "trace.jsonl"
_KIT: dict[ExportName, tuple[str, ...]] = {
    "slides": ("slides.pptx",),
    "worksheet": ("worksheet.pdf", "answers.pdf"),
    "spreadsheet": ("perceptron.xlsx",),
}


def render(source: Source, out: Path | str = "out", **options: Any) -> Result:
    """Make the film of a lesson, a data file, a sample or a trace; options are a lesson's.

    The data may also be in memory: a data frame, `(X, y)`, or a list of `(example, label)`.
    The folder changes only when everything is done. In Jupyter the result plays the film.
    """
    started, lesson, folder = time.monotonic(), gather(source, **options), folder_at(out)
    folder.check([*FILES, PAGE, *(name for each in lesson.export for name in _KIT.get(each, ()))])
    (store := Store(lesson.cache_dir)).check()
    # An exported trace is in today's format, and must not take the place of its own source.
    earlier = folder.path / TRACE
    in_place = earlier.exists() and any(map(earlier.samefile, _data_files(lesson)))
    with folder.drafting(say) as drafts:
        exported = drafts / TRACE if exports_trace(lesson) and not in_place else None
        trace = examine(lesson, exported, store=store)
        folder.changes(drafts)  # refuses a trace.jsonl that is not ours, before the slow work

        def planner(seconds_of: Callable[[Line], float]) -> Timeline:
            timeline = plan(lesson, trace, seconds_of)
            for note in of_film(lesson, timeline, trace):
                say(note)
            _write_handouts(lesson, timeline, trace, drafts)  # they may fail, so before drawing
            return timeline

        timeline = produce(lesson, planner, drafts, folder)
        write_page(timeline, trace, lesson.theme, drafts / FILM, lesson.voice == "none")
        if "slides" in lesson.export:
            from intellidance.export.slides import write_slides

            write_slides(timeline, drafts / FILM, lesson.theme, drafts / _KIT["slides"][0])
        files = publish(folder, drafts, lesson, replacing=TRACE)
    return finished(Result(folder.path / FILM, tuple(files), timeline), started)


def storyboard(source: Source, out: Path | str = "out", **options: Any) -> Result:
    """Draw one still a beat, with the script. It estimates speech, so it needs no voice."""
    started, stored, folder = time.monotonic(), combine(source), folder_at(out)
    lesson = gather(stored, **options)
    reasons = dict(unused.IN_A_STORYBOARD)
    if "none" not in (lesson.voice, stored.voice):
        reasons["voice"] = "a storyboard has no speech; only `none` shows, as captions"
    unused.refuse(unused.asked_for(options), reasons)
    folder.check([SHEET])
    with folder.drafting(say) as drafts, local_workers(lesson.jobs) as workers:
        workers.warm_up()
        timeline = plan(lesson, trace := examine(lesson))
        for note in of_preview(lesson, timeline, trace):
            say(note)
        examples = examples_shown(timeline, trace)
        write_storyboard(timeline, examples, lesson.theme, drafts, workers.executor)
        files = publish(folder, drafts, lesson, replacing=f"{STILLS}/*")
    return finished(Result(folder.path / SHEET, tuple(files), timeline), started)


def folder_at(out: Path | str) -> Folder:
    if not isinstance(out, str | os.PathLike):
        raise InputError("`out` is a folder's name; give examples and labels as one: (X, y)")
    return Folder(Path(out))


def exports_trace(lesson: Lesson) -> bool:
    """A trace holds all the data, and the output folder is made to be shared."""
    return "trace" in lesson.export or is_public(*lesson.data, *lesson.test)


def publish(folder: Folder, drafts: Path, lesson: Lesson, replacing: str) -> list[Path]:
    """Move the drafts into place, and say what became of each trace that the folder held."""
    traces = sorted(filter(is_trace, folder.path.glob("*.jsonl")))
    files = folder.publish(drafts, replacing, sparing=_data_files(lesson))
    for path in traces:
        if not path.exists():
            say(f"Removed {path}, the earlier film's trace. --export trace writes this film's.")
        elif path not in files:
            say(f"{path} holds all the data of its run: move it before you share the folder.")
    return files


def finished(result: Result, started: float) -> Result:
    say(f"Wrote {result.path} in {roughly(time.monotonic() - started)}.")
    return result


def _data_files(lesson: Lesson) -> list[Path]:
    return [path for path in lesson.data if path not in lesson.held]


def _write_handouts(
    lesson: Lesson, timeline: Timeline, trace: Trace | RerankTrace, drafts: Path
) -> None:
    """Each exporter's library is loaded only if it is asked for."""
    if isinstance(trace, RerankTrace):
        return
    if "worksheet" in lesson.export:
        from intellidance.export.worksheet import write_worksheet

        write_worksheet(timeline, trace, drafts)
    if "spreadsheet" in lesson.export:
        from intellidance.export.spreadsheet import write_spreadsheet

        write_spreadsheet(timeline, trace, drafts / _KIT["spreadsheet"][0])
