import hashlib
import os
import resource
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import av
import psutil
import pytest

TINY = "--minutes=1 --acts=crowd,fragments --quality=draft --voice=none --music=none"


class Render:
    """The real command, in a process group of its own, making a tiny film."""

    def __init__(self, out, cache, *flags, data="dances", largest_file=None, **popen):
        def prepare():
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs ignore it
            if largest_file:
                resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))

        self.film = Path(popen.get("cwd", "")) / out / "lecture.mp4"
        self.store = Path(popen.get("cwd", "")) / cache / "intellidance-store"
        command = [
            sys.executable,
            "-P",
            "-m",
            "intellidance",
            "render",
            data,
            *TINY.split(),
            *flags,
        ]
        jobs = [] if "--scheduler" in flags else ["--jobs", "2"]
        self.process = psutil.Popen(
            [*command, *jobs, "-o", out, "--cache-dir", cache],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
            preexec_fn=prepare,
            **popen,
        )

    def entries(self):
        return sorted(self.store.glob("*.entry"))

    def clips(self):
        """Their entries, the smallest first."""
        clips = (path for path in self.entries() if b"avc1" in path.read_bytes()[:100])
        return sorted(clips, key=lambda path: path.stat().st_size)

    def wait_for_clips(self):
        wait_until(lambda: self.clips() or self.process.poll() is not None)
        assert self.process.poll() is None, self.process.communicate()[0]

    def group(self):
        """The live processes that it started, orphans included."""
        members = []
        for process in psutil.process_iter():
            with suppress(psutil.NoSuchProcess, ProcessLookupError):
                if os.getsid(process.pid) == self.process.pid and process.status() != "zombie":
                    members.append(process)
        return members

    def finish(self, status=0):
        self.output = self.process.communicate(timeout=300)[0]
        assert self.process.returncode == status, self.output
        assert "Traceback" not in self.output and "leaked" not in self.output, self.output
        wait_until(lambda: not self.group(), seconds=20)
        return self

    def frames(self):
        with av.open(self.film) as film:
            return [hashlib.md5(f.to_ndarray()).digest() for f in film.decode(video=0)]


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


@pytest.fixture(scope="session")
def start():
    started = []
    yield lambda *arguments, **popen: started.append(Render(*arguments, **popen)) or started[-1]
    for render in started:
        for process in render.group():
            process.kill()


@pytest.fixture(scope="session")
def undisturbed(start, tmp_path_factory):
    """A finished render, whose frames every disturbed one must end up with."""
    folder = tmp_path_factory.mktemp("undisturbed")
    return start(folder / "out", folder / "cache").finish()


@pytest.fixture(scope="session")
def timeline(tmp_path_factory):
    from intellidance.lesson import gather
    from intellidance.planning import plan
    from intellidance.study import study

    lesson = gather("dances", minutes=2, voice="none")
    return plan(lesson, study(lesson, tmp_path_factory.mktemp("trace") / "trace.jsonl"))


@pytest.fixture(scope="session")
def by_manim():
    """Draws layers with Manim's own camera."""
    from manim import Camera

    from intellidance.stage.manim_paths import Sheets

    def draw(layers, width, height):
        camera = Camera(pixel_width=width, pixel_height=height)
        camera.capture_mobjects(Sheets().show(layers))
        return camera.pixel_array[..., :3].astype(int)

    return draw
