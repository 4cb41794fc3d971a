"""Processes on this machine that draw, and that never outlive the render that started them."""

import gc
import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker

import loky
import psutil

from intellidance.render.clip import Clip, make
from intellidance.timeline.beats import Picture
from perceptron_core.errors import WorkError

# Each process gets one core, and imports nothing from the folder that the user is in.
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "PYTHONSAFEPATH": "1"}
# glibc keeps one encoder's freed frames for the next, instead of asking the kernel for new pages.
_ENVIRONMENT |= {"MALLOC_MMAP_THRESHOLD_": "33000000", "MALLOC_TRIM_THRESHOLD_": "1000000000"}
_ENVIRONMENT |= {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"}  # and asks for huge ones
# loky replaces a process that grows by this many bytes. Its own limit is less than those frames.
_ENVIRONMENT |= {"LOKY_MAX_MEMORY_LEAK_SIZE": "8e8"}
_NO_WORD_OF_LEAKS = "ignore:resource_tracker"


class Workers:
    """Clip jobs, on any executor."""

    def __init__(self, executor: Executor, count: int) -> None:
        self.executor, self.count = executor, count

    def start(self, batch: list[Clip]) -> Future[list[bytes]]:
        return self.executor.submit(make, batch)

    def draw(self, clip: Clip) -> bytes:
        return self.start([clip]).result()[0]

    def warm_up(self) -> None:
        """Have the processes start, and load their libraries, while the film is being planned."""
        with _ctrl_c_held():
            for _ in range(self.count):
                self.executor.submit(_load)

    def check(self) -> None:
        """Raise if the jobs can never finish. A local pool fails its jobs by itself."""


@contextmanager
def local_workers(count: int | None) -> Iterator[Workers]:
    """By default one for each core that we may use. They start with the first job."""
    count = count or loky.cpu_count()
    # This starts loky's tracker, with our -W options. After a kill it frees the pool's locks, and
    # would warn that they had leaked.
    sys.warnoptions.append(_NO_WORD_OF_LEAKS)
    try:
        executor = loky.ProcessPoolExecutor(
            count, initializer=_start, initargs=(os.getpid(),), env=_ENVIRONMENT
        )
    finally:
        sys.warnoptions.remove(_NO_WORD_OF_LEAKS)
    try:
        with warnings.catch_warnings():  # such a restart loses nothing, and needs nothing done
            warnings.filterwarnings("ignore", "A worker was restarted")
            yield Workers(executor, count)
    except BrokenExecutor as error:
        raise WorkError(
            "a drawing process died, perhaps for want of memory (try a lower --jobs). "
            "Finished clips are kept: run the same command again to carry on"
        ) from error
    finally:
        executor.shutdown(kill_workers=True)


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Block SIGINT. Processes started meanwhile inherit that, so it cannot break their start."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # now, because starting it lifts the mask
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


def _start(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    if sys.platform != "win32":
        os.nice(3)  # all work waits for the parent, so it gets the higher priority
    gc.set_threshold(50_000)  # drawing makes many small objects, and no cycles
    threading.Thread(target=_follow, args=(parent,), daemon=True).start()


def _load() -> None:
    from intellidance.render.frames import still

    still(Picture(1), 0, size=(32, 18))
    gc.freeze()  # or every full collection would walk all of numba


def _follow(parent: int) -> None:
    """A parent that is killed cannot stop its workers, so they watch for its end.

    Not by `os.getppid`, which on Windows goes on naming a parent that has died.
    """
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.2)
    os._exit(1)
