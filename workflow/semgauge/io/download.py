"""Get a published file: from a mirror folder, the cache or the network, in that order."""

import gzip
import hashlib
import logging
import os
import re
import shutil
import time
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

import requests
from urllib3.exceptions import HTTPError, MaxRetryError

from semgauge.errors import InputError
from semgauge.io.cache import cache_folder
from semgauge.io.files import atomic, checksum
from semgauge.io.progress import progress

log = logging.getLogger(__name__)

RETRIES = 2
CONNECT_AND_READ_SECONDS = (4, 60)
_WEB_PAGE = re.compile(rb"\s*<(?:!doctype\s+)?html", re.IGNORECASE)


@dataclass(frozen=True)
class Remote:
    name: str
    url: str
    checksum: str | None = None  # "sha256:<hex>" or "md5:<hex>"

    def check(self, path: Path) -> None:
        if self.checksum:
            algorithm, _, expected = self.checksum.partition(":")
            if checksum(path, algorithm) != expected.lower():
                raise _WrongFileError(f"its checksum is not {self.checksum}")
            return
        with path.open("rb") as stream:
            if not (opening := stream.read(200)) or _WEB_PAGE.match(opening):
                raise _WrongFileError("it is empty or a web page")


class _WrongFileError(Exception):
    """Not the file that was asked for."""


def fetch(remote: Remote, target: Path, mirror: Path | None = None) -> None:
    if remote.checksum is None:
        log.warning("%s has no checksum to verify; results/provenance records it", remote.name)
    if any(_take(remote, copy, target) for copy in (_in_mirror(remote, mirror) if mirror else ())):
        return
    address = hashlib.md5(remote.url.encode(), usedforsecurity=False).hexdigest()
    name = PurePosixPath(urlsplit(remote.url).path).name
    cached = cache_folder() / "downloads" / f"{address}-{name}"[:255]
    # With no checksum, nothing shows that a cached copy is sound. It serves only as a last resort.
    if remote.checksum and _take(remote, cached, target):
        return
    try:
        _download(remote, target)
    except (requests.RequestException, HTTPError, _WrongFileError) as error:
        if not remote.checksum and _take(remote, cached, target):
            log.warning("Took %s from the cache (%s)", remote.name, _cause(error))
            return
        searched = f" and it is not in the mirror {mirror}" if mirror else ""
        raise InputError(
            f"Could not download {remote.name} from {remote.url} ({_cause(error)}){searched}. "
            "Try again; or put the file in a folder and name that with SEMGAUGE_MIRROR or the "
            "setting `mirror`; or give a local path in config.yaml."
        ) from error
    try:
        with atomic(cached) as partial:
            shutil.copyfile(target, partial)
    except OSError as error:
        log.warning("Not cached (%s); set SEMGAUGE_CACHE to a writable folder", error)


def _in_mirror(remote: Remote, mirror: Path) -> list[Path]:
    """Under its own name, gzipped, or as a browser saves GitHub's archives: REPOSITORY-NAME."""
    if not mirror.is_dir():
        log.warning("The mirror %s is not a folder", mirror)
    spellings = [remote.name, f"{remote.name}.gz"]
    if archive := re.search(r"/([^/]+)/archive/", remote.url):
        spellings.append(f"{archive[1]}-{remote.name}")
    folders = sorted((folder, names) for folder, _, names in os.walk(mirror, followlinks=True))
    return [Path(folder, one) for one in spellings for folder, names in folders if one in names]


def _take(remote: Remote, copy: Path, target: Path) -> bool:
    if not os.access(copy, os.R_OK):
        return False
    opener = gzip.open if copy.name == f"{remote.name}.gz" else open
    try:
        with atomic(target) as partial:
            with opener(copy, "rb") as source, partial.open("wb") as stream:
                shutil.copyfileobj(source, stream)
            remote.check(partial)
    except (_WrongFileError, gzip.BadGzipFile, EOFError, zlib.error) as error:
        log.warning("Passing over %s: %s", copy, error)
        return False
    log.info("%s from %s", remote.name, copy)
    return True


def _download(remote: Remote, target: Path) -> None:
    for attempt in range(RETRIES + 1):
        try:
            with atomic(target) as partial:
                _transfer(remote, partial)
                remote.check(partial)
            return
        except (requests.RequestException, HTTPError, _WrongFileError) as error:
            if attempt == RETRIES or _never_connected(error):
                raise
            time.sleep(attempt + 1)


def _transfer(remote: Remote, path: Path) -> None:
    headers = {"Accept-Encoding": "identity"}
    with requests.get(
        remote.url, headers=headers, stream=True, timeout=CONNECT_AND_READ_SECONDS
    ) as response:
        response.raise_for_status()
        # Some servers call a .gz file's own compression a content-encoding. That one must stay.
        chunks = response.raw.stream(1 << 20, not remote.name.endswith((".gz", ".tgz")))
        with path.open("wb") as stream:
            stream.writelines(progress(f"downloading {remote.name}, in MiB", chunks))


def _never_connected(error: Exception) -> bool:
    return bool(error.args) and isinstance(error.args[0], MaxRetryError)


def _cause(error: Exception) -> str:
    if isinstance(error, requests.exceptions.SSLError):
        reason = getattr(error.args[0], "reason", error)
        return (
            f"the server's certificate or TLS failed: {reason}; behind a proxy that signs its own, "
            "set REQUESTS_CA_BUNDLE"
        )
    return f"no connection: {type(error).__name__}" if _never_connected(error) else str(error)
