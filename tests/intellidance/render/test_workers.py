import os
import subprocess
import sys
import time

import psutil
import pytest

from intellidance.render.jobs.workers import local_workers

# The worker's `getppid` never changes, as on Windows.
PARENT = """
import os, time
from intellidance.render.jobs.workers import local_workers

def as_on_windows():
    parent = os.getppid()
    os.getppid = lambda: parent
    return os.getpid()

with local_workers(1) as workers:
    print(workers.executor.submit(as_on_windows).result(), flush=True)
    time.sleep(600)
"""


def test_a_worker_ends_with_a_killed_parent_even_where_it_gets_no_new_one():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", PARENT], **pipes) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
        try:
            assert parent.communicate(timeout=60)[0] == b""  # the worker holds the pipe open
        except subprocess.TimeoutExpired:
            worker.kill()
            raise


@pytest.mark.slow
def test_a_worker_that_has_grown_is_replaced_without_a_word(recwarn):
    def grow():
        os.ballast = b"x" * 900_000_000
        time.sleep(1.1)  # loky looks once a second

    with local_workers(1) as workers:
        first, _, last = [workers.executor.submit(job) for job in (os.getpid, grow, os.getpid)]
        assert first.result() != last.result()
    assert not recwarn.list
