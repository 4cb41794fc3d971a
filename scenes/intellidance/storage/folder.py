"""Writing into the user's folder: only when all is done, and never over a file that is not ours.

`.intellidance/` in the folder holds a checksum of each file that we wrote, the work in progress,
and a lock, so that a second render into the same folder waits for the first.
"""

import errno
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from intellidance.storage.checksums import Checksums
from intellidance.storage.store import Store
from perceptron_core.atomic import move_whole, write_whole
from perceptron_core.errors import InputError, WorkError


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._own = path / ".intellidance"
        self._record = self._own / "written"
        self._sums = Checksums(self._own / "known")

    def check(self, names: Iterable[str]) -> None:
        """Refuse if writing these files would destroy one that is not ours, or was edited."""
        for name in names:
            target = self.path / name
            for parent in target.parents:
                if os.path.lexists(parent) and not parent.is_dir():
                    raise InputError("this is a file, where a folder is needed", parent)
            if os.path.lexists(target) and not self._is_ours(name):
                raise InputError(
                    "IntelliDance did not write this file, or it has been edited since, so it "
                    "will not be replaced. Move it, or choose another folder with -o",
                    target,
                )

    @contextmanager
    def drafting(self, say: Callable[[str], None]) -> Iterator[Path]:
        """An empty folder to work in, on the same disk, and removed afterwards."""
        drafts = self._own / "drafts"
        new = [folder for folder in (self.path, *self.path.parents) if not folder.exists()]
        with self._locked(say):
            try:
                shutil.rmtree(drafts, ignore_errors=True)  # left by a render that was killed
                drafts.mkdir()
                yield drafts
            except OSError as error:  # a full disk, say
                unnamed = self.path if error.errno == errno.ENOSPC else "a file"
                raise WorkError(
                    f"could not write {error.filename or unnamed}: {error.strerror or error}. "
                    "Finished clips are kept for the next run"
                ) from error
            finally:
                shutil.rmtree(drafts, ignore_errors=True)
                if not self._record.exists():  # nothing was ever published: leave nothing behind
                    with suppress(OSError):
                        (self._own / "lock").unlink()
                        for folder in (self._own, *new):
                            folder.rmdir()

    def _locked(self, say: Callable[[str], None]) -> AbstractContextManager[object]:
        lock = FileLock(self._own / "lock")
        try:
            return lock.acquire(blocking=False)
        except Timeout:
            say(f"Waiting for another render into {self.path}")
        except OSError as error:
            raise InputError(f"cannot write in this folder: {error.strerror}", self.path) from error
        try:
            return lock.acquire()
        except FileNotFoundError:  # the other failed, and removed the folder that it had made
            return self._locked(say)

    def unless_held(self, draft: Path, key: str, store: Store, write: Callable[[], None]) -> None:
        """Write a draft, or only link to the folder's file if that was written for the same key."""
        held = self.path / draft.name
        if store.get(key) == self._sums.of(held).encode():
            with suppress(OSError):  # not every system has links
                draft.symlink_to(held.absolute())
                return
        write()
        store.put(key, self._sums.of(draft).encode())

    def changes(self, drafts: Path) -> dict[str, str]:
        """The checksum of each draft that differs from the folder's file, if all may be written."""
        sums = {name: self._sums.of(drafts / name) for name in _files(drafts)}
        changes = {n: new for n, new in sums.items() if new != self._sums.of(self.path / n)}
        self.check(changes)
        return changes

    def publish(
        self, drafts: Path, replacing: str | None = None, sparing: Sequence[Path] = ()
    ) -> list[Path]:
        """Move the drafts into place. Earlier files of ours that match `replacing` are removed,
        unless they are among `sparing`."""
        names, changes = _files(drafts), self.changes(drafts)
        # Recorded first and beside the old sums, so all stay ours after a crash between moves.
        self._write_record(self._written() | set(changes.items()))
        for name in changes:
            (self.path / name).parent.mkdir(exist_ok=True)
            move_whole(drafts / name, self.path / name)
        self._sums.keep({self.path / name: new for name, new in changes.items()})
        for earlier in self.path.glob(replacing) if replacing else ():
            name = earlier.relative_to(self.path).as_posix()
            if (
                name not in names
                and self._is_ours(name)
                and not any(map(earlier.samefile, sparing))
            ):
                earlier.unlink()
        current = {
            (name, checksum)
            for name, checksum in self._written()
            if changes.get(name, checksum) == checksum and (self.path / name).exists()
        }
        self._write_record(current)
        return [self.path / name for name in names]

    def disown(self, name: str, say: Callable[[str], None]) -> None:
        """From now on this file is the user's, even if it equals one that we wrote."""
        if name in dict(self._written()):
            with self._locked(say):
                self._write_record({entry for entry in self._written() if entry[0] != name})

    def _is_ours(self, name: str) -> bool:
        is_link = (self.path / name).is_symlink()
        return not is_link and (name, self._sums.of(self.path / name)) in self._written()

    def _written(self) -> set[tuple[str, str]]:
        lines = self._record.read_text("utf-8", "replace") if self._record.exists() else ""
        return {(line[66:], line[:64]) for line in lines.splitlines()}

    def _write_record(self, written: set[tuple[str, str]]) -> None:
        write_whole(self._record, (f"{sha}  {name}\n".encode() for name, sha in sorted(written)))


def _files(folder: Path) -> list[str]:
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())
