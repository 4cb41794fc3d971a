"""What is being done, and how long it has left."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

from intellidance import terminal
from intellidance.terminal import Say

_UNITS = (86_400, "days"), (3600, "hours"), (60, "min"), (1, "s")
_LOG_EVERY = 10  # seconds between lines, where there is no terminal to draw a bar in


def roughly(seconds: float) -> str:
    size, unit = next((size, unit) for size, unit in _UNITS if seconds >= 5 * size / 3 or size == 1)
    return f"{max(round(seconds / size), 1):,} {unit}"


@contextmanager
def meter(doing: str, say: Say = terminal.say) -> Iterator[Callable[[float, float], None]]:
    """Gives a function to call with the share that is done and the seconds that are left."""
    console = Console()
    live = (console.is_terminal or console.is_jupyter) and say is terminal.say
    columns = TextColumn(doing), BarColumn(), TaskProgressColumn(), TextColumn("{task.description}")
    logged = time.monotonic()

    def show(share: float, seconds: float) -> None:
        nonlocal logged
        left = f"about {roughly(seconds)} left"
        bar.update(task, completed=share, description=left)
        if not live and share < 1 and time.monotonic() - logged > _LOG_EVERY:
            logged = time.monotonic()
            say(f"{doing}: {share:.0%}, {left}")

    with Progress(*columns, console=console, transient=True, disable=not live) as bar:
        task = bar.add_task("", total=1)
        yield show


@contextmanager
def progress(doing: str, total: float, workers: int = 1) -> Iterator[Callable[[list[int]], None]]:
    """Gives a function to call with the sizes of the pieces of work that have just finished."""
    started, done = time.monotonic(), 0.0

    def advance(pieces: list[int]) -> None:
        nonlocal done
        done += sum(pieces)
        begun = min(done + pieces[0] * (workers - 1) / 2, total)  # the others are half done
        show(done / total, (time.monotonic() - started) * (total - begun) / begun)

    with meter(doing) as show:
        yield advance
