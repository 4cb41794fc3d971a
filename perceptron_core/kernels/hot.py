"""Hot loops: run as plain Python until they have cost as much as loading numba would."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any

import numpy as np

PATIENCE = 400_000  # steps of about a microsecond each, when interpreted
_WORTH_THREADS = 3_000_000


class HotLoop:
    """A function that writes its results into an argument. Both ways give the same bits."""

    def __init__(self, function: Callable[..., None]) -> None:
        self._function = function
        self._steps = 0

    @cached_property
    def _compiled(self) -> Callable[..., None]:
        import numba

        import perceptron_core.kernels.lanes_numba  # noqa: F401

        compiled: Callable[..., None] = numba.njit(cache=True, nogil=True)(self._function)
        return compiled

    def run(self, calls: Sequence[tuple[Any, ...]], steps: int) -> None:
        """Make independent calls that take about so many steps in all."""
        self._steps += steps
        loop = self._compiled if self._steps > PATIENCE else self._function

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
