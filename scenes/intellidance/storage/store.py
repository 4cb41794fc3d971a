"""A bounded store on disk for work that is slow to redo: clips, speech, sound and runs.

An entry appears by one rename, so a crash or a second render cannot leave half of one, and it
starts with a checksum, so a damaged one counts as missing. Only our own files are ever removed.
"""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
import platformdirs

from perceptron_core.atomic import check_writable, write_whole

LIMIT = 4 * 10**9  # bytes
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_OUR_FILES = "[0-9a-f]" * 64 + ".*"


def digest(*parts: object) -> str:
    """The key for what shapes an entry: text, numbers, bytes, structs and their collections."""
    return hashlib.sha256(msgspec.msgpack.encode(parts, order="deterministic")).hexdigest()


class Store:
    def __init__(self, folder: Path | None = None, limit: int = LIMIT) -> None:
        """Without a folder: `INTELLIDANCE_CACHE` if it is set, else the user's cache folder."""
        folder = Path(
            folder
            or os.environ.get("INTELLIDANCE_CACHE")
            or platformdirs.user_cache_dir("intellidance")
        )
        self.folder = folder.expanduser().absolute() / "intellidance-store"
        self.limit = limit

    def check(self) -> None:
        check_writable(self.folder, ". It is the cache; name another with --cache-dir")

    def get(self, key: str) -> bytes | None:
        path = self._path(key)
        try:
            with path.open("rb", buffering=0) as file:
                checksum, data = file.read(_CHECKSUM_BYTES), file.read()
            os.utime(path)  # the entries used longest ago go first
        except OSError:
            return None
        return data if checksum == _checksum(key, data) else None

    def put(self, key: str, data: bytes) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            write_whole(self._path(key), (_checksum(key, data), data))
        except FileNotFoundError:  # the store was cleared just now
            pass
        except OSError as error:  # a failed write names no file, so the user cannot tell the disk
            raise OSError(error.errno, error.strerror, str(self.folder)) from error

    def fetch(self, key: str, make: Callable[[], bytes]) -> bytes:
        """The entry, made and kept first if it is missing or damaged."""
        data = self.get(key)
        if data is None:
            self.put(key, data := make())
        return data

    def sizes(self) -> dict[Path, int]:
        """Our files and their sizes in bytes, the most recently used first."""
        found = {}
        for path in self.folder.glob(_OUR_FILES):
            with suppress(FileNotFoundError):
                found[path] = path.stat()
        newest_first = sorted(found, key=lambda path: -found[path].st_mtime_ns)
        return {path: found[path].st_size for path in newest_first}

    def trim(self) -> None:
        """Remove the entries used longest ago until the rest fit the limit."""
        total = 0
        for path, size in self.sizes().items():
            total += size
            if total > self.limit:
                path.unlink(missing_ok=True)

    @contextmanager
    def bounded(self) -> Iterator[None]:
        """Trim before and after a piece of work, and not during it, which may need any entry."""
        self.check()
        self.trim()
        try:
            yield
        finally:
            self.trim()

    def clear(self) -> None:
        for path in self.sizes():
            path.unlink(missing_ok=True)

    def _path(self, key: str) -> Path:
        return self.folder / f"{key}.entry"


def _checksum(key: str, data: bytes) -> bytes:
    checksum = hashlib.sha256(key.encode())
    checksum.update(data)
    return checksum.digest()
