"""Read files whether or not they are compressed, and write them whole or not at all."""

import hashlib
import io
import lzma
import os
import uuid
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from backports.zstd import ZstdError
from xopen import xopen

from semgauge.errors import InputError, some

PathLike = str | os.PathLike[str]

MAX_BYTES = 2 * 1024**3
COMPRESSION_SUFFIXES = (".gz", ".bz2", ".xz", ".zst", ".zip")
_CHUNK_BYTES = 1 << 24
_DAMAGED = (EOFError, OSError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, ZstdError)


class Content(NamedTuple):
    """A file that has been read, since a pipe can be read only once."""

    name: str  # for messages
    data: bytes


@contextmanager
def open_binary(path: PathLike, member: str | None = None) -> Iterator[IO[bytes]]:
    """Stream the unpacked bytes. `member` picks a file from a zip that holds several."""
    with refusing_damage(path):
        if Path(path).suffix.lower() == ".zip":
            with zipfile.ZipFile(path) as archive, archive.open(_pick(archive, member)) as stream:
                yield stream
        else:
            with xopen(path, "rb", threads=0) as stream:
                yield stream


@contextmanager
def refusing_damage(path: PathLike) -> Iterator[None]:
    try:
        yield
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise InputError(f"{error.filename}: {error.strerror}. Check the path.") from error
    except _DAMAGED as error:
        raise InputError(f"{path}: {error}. If it is damaged, get a fresh copy.") from error


def _pick(archive: zipfile.ZipFile, member: str | None) -> str:
    names = [name for name in archive.namelist() if not name.endswith("/") and not is_junk(name)]
    wanted = [name for name in names if member in (None, name, PurePosixPath(name).name)]
    if len(wanted) != 1:
        raise InputError(
            f"{archive.filename}: expected {member or 'one file'} inside, found {some(names)}. "
            "Unpack the one you want; for word vectors, name it with the setting `member`."
        )
    return wanted[0]


def is_junk(name: str) -> bool:
    """Hidden files, and what macOS adds to archives."""
    parts = PurePosixPath(name).parts
    return any(part.startswith(".") or part == "__MACOSX" for part in parts)


def read_content(path: PathLike, member: str | None = None) -> Content:
    """Unpacked, and refused past MAX_BYTES."""
    with open_binary(path, member) as stream:
        require_within_limit(path, Path(path).stat().st_size)
        return Content(str(path), read_within_limit(path, stream))


def unpack(name: str, data: bytes) -> bytes:
    try:
        with xopen(io.BytesIO(data), "rb", threads=0) as stream:
            return read_within_limit(name, stream)
    except _DAMAGED as error:
        raise InputError(f"{name}: {error}. If it is damaged, get a fresh copy.") from error


def read_within_limit(path: PathLike, stream: IO[bytes]) -> bytes:
    whole = io.BytesIO()
    while chunk := stream.read(_CHUNK_BYTES):
        require_within_limit(path, whole.tell() + len(chunk))
        whole.write(chunk)
    return whole.getvalue()


def require_within_limit(path: PathLike, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{path}: larger than the limit of 2 GiB unpacked. Use a subset.")


def plain_name(path: PathLike) -> str:
    """The file's name without its compression suffix."""
    path = Path(path)
    return path.stem if path.suffix.lower() in COMPRESSION_SUFFIXES else path.name


def checksum(path: PathLike, algorithm: str = "sha256") -> str:
    with Path(path).open("rb") as stream:
        return hashlib.file_digest(stream, algorithm).hexdigest()


def files_under(folder: Path) -> list[Path]:
    """Visible files at any depth, in a stable order."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file() and not is_junk(path.relative_to(folder).as_posix())
    )


@contextmanager
def atomic(path: PathLike) -> Iterator[Path]:
    """Yield a temporary path that becomes `path` only if the block succeeds."""
    target = Path(path)
    if target.exists() and not target.is_file() and not target.is_dir():
        yield target  # a pipe or device, which a rename would destroy
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    # Unique, because a job of a killed run may still be writing the same result.
    partial = target.with_name(f".partial-{uuid.uuid4().hex[:8]}-{target.name}")
    try:
        yield partial
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def write_text(path: PathLike, text: str) -> None:
    with atomic(path) as partial:
        partial.write_text(text, encoding="utf-8")
