"""The files in a folder or an archive, unpacked in memory and within the limit on size."""

import bz2
import gzip
import io
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import TypeAlias

from perceptron_core.errors import InputError
from perceptron_core.readers.files.source import read_bytes
from perceptron_core.readers.limits import MAX_BYTES, check_count, check_size

_Member: TypeAlias = tuple[str, int, Callable[[], bytes]]  # its name, its size, and how to read it

_COMPRESSED: dict[bytes, Callable[[io.BytesIO], io.BufferedIOBase]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9]1AY&SY": bz2.open,
    rb"\xfd7zXZ\0": lzma.open,
}
_PACKING = re.compile(r"(\.(tar|tgz|gz|bz2|xz|zip))+$", re.IGNORECASE)
_UNREAD_PACKING = {rb"\x28\xb5\x2f\xfd": "Zstandard", rb"7z\xbc\xaf": "7-Zip", rb"Rar!\x1a": "RAR"}
_NO_DATA = re.compile(
    r"""
    (^|/) (\.[^./] | __macosx/ | ~\$)                              # hidden, or Office's lock
    | (^|/) ([^/]*\.)? (readme\b[^/]* | licen[cs]e([.-][^/\ ]*)?) $
    | (^|/) (index | _success) $                                   # UCI's list, Spark's marker
    | (\.names | \.db | \.ini | ~) $
    """,
    re.VERBOSE,
)
_DAMAGE = (
    OSError, EOFError, ValueError, RuntimeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile,
    tarfile.TarError,
)  # fmt: skip


def unpacked_name(path: Path) -> Path:
    """`iris.csv` for `iris.csv.gz`."""
    path = path.resolve() if path.name in ("", "..") else path
    return path.parent / (_PACKING.sub("", path.name) or path.name)


def files_in(path: Path) -> dict[Path, bytes]:
    """The content of each data file, by its path. A plain file holds only itself."""
    try:
        files = _read(_of_folder(path), "the folder", path) if path.is_dir() else _of_file(path)
        if len(files) == 1 and path not in files:  # as for a folder that holds only iris.csv.gz
            files = {file: _decompressed(data, file) for file, data in files.items()}
            if _members(*files.values()):
                raise InputError("it holds only another archive; unpack that first", path)
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(f"cannot open it as an archive or a workbook: {error}", path) from None
    return files


def _of_file(path: Path) -> dict[Path, bytes]:
    data = _decompressed(read_bytes(path), path)
    members = _members(data)
    return _read(members, "unpacked, the archive", path) if members else {path: data}


def _members(data: bytes) -> Iterator[_Member] | None:
    """None unless it is an archive."""
    if data[257:263] in (b"ustar\0", b"ustar "):
        return _of_tar(data)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):  # the second is an empty one
        archive = zipfile.ZipFile(io.BytesIO(data))
        if not {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):  # a workbook's
            return _of_zip(archive)
    return None


def _decompressed(data: bytes, path: Path) -> bytes:
    for magic, packing in _UNREAD_PACKING.items():
        if re.match(magic, data):
            raise InputError(f"it is packed with {packing}; unpack it first", path)
    for magic, decompress in _COMPRESSED.items():
        if re.match(magic, data):
            data = decompress(io.BytesIO(data)).read(MAX_BYTES + 1)
            check_size(len(data), "unpacked, the file", path)
    return data


def _read(members: Iterator[_Member], what: str, path: Path) -> dict[Path, bytes]:
    readers, total = {}, 0
    for name, size, read in members:
        if not _NO_DATA.search(name.lower()):
            readers[path.joinpath(*PurePosixPath(name.lstrip("/")).parts)] = read
            check_size(total := total + size, what, path)
            check_count(len(readers), path)
    if not readers:
        raise InputError("there are no data files in it", path)
    return {file: readers[file]() for file in sorted(readers, key=lambda file: file.parts)}


def _of_folder(path: Path) -> Iterator[_Member]:
    def refuse(error: OSError) -> None:
        raise InputError(f"cannot read it: {error.strerror}", error.filename)

    for folder, inner, names in os.walk(path, onerror=refuse, followlinks=True):
        # A class's folder may be a link. One that leads back up would never end.
        above = {each.resolve() for each in (Path(folder), *Path(folder).absolute().parents)}
        visible = (name for name in inner if not name.startswith("."))
        inner[:] = [name for name in visible if Path(folder, name).resolve() not in above]
        for file in filter(Path.is_file, (Path(folder, name) for name in names)):
            yield file.relative_to(path).as_posix(), file.stat().st_size, partial(read_bytes, file)


def _of_tar(data: bytes) -> Iterator[_Member]:
    archive = tarfile.TarFile(fileobj=io.BytesIO(data))
    for member in archive:
        if member.isfile() and (file := archive.extractfile(member)):
            yield member.name, member.size, file.read


def _of_zip(archive: zipfile.ZipFile) -> Iterator[_Member]:
    def read(member: zipfile.ZipInfo) -> bytes:
        # Only these two are unpacked no further than the size that the archive states.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("it is packed by an unusual method; unpack it first")
        with archive.open(member) as file:
            return file.read(member.file_size + 1)

    for member in archive.infolist():
        if not member.is_dir():
            name = member.filename.replace("\\", "/")  # as Windows PowerShell writes them
            yield name, member.file_size, partial(read, member)
