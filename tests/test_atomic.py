import subprocess
import sys

import pytest

from perceptron_core import atomic
from perceptron_core.errors import InputError

STALLED = """
import sys, time
from pathlib import Path
from perceptron_core.atomic import write_whole

def pieces():
    yield bytes(100_000)
    print(flush=True)
    time.sleep(600)

write_whole(Path(sys.argv[1]), pieces())
"""


@pytest.fixture(params=["as it is", "without nameless files"])
def system(request, monkeypatch):
    if request.param != "as it is":
        monkeypatch.setattr(atomic, "_open_nameless", lambda folder: None)


def test_a_file_is_written_whole_or_not_at_all(tmp_path, system):
    path = tmp_path / ("x" * 250)
    atomic.write_whole(path, [b"ear", b"lier"])
    with pytest.raises(ZeroDivisionError):
        atomic.write_whole(path, (bytes(1 // size) for size in (1, 0)))
    assert [(each, each.read_bytes()) for each in tmp_path.iterdir()] == [(path, b"earlier")]
    (tmp_path / "ordinary").touch()
    assert path.stat().st_mode == (tmp_path / "ordinary").stat().st_mode


def test_a_killed_writer_leaves_nothing_hidden(tmp_path):
    (path := tmp_path / "run.jsonl").write_text("earlier")
    with subprocess.Popen([sys.executable, "-c", STALLED, path], stdout=subprocess.PIPE) as writer:
        assert writer.stdout.readline()
        writer.kill()
    assert path.read_text() == "earlier"
    left = [each.name for each in tmp_path.iterdir() if each != path]
    assert all(name.startswith("run.jsonl.") for name in left)
    assert not left or atomic._open_nameless(tmp_path) is None


@pytest.mark.parametrize("folder", ["file", "file/below"])
def test_a_folder_that_cannot_be_written_is_named(tmp_path, folder):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="cannot write in this folder") as refusal:
        atomic.check_writable(tmp_path / folder)
    assert refusal.value.file == tmp_path / folder
