"""Having the clips that the store lacks drawn, here or on a cluster."""

from collections.abc import Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, wait
from contextlib import contextmanager

from intellidance.progress import progress
from intellidance.render.clip import Clip
from intellidance.render.jobs.workers import Workers
from intellidance.storage.store import Store
from intellidance.timeline.frame import FPS

Keyed = Mapping[str, Clip]  # by their keys, in the film's order

_CHECK_EVERY = 5  # seconds without a finished clip
LONGEST = 10 * FPS  # frames in a job; this bounds the wait for the last one


def missing(clips: Keyed, store: Store) -> Keyed:
    return {key: clip for key, clip in clips.items() if store.get(key) is None}


@contextmanager
def drawing(clips: Keyed, workers: Workers, store: Store) -> Iterator[None]:
    """The workers draw during the block. On leaving it, each clip is stored as it arrives."""
    with progress("Drawing", _length(clips), workers.count) as advance:
        work = batches(clips, workers.count)
        jobs = {workers.start([*batch.values()]): batch for batch in work}
        yield
        while jobs:
            done, _ = wait(jobs, _CHECK_EVERY, FIRST_COMPLETED)
            # Failures come last, so that no finished clip is lost with them.
            for job in sorted(done, key=lambda job: job.exception() is not None):
                for key, encoded in zip(jobs[job], job.result(), strict=True):
                    store.put(key, encoded)
            if done:
                advance([_length(jobs.pop(job)) for job in done])
            else:
                workers.check()


def batches(clips: Keyed, workers: int) -> list[Keyed]:
    """At least two for each worker, the longest first, so that all finish at about one time."""
    longest = min(LONGEST, _length(clips) // (2 * workers))
    found: list[dict[str, Clip]] = []
    last = None
    for key, clip in clips.items():
        follows = last and last.picture is clip.picture and last.stop == clip.start
        if not follows or _length(found[-1] | {key: clip}) > longest:
            found.append({})
        found[-1][key] = last = clip
    return sorted(found, key=_length, reverse=True)


def _length(clips: Keyed) -> int:
    return sum(clip.stop - clip.start for clip in clips.values())
