"""A trace holds all the data, so it is where the user asked for it, and nowhere else."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from intellidance.cli import main
from intellidance.lesson import gather
from intellidance.pipeline import exports_trace
from perceptron_core.verify import verify

FILM = "--quality draft --voice none --music none --jobs 1"
RENDER = f"--minutes 1 --acts crowd {FILM}"
CONTRAST = f"--learner perceptron --learner voted {FILM}"

# Runs a command, and has it end by a signal as soon as a function returns.
STRUCK = """
import os, sys
from intellidance.cli import main
number, function, *arguments = sys.argv[1:]

def strike(frame, event, _):
    if event == "return" and frame.f_code.co_name == function:
        os.kill(os.getpid(), int(number))

sys.setprofile(strike)
main(arguments)
"""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("mine.tsv").write_text("".join(f"yes\tab{c}\nno\txy{c}\n" for c in "cdefgh"))

    def run(command):
        assert main(command.split()) == 0, capsys.readouterr().err
        return capsys.readouterr().out

    return run


def traces(folder="."):
    """Hidden and unfinished ones too."""
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return sorted(path.as_posix() for path in files if b'"event":"start"' in path.read_bytes())


def test_only_samples_get_a_trace_unasked(run):
    Path("lesson.toml").write_text('data = "strings"')
    assert exports_trace(gather("dances")) and exports_trace(gather("lesson.toml"))
    assert exports_trace(gather("mine.tsv", export="trace"))
    assert not exports_trace(gather("mine.tsv"))
    assert not exports_trace(gather("strings", test="mine.tsv"))


@pytest.mark.parametrize(
    ("command", "number", "after"),
    [
        ("trace mine.tsv -o out/run.jsonl", signal.SIGTERM, "_train_perceptron"),
        ("trace mine.tsv -o out/run.jsonl", signal.SIGKILL, "verify"),
        (f"render mine.tsv {RENDER}", signal.SIGKILL, "verify"),
        (f"render mine.tsv {RENDER}", signal.SIGKILL, "examine"),
        (f"contrast mine.tsv {CONTRAST}", signal.SIGKILL, "study"),
        ("storyboard mine.tsv --jobs 1", signal.SIGKILL, "examine"),
    ],
)
def test_a_killed_run_leaves_no_trace(run, tmp_path, command, number, after):
    (tmp_path / "temporary").mkdir()
    done = subprocess.run(
        [sys.executable, "-c", STRUCK, str(int(number)), after, *command.split()],
        env=os.environ | {"TMPDIR": str(tmp_path / "temporary")},
        capture_output=True,
    )
    assert done.returncode == -number, done.stderr
    assert traces() == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "written"),
    [
        (f"render mine.tsv {RENDER}", ["out/trace.jsonl"]),
        (f"contrast mine.tsv {CONTRAST}", ["out/trace-a.jsonl", "out/trace-b.jsonl"]),
    ],
)
def test_a_trace_is_written_on_request_and_leaves_with_its_film(run, command, written):
    assert "holds all" not in run(f"{command} --export trace")
    assert traces() == written
    assert all(verify(path).ok for path in written)
    assert f"Removed {written[0]}" in run(command)
    assert traces() == []


@pytest.mark.slow
def test_a_trace_that_the_user_stored_or_renders_from_is_kept_and_named(run):
    notice = "out/trace.jsonl holds all the data"
    run(f"render mine.tsv {RENDER} --export trace")
    stored = Path("out/trace.jsonl").read_bytes()
    assert notice in run(f"render out/../out/trace.jsonl {RENDER}")
    assert notice in run("storyboard mine.tsv --minutes 1 --acts crowd --jobs 1")
    run("trace mine.tsv -o out/trace.jsonl")  # the very same bytes, but now the user's
    assert notice in run(f"render mine.tsv {RENDER}")
    assert main(f"render strings {RENDER}".split()) == 2
    assert Path("out/trace.jsonl").read_bytes() == stored
    assert traces() == ["out/trace.jsonl"]


@pytest.mark.slow
def test_an_old_trace_is_not_replaced_by_its_own_export(run):
    old = (Path(__file__).parents[1] / "perceptron_core/format1/words.jsonl").read_bytes()
    Path("trace.jsonl").write_bytes(old)
    run(f"render trace.jsonl -o . {RENDER} --export trace")
    assert Path("trace.jsonl").read_bytes() == old
