"""A per-user cache of arrays, keyed by what they were computed from."""

import hashlib
import logging
import os
import tokenize
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs
from numpy.typing import NDArray

from semgauge.io.files import atomic
from semgauge.io.provenance import versions

log = logging.getLogger(__name__)

Arrays = dict[str, NDArray[Any]]
_NAMES = "_names"
_DAMAGED = (
    *(OSError, ValueError, EOFError, RuntimeError, TypeError),
    *(zipfile.BadZipFile, zlib.error, tokenize.TokenError, SyntaxError),
)


def cache_folder() -> Path:
    return Path(os.environ.get("SEMGAUGE_CACHE") or platformdirs.user_cache_path("semgauge"))


def cached_arrays(kind: str, key: str, compute: Callable[[], Arrays]) -> Arrays:
    """Load the entry for `key`, or compute and store it. A damaged entry is built again."""
    key += repr(versions())  # another release of a library may compute other values
    entry = cache_folder() / kind / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.npz"
    if os.path.exists(entry):  # noqa: PTH110 (pathlib raises if a folder above is closed to us)
        try:
            with entry.open("rb") as stream:  # zip's CRC catches changed bytes
                stored = dict(np.load(stream, allow_pickle=False))
            # The directory of a zip has no CRC, so an array could go missing unnoticed.
            if sorted(stored.pop(_NAMES, np.array(None)).ravel().tolist()) != sorted(stored):
                raise ValueError(entry)
            return stored
        except _DAMAGED:
            log.warning("%s is damaged; building it again", entry)
    arrays = compute()
    try:
        with atomic(entry) as partial:
            np.savez(partial, allow_pickle=False, **arrays, **{_NAMES: np.array(list(arrays))})
    except OSError as error:
        log.warning("Not cached (%s); set SEMGAUGE_CACHE to a writable folder", error)
    return arrays
