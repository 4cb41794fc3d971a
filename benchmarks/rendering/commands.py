"""Timing a command from outside."""

import os
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil


class Run(NamedTuple):
    wall: float
    cpu: float  # of all its processes
    drawing: float  # from handing out the clips to storing the last
    workers: int
    worker_memory: int  # the peak of the largest, in bytes
    film_seconds: int


def run(command: list[str], folder: Path, name: str) -> Run:
    """Run in `folder`, with the cache of this name."""
    cache = folder / f"{name}-cache"
    environment = os.environ | {"INTELLIDANCE_CACHE": str(cache)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    before, started = os.times(), time.time()
    process = psutil.Popen(command, cwd=folder, env=environment, **pipes)
    with ThreadPoolExecutor(1) as watcher:
        peak = watcher.submit(_peak_of_children, process)
        lines = [(time.time(), line) for line in process.stdout]
        status, wall, after = process.wait(), time.time() - started, os.times()
    output = "".join(line for _, line in lines)
    if status:
        raise SystemExit(f"{' '.join(command)} failed:\n{output}")
    cpu = sum(after[2:4]) - sum(before[2:4])
    if not (length := re.search(r"lasts (\d+):(\d+)", output)):
        return Run(wall, cpu, 0, 0, peak.result(), 0)
    handed_out = next(when for when, line in lines if length[0] in line)
    # Joining reads every clip and so touches it: the earliest touch is the end of the drawing.
    joined = min(path.stat().st_mtime for path in cache.rglob("*.entry") if _is_clip(path))
    workers = int(re.findall(r"with (\d+) worker", output)[0])
    seconds = 60 * int(length[1]) + int(length[2])
    return Run(wall, cpu, joined - handed_out, workers, peak.result(), seconds)


def _is_clip(path: Path) -> bool:
    with path.open("rb") as file:
        return b"avc1" in file.read(100)


def _peak_of_children(process: psutil.Popen) -> int:
    peak = 0
    while process.is_running():
        with suppress(psutil.NoSuchProcess):
            peak = max([peak, *(child.memory_info().rss for child in process.children())])
        time.sleep(0.1)
    return peak
