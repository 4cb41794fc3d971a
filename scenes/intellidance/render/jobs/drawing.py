"""Having the clips that the store lacks drawn, here or on a cluster."""

from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, wait
from contextlib import contextmanager

from intellidance.progress import progress
from intellidance.render.clip import Clip
from intellidance.render.jobs.workers import Workers
from intellidance.storage.store import Store

_CHECK_EVERY = 5  # seconds without a finished clip


def missing(clips: Iterable[Clip], store: Store) -> list[Clip]:
    """Once each, the longest first, so that all workers finish at about the same time."""
    keyed = {clip.key(): clip for clip in clips}
    absent = [clip for key, clip in keyed.items() if store.get(key) is None]
    return sorted(absent, key=lambda clip: -len(clip.frames))


@contextmanager
def drawing(clips: list[Clip], workers: Workers, store: Store) -> Iterator[None]:
    """The workers draw during the block. On leaving it, each clip is stored as it arrives."""
    with progress("Drawing", sum(len(clip.frames) for clip in clips), workers.count) as advance:
        jobs = {workers.start(clip): clip for clip in clips}
        yield
        while jobs:
            done, _ = wait(jobs, _CHECK_EVERY, FIRST_COMPLETED)
            # Failures come last, so that no finished clip is lost with them.
            for job in sorted(done, key=lambda job: job.exception() is not None):
                store.put(jobs[job].key(), job.result())
            if done:
                advance([len(jobs.pop(job).frames) for job in done])
            else:
                workers.check()
