"""A per-user cache of arrays, keyed by what they were computed from."""

import hashlib
import logging
import os
import re
import struct
import time
import tokenize
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs
from numpy.typing import NDArray

from semgauge.io.files import PathLike, atomic, checksum, write_text
from semgauge.io.mapped import MAPPED_FROM_BYTES, load_arrays, save_arrays
from semgauge.io.provenance import versions

log = logging.getLogger(__name__)

Arrays = dict[str, NDArray[Any]]
_NAMES = "_names"
_DAMAGED = (
    *(OSError, ValueError, EOFError, RuntimeError, TypeError),
    *(zipfile.BadZipFile, zlib.error, tokenize.TokenError, SyntaxError, struct.error),
)
_REMEMBERED_FROM_BYTES = 1 << 22
_SETTLED_SECONDS = 2  # within a tick of the file system's clock, a second write would not show


def cache_folder() -> Path:
    return Path(os.environ.get("SEMGAUGE_CACHE") or platformdirs.user_cache_path("semgauge"))


def cached_arrays(kind: str, key: str, compute: Callable[[], Arrays]) -> Arrays:
    """Load the entry for `key`, or compute and store it. A damaged entry is built again."""
    key += repr(versions())  # another release of a library may compute other values
    entry = cache_folder() / kind / f"{_name(key)}.npz"
    if os.path.exists(entry):  # noqa: PTH110 (pathlib raises if a folder above is closed to us)
        try:
            return _load(entry)
        except _DAMAGED:
            log.warning("%s is damaged; building it again", entry)
    arrays = compute()
    try:
        with atomic(entry) as partial:
            save_arrays(partial, arrays | {_NAMES: np.array(list(arrays))})
        if entry.stat().st_size >= MAPPED_FROM_BYTES:
            return _load(entry)  # which frees the memory
    except OSError as error:
        log.warning("Not cached (%s); set SEMGAUGE_CACHE to a writable folder", error)
    return arrays


def remembered_checksum(path: PathLike) -> str:
    """A large file is read again only if its size, its inode or one of its dates has changed."""
    about = Path(path).stat()
    if about.st_size < _REMEMBERED_FROM_BYTES:
        return checksum(path)
    stamp = Path(path).resolve(), about.st_ino, about.st_size, about.st_mtime_ns, about.st_ctime_ns
    entry = cache_folder() / "checksums" / _name(repr(stamp))
    with suppress(OSError, ValueError):
        if re.fullmatch("[0-9a-f]{64}", known := entry.read_text()):
            return known
    is_settled = time.time() - about.st_ctime > _SETTLED_SECONDS
    digest = checksum(path)
    if is_settled:
        with suppress(OSError):
            write_text(entry, digest)
    return digest


def _name(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:32]


def _load(entry: Path) -> Arrays:
    stored = load_arrays(entry)
    # The directory of a zip has no CRC, so an array could go missing unnoticed.
    if sorted(stored.pop(_NAMES, np.array(None)).ravel().tolist()) != sorted(stored):
        raise ValueError(entry)
    return stored
