"""Compiling loops with numba, which is loaded only when it is needed."""

import hashlib
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from types import FunctionType
from typing import Any, ClassVar, TypeVar, cast

import numpy as np

PATIENCE = 400_000  # steps, of about a microsecond each, that a loop takes before it is compiled
_WORTH_THREADS = 3_000_000  # steps


F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F, **options: Any) -> F:
    """`numba.njit`, with a cache on disk where one can be written and without one elsewhere."""
    import numba

    function = _named_for_lanes(function)
    try:
        return cast(F, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # neither the install nor the home folder is writable
        return cast(F, numba.njit(**options)(function))


def _named_for_lanes(function: F) -> F:
    """A copy whose name, and so its file in numba's cache, changes with the code of the lanes.

    numba notices an edit only to the function's own file, yet compiles the lanes into it.
    """
    copy = FunctionType(
        function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
    )
    copy.__qualname__ = f"{function.__qualname__}_{_lanes_checksum()}"
    return cast(F, copy)


@cache
def _lanes_checksum() -> str:
    files = sorted(Path(__file__).parent.glob("lanes*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:8]


class HotLoop:
    """A function that runs as plain Python until it has cost as much as loading numba would.

    It writes its results into an argument, and both ways give the same bits. `needs` names a
    module that must be imported before it can be compiled.
    """

    is_patient: ClassVar[bool] = True  # if not, every loop is compiled at once

    def __init__(self, function: Callable[..., None], needs: str | None = None) -> None:
        self._function, self._needs = function, needs
        self._steps = 0

    @cached_property
    def _compiled(self) -> Callable[..., None]:
        if self._needs:
            import_module(self._needs)
        return compiled(self._function, nogil=True)

    def run(self, calls: Sequence[tuple[Any, ...]], steps: int) -> None:
        """Make independent calls that take about so many steps in all."""
        self._steps += steps
        loop = self._function if self.is_patient and self._steps <= PATIENCE else self._compiled

        def work(share: Sequence[tuple[Any, ...]]) -> None:
            with np.errstate(all="ignore"):
                for arguments in share:
                    loop(*arguments)

        threads = min(len(calls), cores()) if steps >= _WORTH_THREADS else 1
        if threads < 2:
            work(calls)
            return
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(work, (calls[at::threads] for at in range(threads))))


def cores() -> int:
    """All of them, unless OMP_NUM_THREADS says otherwise, as joblib's workers do."""
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return int(asked) if asked.isdecimal() and int(asked) else os.cpu_count() or 1
