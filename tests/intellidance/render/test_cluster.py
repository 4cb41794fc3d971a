"""A real Dask scheduler and real workers, on loopback."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import intellidance
from intellidance.render.clip import Clip
from intellidance.render.jobs import cluster as clusters
from intellidance.render.quality import QUALITIES
from intellidance.timeline.beats import Picture
from perceptron_core.errors import WorkError

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.slow

# Without a dashboard Dask still serves its health routes, by default on every interface.
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
CLIP = Clip(Picture(2), 0, 2, "dark", QUALITIES["draft"])


class Dask:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        file = folder / "scheduler.json"
        self.run("scheduler", "--port", "0", "--scheduler-file", file)
        self.client = distributed.Client(scheduler_file=file, set_as_default=False)
        self.address = self.client.scheduler.address

    def run(self, *arguments, **environment):
        """Each in a folder of its own, with a cache of its own."""
        home = self.folder / str(len(self.processes))
        home.mkdir()
        (home / "manim.cfg").write_text("not a configuration")
        environment = os.environ | {"INTELLIDANCE_CACHE": str(home)} | environment
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
        quiet = {"stderr": subprocess.DEVNULL}
        self.processes.append(subprocess.Popen(command, cwd=home, env=environment, **quiet))
        return self.processes[-1]

    def worker(self, **environment):
        process = self.run("worker", self.address, "--nthreads", "1", "--no-nanny", **environment)
        self.client.wait_for_workers(len(self.processes) - 1, timeout=120)
        return process


@pytest.fixture
def dask(tmp_path):
    dask = Dask(tmp_path)
    yield dask
    dask.client.close()
    for process in dask.processes:
        process.kill()
        process.wait()


def test_with_one_of_two_workers_killed_the_frames_equal_the_local_ones(
    dask, start, undisturbed, tmp_path
):
    doomed, _ = dask.worker(), dask.worker()
    render = start(tmp_path / "out", tmp_path / "cache", "--scheduler", dask.address)
    render.wait_for_clips()
    assert all(dask.client.processing().values())
    doomed.kill()
    assert render.finish().frames() == undisturbed.frames()


def test_a_worker_of_another_version_is_refused_whenever_it_joins(dask, tmp_path):
    edited = shutil.copytree(Path(intellidance.__file__).parent, tmp_path / "other/intellidance")
    with (edited / "stage" / "backdrop.py").open("a") as file:
        file.write("# edited\n")
    alike = dask.worker()
    with clusters.cluster(dask.address) as workers:
        dask.worker(PYTHONPATH=os.pathsep.join([str(edited.parent), *sys.path]))
        refusal = pytest.raises(WorkError, match="another version: intellidance is")
        with refusal, clusters.cluster(dask.address):
            pass
        alike.kill()
        with pytest.raises(WorkError, match="another version"):
            workers.start([CLIP]).result(timeout=120)


def test_no_scheduler_or_no_workers_is_an_error_and_not_a_wait(dask, monkeypatch):
    monkeypatch.setattr(clusters, "PATIENCE", 2)
    with pytest.raises(WorkError, match="no workers"), clusters.cluster(dask.address):
        pass
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(WorkError, match="no Dask scheduler"), clusters.cluster(address):
            pass


def test_a_lost_scheduler_ends_the_run_cleanly(dask, start, tmp_path):
    dask.worker()
    render = start(tmp_path / "out", tmp_path / "cache", "--scheduler", dask.address)
    render.wait_for_clips()
    dask.client.close()
    dask.processes[0].kill()
    assert "run the same command again" in render.finish(1).output
