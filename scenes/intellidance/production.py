"""From a timeline to a film with its captions and transcript, written into a folder of drafts."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from intellidance.audio.music import Music
from intellidance.audio.speech import Voices
from intellidance.audio.track import track
from intellidance.console.directing import of_unused_lines
from intellidance.export.captions import track_for, write_captions
from intellidance.export.film import film_key, write_film
from intellidance.export.transcript import clock, write_transcript
from intellidance.lesson import Lesson
from intellidance.narration.lines import reworded
from intellidance.progress import roughly
from intellidance.render.clip import cut
from intellidance.render.jobs.cluster import cluster
from intellidance.render.jobs.drawing import drawing, missing
from intellidance.render.jobs.workers import local_workers
from intellidance.render.keys import keys_of
from intellidance.render.quality import QUALITIES
from intellidance.storage.folder import Folder
from intellidance.storage.store import Store, digest
from intellidance.terminal import say
from intellidance.timeline.beats import Line, Timeline
from intellidance.timeline.frame import FPS
from perceptron_core.wording import counted

FILM, TRANSCRIPT = "lecture.mp4", "transcript.md"
FILES = FILM, TRANSCRIPT, "lecture.vtt", "lecture.srt"
_SPEECH_COST = 0.04  # rough seconds for a second of film

Planner = Callable[[Callable[[Line], float]], Timeline]  # given how long each line lasts


def produce(
    lesson: Lesson, planner: Planner, drafts: Path, folder: Folder | None = None
) -> Timeline:
    """Write FILES, but not a film that is in `folder` already.

    A voice, music or cluster that cannot be had is reported before any work.
    """
    store = Store(lesson.cache_dir)
    music, voices = Music(lesson.music), Voices(lesson.voice, store)
    pool = cluster(lesson.scheduler) if lesson.scheduler else local_workers(lesson.jobs)
    with pool as workers, store.bounded():
        say(_forecast(lesson, workers.count))
        warm_up = cache(workers.warm_up)
        if _is_new(lesson, store):
            warm_up()
        timeline = planner(voices.seconds)
        for note in of_unused_lines(lesson, timeline):
            say(note)
        clips = cut(timeline, lesson.theme, QUALITIES[lesson.quality])
        keys, length = keys_of(clips, store), clock(timeline.frames / FPS)
        wanted = missing(dict(zip(keys, clips, strict=True)), store)
        say(f"The film lasts {length}; {len(wanted)} of {len(clips)} clips to draw.")
        if wanted:
            warm_up()
        with drawing(wanted, workers, store):
            sound = track(timeline, voices, music, store)

        # A clip is drawn again if the store has lost it meanwhile.
        encoded = (
            store.fetch(key, partial(workers.draw, clip))
            for key, clip in zip(keys, clips, strict=True)
        )
        captions = track_for(timeline, lesson.voice, reworded(lesson.lines))
        join = partial(write_film, drafts / FILM, timeline, clips, encoded, sound, captions)
        if folder:
            key = film_key(timeline, keys, sound, captions)
            folder.unless_held(drafts / FILM, key, store, join)
        else:
            join()
    write_captions(timeline, drafts)
    write_transcript(timeline, drafts / TRANSCRIPT)
    return timeline


def renamed(name: str) -> list[str]:
    """FILES under a name of their own, so that another film can share the lecture's folder."""
    return [
        file.replace("lecture", name) if "lecture" in file else f"{name}-{file}" for file in FILES
    ]


def produce_as(name: str, lesson: Lesson, planner: Planner, drafts: Path) -> Timeline:
    timeline = produce(lesson, planner, drafts)
    for file, own in zip(FILES, renamed(name), strict=True):
        (drafts / file).rename(drafts / own)
    return timeline


def _is_new(lesson: Lesson, store: Store) -> bool:
    """A guess, before any planning, at whether there will be clips to draw."""
    looks = lesson.minutes, lesson.theme, lesson.quality
    key = digest("lesson", list(map(str, lesson.data)), lesson.lines, lesson.recordings, looks)
    if is_new := store.get(key) is None:
        store.put(key, b"")
    return is_new


def _forecast(lesson: Lesson, workers: int) -> str:
    speech = 0 if lesson.voice == "none" else _SPEECH_COST
    seconds = 5 + 60 * lesson.minutes * (speech + QUALITIES[lesson.quality].cost / workers)
    return (
        f"A film of {lesson.minutes:g} min takes about {roughly(seconds)} with "
        f"{counted(workers, 'worker')}, and less for what is in the cache."
    )
