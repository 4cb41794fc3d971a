"""The same clip jobs on a Dask cluster. Pictures go out and clips come back: no disk is shared."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from threading import Lock
from typing import Any

from intellidance.render.clip import Clip, make
from intellidance.render.fingerprint import fingerprint, fonts
from intellidance.render.jobs.workers import Workers
from perceptron_core.errors import InputError, WorkError

PATIENCE = 20  # seconds to wait for the scheduler, and for it to have a worker
_drawing = Lock()  # a worker's threads share one canvas


class Cluster(Workers):
    def __init__(self, client: Any) -> None:
        self._client = client
        self.check()
        versions = client.run(fingerprint, on_error="return")
        for address, theirs in versions.items():
            if theirs != fingerprint():
                raise WorkError(f"the worker at {address} {_difference(theirs)}")
        super().__init__(client.get_executor(pure=False), len(versions))

    def start(self, batch: list[Clip]) -> Future[list[bytes]]:
        return self.executor.submit(_make_if_alike, batch, fingerprint(), fonts(batch[0].picture))

    def warm_up(self) -> None:
        """A cluster's workers are running already."""

    def check(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError as error:
            raise WorkError(f"the scheduler has had no workers for {PATIENCE} s") from error


@contextmanager
def cluster(address: str) -> Iterator[Cluster]:
    try:
        import distributed
        from distributed.comm.core import CommClosedError
        from distributed.utils import silence_logging_cmgr
    except ImportError as error:
        advice = "install the `cluster` extra, as `./run install cluster` does"
        raise InputError(f"--scheduler needs Dask: {advice}") from error
    try:
        client: Any = distributed.Client(address, timeout=PATIENCE, set_as_default=False)
    except ValueError as error:
        raise InputError(f"{address} is not a scheduler's address ({error})") from error
    except OSError as error:
        raise WorkError(f"no Dask scheduler answers at {address}") from error
    with silence_logging_cmgr(logging.CRITICAL), client:  # Dask logs a traceback for a lost link
        try:
            yield Cluster(client)
        except (CancelledError, distributed.KilledWorker, CommClosedError) as error:
            raise WorkError(
                f"the cluster at {address} was lost, or its workers keep dying. "
                "Finished clips are kept: run the same command again to carry on"
            ) from error


def _difference(theirs: dict[str, str] | Exception) -> str:
    if isinstance(theirs, Exception):
        return f"cannot run this version of IntelliDance ({theirs})"
    differences = [
        f"{name} is {theirs.get(name)} there and {ours} here"
        for name, ours in fingerprint().items()
        if theirs.get(name) != ours
    ]
    return f"has another version: {'; '.join(differences)}"


def _make_if_alike(
    batch: list[Clip], versions: dict[str, str], fallbacks: list[str]
) -> list[bytes]:
    """Checked again with each job, because workers may join late."""
    with _drawing:
        if versions != fingerprint():
            raise WorkError("a worker with another version has joined the cluster")
        if fallbacks != fonts(batch[0].picture):
            raise WorkError("a worker has other fonts than this machine for the film's text")
        return make(batch)
