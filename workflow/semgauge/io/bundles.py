"""The files of a folder or an archive, one at a time. Nothing is unpacked to disk."""

import io
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from semgauge.errors import InputError
from semgauge.io.files import (
    COMPRESSION_SUFFIXES,
    MAX_BYTES,
    Content,
    PathLike,
    files_under,
    is_junk,
    read_content,
    unpack,
)

MAX_FILES = 200_000
_ARCHIVE_ERRORS = (
    *(tarfile.TarError, zipfile.BadZipFile, zlib.error),
    *(EOFError, OSError, NotImplementedError, RuntimeError),
)


class Member(NamedTuple):
    name: str  # with its folder's or archive's path before it
    size: int
    read: Callable[[], Content]


def open_bundle(path: PathLike) -> Content | list[Member]:
    """The members of a folder or an archive, or else the one file's content."""
    source = Path(path)
    if source.is_dir():
        members = [
            Member(str(file), file.stat().st_size, partial(read_content, file))
            for file in files_under(source)
        ]
        return _within_limits(source, iter(members), None)
    is_zip = source.suffix.lower() == ".zip" and source.is_file()
    content = None if is_zip else read_content(source)
    try:
        if content is None:
            members = _within_limits(source, _in_zip(source, zipfile.ZipFile(source)), MAX_BYTES)
            return members[0].read() if len(members) == 1 else members
        if content.data[257:262] == b"ustar":
            return _within_limits(source, _in_tar(source, content.data), MAX_BYTES)
        if content.data.startswith(b"PK\x03\x04"):
            archive = zipfile.ZipFile(io.BytesIO(content.data))
            if "[Content_Types].xml" not in archive.namelist():  # which makes it a workbook
                return _within_limits(source, _in_zip(source, archive), MAX_BYTES)
    except _ARCHIVE_ERRORS as error:
        raise InputError(f"{path}: {error}. If it is damaged, get a fresh copy.") from error
    return content


def _within_limits(source: Path, members: Iterator[Member], most_bytes: int | None) -> list[Member]:
    listed, size = [], 0
    for member in members:
        listed.append(member)
        size += member.size
        if len(listed) > MAX_FILES:
            raise InputError(f"{source}: more than the limit of {MAX_FILES:,} files. Join them.")
        if most_bytes and size > most_bytes:
            raise InputError(f"{source}: larger than the limit of 2 GiB unpacked. Use a subset.")
    return sorted(listed, key=lambda member: PurePosixPath(member.name))


def _member(source: Path, inner: str, size: int, read: Callable[[], bytes]) -> Member:
    name = f"{source}/{PurePosixPath(inner)}"

    def content() -> Content:
        try:
            data = read()
        except _ARCHIVE_ERRORS as error:
            raise InputError(f"{name}: {error}. If it is damaged, get a fresh copy.") from error
        return Content(name, unpack(name, data) if name.endswith(COMPRESSION_SUFFIXES) else data)

    return Member(name, size, content)


def _in_zip(source: Path, archive: zipfile.ZipFile) -> Iterator[Member]:
    for entry in archive.infolist():
        if not entry.is_dir() and not is_junk(entry.filename):
            yield _member(source, entry.filename, entry.file_size, partial(archive.read, entry))


def _in_tar(source: Path, data: bytes) -> Iterator[Member]:
    with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as archive:
        for entry in archive:
            if entry.isfile() and not is_junk(entry.name):
                extent = slice(entry.offset_data, entry.offset_data + entry.size)
                yield _member(source, entry.name, entry.size, partial(_part, data, extent))


def _part(data: bytes, extent: slice) -> bytes:
    return data[extent]
