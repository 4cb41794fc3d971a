"""Write a file whole or not at all, whatever becomes of the process."""

import os
import secrets
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from perceptron_core.errors import InputError


def check_writable(folder: Path, advice: str = "") -> None:
    """Make the folder if need be, and refuse one in which no file can be written."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        why = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(f"cannot write in this folder: {why}{advice}", folder) from None


def write_whole(path: Path, pieces: Iterable[bytes]) -> None:
    """Until the last piece is on the disk, an earlier file at `path` stays as it was.

    On Linux the draft has no name, so a killed process leaves nothing. Elsewhere it may leave
    a file ending in `.partial`, which is not hidden because it may hold private data.
    """
    draft = path.with_name(f"{path.name[:64]}.{secrets.token_hex(4)}.partial")
    nameless = _open_nameless(path.parent)
    try:
        with open(draft if nameless is None else nameless, "wb") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())  # or a power cut could leave an empty file
            if nameless is not None:
                # Without some `src_dir_fd`, Python before 3.13 would link /proc's own entry.
                os.link(f"/proc/self/fd/{nameless}", draft, src_dir_fd=nameless)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def move_whole(finished: Path, path: Path) -> None:
    """As `write_whole`, for a finished file elsewhere on the same disk."""
    with finished.open("r+b") as file:
        os.fsync(file.fileno())
    finished.replace(path)


def _open_nameless(folder: Path) -> int | None:
    if sys.platform == "linux" and os.path.isdir("/proc/self/fd"):
        with suppress(OSError):  # not every file system can
            return os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666)
    return None
