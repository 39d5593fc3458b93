"""A per-user cache of arrays, keyed by what they were computed from."""

import hashlib
import logging
import os
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs
from numpy.typing import NDArray

from semgauge.io.files import atomic

log = logging.getLogger(__name__)

Arrays = dict[str, NDArray[Any]]


def cache_folder() -> Path:
    return Path(os.environ.get("SEMGAUGE_CACHE") or platformdirs.user_cache_path("semgauge"))


def cached_arrays(kind: str, key: str, compute: Callable[[], Arrays]) -> Arrays:
    """Load the entry for `key`, or compute and store it. A damaged entry is built again."""
    entry = cache_folder() / kind / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.npz"
    if entry.exists():
        try:
            with entry.open("rb") as stream:  # zip's CRC catches changed bytes
                return dict(np.load(stream, allow_pickle=False))
        except (OSError, ValueError, EOFError, NotImplementedError, zipfile.BadZipFile):
            log.warning("%s is damaged; building it again", entry)
    arrays = compute()
    try:
        with atomic(entry) as partial:
            np.savez(partial, allow_pickle=False, **arrays)
    except OSError as error:
        log.warning("Not cached (%s); set SEMGAUGE_CACHE to a writable folder", error)
    return arrays
