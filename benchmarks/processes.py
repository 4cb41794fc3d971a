"""What a fresh process costs, from its start to its end."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple


class Timing(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    lines: list[tuple[float, str]]  # what it printed, and after how many seconds

    @property
    def output(self) -> str:
        return "".join(line for _, line in self.lines)


def python(arguments: list[str], folder: Path) -> Timing:
    command, began = [sys.executable, "-u", *arguments], time.perf_counter()
    with TemporaryFile("w+") as messages:
        process = subprocess.Popen(
            command, cwd=folder, stdout=subprocess.PIPE, stderr=messages, text=True
        )
        lines = [(time.perf_counter() - began, line) for line in process.stdout or ()]
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            messages.seek(0)
            sys.exit(messages.read() or f"{' '.join(arguments)} failed")
    seconds = time.perf_counter() - began
    unit = 1 if sys.platform == "darwin" else 1024
    return Timing(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6, lines)


def intellidance(arguments: list[str], folder: Path) -> Timing:
    return python(["-m", "intellidance", *arguments], folder)
