import errno
import hashlib
import os
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from intellidance.storage import folder as folders
from intellidance.storage.folder import Folder
from intellidance.storage.store import Store
from perceptron_core.errors import InputError, WorkError


def write(path, files, replacing=None):
    with Folder(path).drafting(print) as drafts:
        for name, text in files.items():
            (drafts / name).parent.mkdir(exist_ok=True)
            (drafts / name).write_text(text)
        Folder(path).publish(drafts, replacing)


def contents(path):
    files = (p for p in path.rglob("*") if p.is_file() and ".intellidance" not in p.parts)
    return {p.relative_to(path).as_posix(): p.read_text() for p in files}


def test_our_files_are_replaced_and_those_of_others_are_kept(tmp_path):
    write(tmp_path, {"a": "1", "stills/1": "1", "stills/2": "1", "stills/3": "1"})
    (tmp_path / "stills/3").write_text("edited")
    (tmp_path / "stills/4").write_text("mine")
    write(tmp_path, {"a": "2", "stills/1": "2"}, replacing="stills/*")
    expected = {"a": "2", "stills/1": "2", "stills/3": "edited", "stills/4": "mine"}
    assert contents(tmp_path) == expected


@pytest.mark.parametrize("name", ["b", "c", "stills"])
def test_nothing_changes_if_an_edited_or_foreign_file_is_in_the_way(tmp_path, name):
    write(tmp_path, {"a": "1", "b": "1"})
    (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(InputError) as refusal:
        write(tmp_path, {"a": "2", "b": "2", "c": "2", "stills/1": "2"})
    assert refusal.value.file == tmp_path / name
    assert contents(tmp_path) == before


def test_a_full_disk_is_reported_with_the_folder(tmp_path):
    with (
        pytest.raises(WorkError, match="lecture: full"),
        Folder(tmp_path / "lecture").drafting(print),
    ):
        raise OSError(errno.ENOSPC, "full")


def test_a_link_is_not_replaced(tmp_path):
    (tmp_path / "a").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(InputError):
        write(tmp_path, {"a": "1"})


def test_a_foreign_file_that_is_already_right_is_left_alone_and_stays_foreign(tmp_path):
    (tmp_path / "trace").write_text("same")
    write(tmp_path, {"trace": "same"})
    with pytest.raises(InputError):
        write(tmp_path, {"trace": "other"})


def test_a_crash_between_two_moves_leaves_both_files_ours(tmp_path, monkeypatch):
    write(tmp_path, {"a": "1", "b": "1"})
    move = folders.move_whole
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(folders, "move_whole", lambda a, b: 1 / 0 if b.name == "b" else move(a, b))
        write(tmp_path, {"a": "2", "b": "2"})
    assert contents(tmp_path) == {"a": "2", "b": "1"}
    write(tmp_path, {"a": "3", "b": "3"})
    assert contents(tmp_path) == {"a": "3", "b": "3"}


def test_a_file_that_is_edited_during_the_work_is_kept(tmp_path):
    write(tmp_path, {"a": "1"})
    os.utime(tmp_path / "a", (0, 0))
    (folder := Folder(tmp_path)).check(["a"])
    with folder.drafting(print) as drafts, pytest.raises(InputError):
        (drafts / "a").write_text("2")
        (tmp_path / "a").write_text("3")
        folder.publish(drafts)
    assert contents(tmp_path) == {"a": "3"}


def test_a_large_file_is_read_again_only_when_it_has_changed(tmp_path, monkeypatch):
    write(tmp_path, {"film": "1" * 10**6})
    with monkeypatch.context() as patch:
        patch.delattr(hashlib, "file_digest")
        Folder(tmp_path).check(["film"])
    (tmp_path / ".intellidance/known").write_bytes(b"\xff damaged")
    write(tmp_path, {"film": "2" * 10**6})
    (tmp_path / "film").write_text("3" * 10**6)
    os.utime(tmp_path / "film", (0, 0))
    with pytest.raises(InputError):
        Folder(tmp_path).check(["film"])


def test_a_file_is_not_written_again_while_the_folder_holds_it(tmp_path):
    out, store, written = tmp_path / "out", Store(tmp_path / "cache"), []

    def make(text):
        def write():
            written.append(text)
            (drafts / "film").write_text(text)

        with (folder := Folder(out)).drafting(print) as drafts:
            folder.unless_held(drafts / "film", text, store, write)
            assert (drafts / "film").read_text() == text
            assert folder.publish(drafts) == [out / "film"]
        assert contents(out) == {"film": text}

    for text in "aabab":
        make(text)
    (out / "film").unlink()
    make("b")
    assert written == list("ababb")


def test_a_render_that_waited_goes_on_when_the_first_fails_and_removes_the_folder(tmp_path):
    waiting = Event()

    def second():
        with (folder := Folder(tmp_path / "out")).drafting(lambda _: waiting.set()) as drafts:
            (drafts / "a").write_text("1")
            folder.publish(drafts)

    with ThreadPoolExecutor(1) as pool:
        with Folder(tmp_path / "out").drafting(print):
            job = pool.submit(second)
            assert waiting.wait(60)
        job.result()
    assert contents(tmp_path) == {"out/a": "1"}
