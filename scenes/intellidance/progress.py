"""What is being done, and how long it has left."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

from intellidance.terminal import say

_LOG_EVERY = 10  # seconds between lines, where there is no terminal to draw a bar in


def roughly(seconds: float) -> str:
    return f"{max(round(seconds), 1)} s" if seconds < 100 else f"{round(seconds / 60)} min"


@contextmanager
def progress(doing: str, total: float, hands: int = 1) -> Iterator[Callable[[list[int]], None]]:
    """Gives a function to call with the sizes of pieces of work, as so many hands finish them."""
    console = Console()
    live = console.is_terminal or console.is_jupyter
    columns = TextColumn(doing), BarColumn(), TaskProgressColumn(), TextColumn("{task.description}")
    started = logged = time.monotonic()
    done = 0.0

    def advance(pieces: list[int]) -> None:
        nonlocal done, logged
        done, now = done + sum(pieces), time.monotonic()
        begun = min(done + pieces[0] * (hands - 1) / 2, total)  # the others are half-way through
        left = f"about {roughly((now - started) * (total - begun) / begun)} left"
        bar.update(task, completed=done, description=left)
        if not live and done < total and now - logged > _LOG_EVERY:
            logged = now
            say(f"{doing}: {done / total:.0%}, {left}")

    with Progress(*columns, console=console, transient=True, disable=not live) as bar:
        task = bar.add_task("", total=total)
        yield advance
