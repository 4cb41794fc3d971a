"""The checksums of files. A film is large, so it is read again only if it has changed on disk."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from perceptron_core.atomic import write_whole

_LARGE = 10**6  # bytes; a smaller file is always read


class Checksums:
    def __init__(self, memo: Path) -> None:
        """`memo` carries those of large files from one run to the next. Losing it does no harm."""
        self._memo = memo
        self._known: dict[str, str] = {}  # by each file's state
        with suppress(OSError, ValueError):
            self._known = msgspec.json.decode(memo.read_bytes(), type=dict[str, str])

    def of(self, path: Path) -> str:
        """Empty if it is not a file."""
        if not path.is_file():
            return ""
        if (state := _state(path)) in self._known:
            return self._known[state]
        with path.open("rb") as file:
            checksum = hashlib.file_digest(file, "sha256").hexdigest()
        if state:
            self._known[state] = checksum
        return checksum

    def keep(self, moved: Mapping[Path, str]) -> None:
        """Note the checksums of files that have just been moved into place, for the next run."""
        if large := {state: known for path, known in moved.items() if (state := _state(path))}:
            with suppress(OSError):
                write_whole(self._memo, [msgspec.json.encode(large)])


def _state(path: Path) -> str:
    """Any edit or move changes it. Empty for a small file."""
    stat = path.stat()
    state = f"{path.name} {stat.st_ino} {stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns}"
    return state if stat.st_size >= _LARGE else ""
