import os

import pytest

from intellidance.cli import main
from intellidance.storage.store import Store, digest


def test_an_entry_is_made_once(tmp_path):
    made = iter([b"first", b"second"])
    assert [Store(tmp_path).fetch(digest(1), made.__next__) for _ in range(2)] == [b"first"] * 2


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-1], lambda b: b[:-1] + b"!"])
def test_a_damaged_entry_is_made_again(tmp_path, damage):
    store = Store(tmp_path)
    store.put(digest(1), b"sound")
    (path,) = store.sizes()
    path.write_bytes(damage(path.read_bytes()))
    assert store.fetch(digest(1), lambda: b"again") == store.get(digest(1)) == b"again"


def test_the_entries_used_longest_ago_go_first(tmp_path):
    store = Store(tmp_path, limit=2500)
    for number in range(4):
        store.put(digest(number), bytes(1000))
        os.utime(store.folder / f"{digest(number)}.entry", (number, number))
    store.get(digest(0))
    store.trim()
    assert [number for number in range(4) if store.get(digest(number))] == [0, 3]


def test_the_command_shows_the_cache_and_clears_only_what_is_ours(tmp_path, capsys):
    store = Store(tmp_path)
    store.put(digest(1), bytes(2_000_000))
    theirs = [tmp_path / "notes.entry", store.folder / "notes.entry"]
    for path in theirs:
        path.write_text("mine")
    assert main(["cache", "--cache-dir", str(tmp_path)]) == 0
    assert "2.0 MB of at most 4,000 MB" in capsys.readouterr().out
    assert main(["cache", "--clear", "--cache-dir", str(tmp_path)]) == 0
    assert sorted(path for path in tmp_path.rglob("*") if path.is_file()) == sorted(theirs)
