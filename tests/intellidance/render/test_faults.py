"""Real renders, interrupted and obstructed."""

import hashlib
import os
import shutil
import signal

import pytest

pytestmark = pytest.mark.slow


def published(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def ctrl_c(render):
    os.killpg(render.process.pid, signal.SIGINT)


def kill_a_worker(render):
    next(p for p in render.group() if "popen_loky" in " ".join(p.cmdline())).kill()


FAULTS = {
    "Ctrl-C": (ctrl_c, 130),
    "SIGTERM": (lambda render: render.process.terminate(), -signal.SIGTERM),
    "SIGKILL": (lambda render: render.process.kill(), -signal.SIGKILL),
    "a dead worker": (kill_a_worker, 1),
}


@pytest.fixture
def out(tmp_path, undisturbed):
    """A folder that holds an earlier film."""
    return shutil.copytree(undisturbed.film.parent, tmp_path / "out")


@pytest.fixture
def stock(tmp_path, undisturbed):
    """Fills the gaps in the cache but for some clips, so that a test draws only what it needs."""

    checksum = hashlib.sha256(undisturbed.film.read_bytes()).hexdigest().encode()

    def fill(but=()):
        store = tmp_path / "cache" / undisturbed.store.name
        store.mkdir(parents=True, exist_ok=True)
        for entry in set(undisturbed.entries()) - set(but):
            # Without the film's checksum, the film is joined again even where the folder has it.
            if not (store / entry.name).exists() and checksum not in entry.read_bytes():
                shutil.copy(entry, store)
        return store

    return fill


@pytest.mark.parametrize("fault", FAULTS)
def test_after_a_fault_the_earlier_film_is_whole_and_the_next_run_resumes(
    fault, start, out, stock, undisturbed, tmp_path
):
    strike, status = FAULTS[fault]
    earlier = published(out), undisturbed.frames()
    inode = (out / "lecture.mp4").stat().st_ino
    first = start(out, tmp_path / "cache")
    first.wait_for_clips()
    strike(first)
    first.finish(status)
    assert (published(out), first.film.stat().st_ino) == (earlier[0], inode)
    kept = {path: path.stat().st_ino for path in first.entries()}
    assert len(kept) < len(undisturbed.entries())

    if fault != "SIGKILL":  # only after the harshest are the other clips really drawn
        stock()
    first.film.unlink()
    assert start(out, tmp_path / "cache").finish().frames() == earlier[1]
    assert {path: path.stat().st_ino for path in kept} == kept
    assert not (out / ".intellidance" / "drafts").exists()


@pytest.mark.parametrize("full_at", ["a clip", "the film"])
def test_a_full_disk(full_at, start, out, stock, undisturbed, tmp_path):
    """A limit on the size of files makes writes fail half-way, as a full disk does."""
    too_large = undisturbed.clips()[-1] if full_at == "a clip" else undisturbed.film
    stock(but=[too_large])
    earlier = published(out)
    limit = too_large.stat().st_size - 1000
    # From the trace in place, which is larger than any clip and must not be what fails.
    failed = start(out, tmp_path / "cache", data=out / "trace.jsonl", largest_file=limit).finish(1)
    assert "clips to draw" in failed.output
    assert f"could not write {failed.store if full_at == 'a clip' else out}" in failed.output
    assert published(out) == earlier
    assert not list(failed.store.glob("*.partial"))
    stock()
    failed.film.unlink()
    assert start(out, tmp_path / "cache").finish().frames() == undisturbed.frames()


def test_damaged_clips_are_drawn_again(start, stock, undisturbed, tmp_path):
    cut, flipped = (stock() / clip.name for clip in undisturbed.clips()[:2])
    cut.write_bytes(cut.read_bytes()[:-100])
    damaged = bytearray(flipped.read_bytes())
    damaged[len(damaged) // 2] ^= 1
    flipped.write_bytes(damaged)
    render = start(tmp_path / "out", tmp_path / "cache").finish()
    assert "; 2 of " in render.output
    assert render.frames() == undisturbed.frames()


def test_renders_at_once_share_a_cache_and_a_folder(start, stock, undisturbed, tmp_path):
    stock(but=undisturbed.clips()[:3])
    renders = [start(tmp_path / out, tmp_path / "cache") for out in ("a", "a", "b")]
    for render in renders:
        assert render.finish().frames() == undisturbed.frames()


def test_a_cache_that_is_cleared_mid_run(start, undisturbed, tmp_path):
    render = start(tmp_path / "out", tmp_path / "cache")
    render.wait_for_clips()
    for entry in render.entries():
        entry.unlink()
    assert render.finish().frames() == undisturbed.frames()


def test_odd_paths_and_stray_files_change_nothing(start, stock, undisturbed, tmp_path):
    (tmp_path / "manim.cfg").write_text("not a configuration")
    (tmp_path / "numpy.py").write_text("raise SystemExit('shadowed')")
    (tmp_path / ".config/manim").mkdir(parents=True)
    (tmp_path / ".config/manim/manim.cfg").write_text("[CLI]\nrenderer = opengl\nframe_height = 3")
    odd = "http:it's {x} 100%d [red]é 舞\n"
    stock(but=undisturbed.clips()[:1]).parent.rename(tmp_path / f"{odd}cache")
    home = os.environ | {"HOME": str(tmp_path)}
    render = start(odd, odd + "cache", cwd=tmp_path, env=home).finish()
    assert render.frames() == undisturbed.frames()
    assert not (tmp_path / "media").exists()


@pytest.mark.parametrize("name", ["lecture.mp4", "transcript.md", "trace.jsonl"])
def test_a_file_that_we_did_not_write_is_refused_before_any_drawing(name, start, tmp_path):
    (tmp_path / name).write_text("mine")
    render = start(tmp_path, tmp_path / "cache").finish(2)
    assert name in render.output
    assert published(tmp_path) == {name: b"mine"}
    assert not render.clips()
