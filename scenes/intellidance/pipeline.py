"""From a lesson to a folder of finished files: the one place where the stages meet."""

import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from intellidance.audio.music import Music
from intellidance.audio.speech import Voices
from intellidance.audio.track import track
from intellidance.export.captions import write_captions
from intellidance.export.film import write_film
from intellidance.export.storyboard import SHEET, STILLS, write_storyboard
from intellidance.export.transcript import clock, write_transcript
from intellidance.lesson import Lesson, gather
from intellidance.lesson.casting import chosen
from intellidance.plan.director import direct
from intellidance.plan.timeline import FPS, Line, Timeline
from intellidance.render import clip
from intellidance.render.clips import drawing, missing
from intellidance.render.cluster import cluster
from intellidance.render.folder import Folder
from intellidance.render.progress import roughly
from intellidance.render.quality import QUALITIES
from intellidance.render.result import Result
from intellidance.render.store import Store
from intellidance.render.workers import Workers, local_workers
from intellidance.study import study
from intellidance.terminal import say
from perceptron_core.errors import WorkError
from perceptron_core.trace.record import Trace

FILM, TRACE, TRANSCRIPT = "lecture.mp4", "trace.jsonl", "transcript.md"
_CAPTIONS = "lecture.vtt", "lecture.srt"
_SPEECH_COST = 0.1  # rough CPU seconds for a second of film

Source = Lesson | Path | str


def render(source: Source, out: Path | str = "out", **options: Any) -> Result:
    """Make the film of a lesson, a data file, a sample or a trace; options are a lesson's.

    The folder changes only when everything is done. In Jupyter the result plays the film.
    """
    started, lesson, folder = time.monotonic(), _lesson(source, options), Folder(Path(out))
    folder.check([FILM, TRANSCRIPT, *_CAPTIONS])
    store, music = Store(lesson.cache_dir), Music(lesson.music)
    with _clear_failures(), TemporaryDirectory() as scratch, local_workers(lesson.jobs) as local:
        trace = study(lesson, Path(scratch) / TRACE)
        voices = Voices(lesson.voice, store)
        with (
            cluster(lesson.scheduler) if lesson.scheduler else nullcontext(local) as workers,
            folder.drafting(say) as drafts,
            store.bounded(),
        ):
            shutil.move(Path(scratch) / TRACE, drafts)
            folder.changes(drafts)  # another's trace.jsonl is refused before the slow work
            say(_forecast(lesson, workers))
            timeline = plan(lesson, trace, voices.seconds)
            _film(
                drafts / FILM,
                timeline,
                lesson,
                workers,
                store,
                lambda: track(timeline, voices, music, store),
            )
            write_captions(timeline, drafts)
            write_transcript(timeline, drafts / TRANSCRIPT)
            files = folder.publish(drafts)
    return _finished(Result(folder.path / FILM, tuple(files), timeline), started)


def storyboard(source: Source, out: Path | str = "out", **options: Any) -> Result:
    """Draw one still a beat, with the script. It estimates speech, so it needs no voice."""
    started, lesson, folder = time.monotonic(), _lesson(source, options), Folder(Path(out))
    folder.check([SHEET])
    with _clear_failures(), TemporaryDirectory() as scratch, local_workers(lesson.jobs) as workers:
        workers.warm_up()
        timeline = plan(lesson, study(lesson, Path(scratch) / TRACE))
        with folder.drafting(say) as drafts:
            write_storyboard(timeline, lesson.theme, drafts, workers.executor)
            files = folder.publish(drafts, replacing=f"{STILLS}/*")
    return _finished(Result(folder.path / SHEET, tuple(files), timeline), started)


def plan(
    lesson: Lesson, trace: Trace, seconds_of: Callable[[Line], float] | None = None
) -> Timeline:
    cast, pair = chosen(lesson, trace)
    captions = lesson.voice == "none"
    return direct(trace, lesson, seconds_of=seconds_of, captions=captions, cast=cast, pair=pair)


def _film(
    path: Path,
    timeline: Timeline,
    lesson: Lesson,
    workers: Workers,
    store: Store,
    mix: Callable[[], bytes],
) -> None:
    clips = clip.cut(timeline, lesson.theme, QUALITIES[lesson.quality])
    wanted, length = missing(clips, store), clock(timeline.frames / FPS)
    say(f"The film lasts {length}; {len(wanted)} of {len(clips)} clips to draw.")
    with drawing(wanted, workers, store):
        sound = mix()

    def encoded(each: clip.Clip) -> bytes:  # drawn again if the store has lost it meanwhile
        return store.fetch(each.key(), lambda: workers.start(each).result())

    write_film(path, timeline, clips, encoded, sound)


def _lesson(source: Source, options: dict[str, Any]) -> Lesson:
    if isinstance(source, Lesson):
        return gather(*source.data, **source.settings() | options)
    return gather(source, **options)


def _forecast(lesson: Lesson, workers: Workers) -> str:
    speech = 0 if lesson.voice == "none" else _SPEECH_COST
    seconds = 5 + 60 * lesson.minutes * (speech + QUALITIES[lesson.quality].cost / workers.count)
    return (
        f"Rendering {lesson.minutes:g} min of film takes about {roughly(seconds)} with "
        f"{workers.count} at work, and less where speech and clips are in the cache."
    )


def _finished(result: Result, started: float) -> Result:
    say(f"Wrote {result.path} in {roughly(time.monotonic() - started)}.")
    return result


@contextmanager
def _clear_failures() -> Iterator[None]:
    try:
        yield
    except OSError as error:  # a full disk, say
        place = f" {error.filename}" if error.filename else ""
        raise WorkError(
            f"could not write{place}: {error.strerror or error}. Earlier files are unchanged, "
            "and finished clips are kept for the next run"
        ) from error
